import { useQuery } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { MINUTE } from '../../../shared/time.ts'
import { useAccount } from '../../app/account.ts'
import { PaymentCard } from './card.tsx'

/** A reorg can still move a payment for a while after it has ended. */
function mayMove({ status, updatedAt }: Payment): boolean {
  if (status === 'held' || status === 'queued' || status === 'submitted') return true
  return (status === 'confirmed' || status === 'failed') && Date.now() - updatedAt < 10 * MINUTE
}

type LivePaymentProps = { payment: Payment; onChange?: (payment: Payment) => unknown }

/** A payment's card that follows the payment for as long as it can change. */
export function LivePayment({ payment, onChange }: LivePaymentProps): ReactElement {
  const { api } = useAccount()
  const { data } = useQuery({
    queryKey: [`/v1/payments/${payment.id}`],
    async queryFn() {
      const latest = await api.get('/v1/payments/:id', { param: { id: payment.id } })
      if (latest.updatedAt !== payment.updatedAt || latest.status !== payment.status) await onChange?.(latest)
      return latest
    },
    enabled: ({ state }) => mayMove(state.data ?? payment),
  })
  return <PaymentCard payment={data ?? payment} />
}
