import { useQuery } from '@tanstack/react-query'
import type { Payment } from '../../../shared/api/payments.ts'
import { MINUTE } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'

/** A payment that has ended can still change for a while, if the chain reorganises. */
function mayChange({ status, updatedAt }: Payment): boolean {
  if (status === 'held' || status === 'queued' || status === 'submitted') return true
  return (status === 'confirmed' || status === 'failed') && Date.now() - updatedAt < 10 * MINUTE
}

/** A payment's latest state, fetched again for as long as it can change. */
export function useLatestPayment(payment: Payment, onChange?: (payment: Payment) => unknown): Payment {
  const { api } = useAccount()
  const { data } = useQuery({
    queryKey: [`/v1/payments/${payment.id}`],
    async queryFn() {
      const latest = await api.get('/v1/payments/:id', { param: { id: payment.id } })
      if (latest.updatedAt !== payment.updatedAt || latest.status !== payment.status) await onChange?.(latest)
      return latest
    },
    enabled: ({ state }) => mayChange(state.data ?? payment),
  })
  return data ?? payment
}
