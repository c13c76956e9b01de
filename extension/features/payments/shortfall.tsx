import { useMutation } from '@tanstack/react-query'
import { type ComponentType, type ReactElement, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { HOUR, MINUTE, SECOND } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import type { Api } from '../../api/client.ts'
import { Button } from '../../ui/button.tsx'
import { Problem } from '../../ui/problem.tsx'

/** Waits until a redemption is back in the vault. */
async function waitForRedemption(api: Api, { id }: Payment): Promise<void> {
  for (const deadline = Date.now() + 2 * MINUTE; Date.now() < deadline; ) {
    const { status, reasons, note } = await api.get('/v1/payments/:id', { param: { id } })
    if (status === 'confirmed') return
    const why = [...reasons.map(({ message }) => message), note].join(' ')
    if (status !== 'queued' && status !== 'submitted')
      throw new BursarError('NOT_REDEEMED', `It did not come out. ${why}`)
    await new Promise((resolve) => setTimeout(resolve, SECOND / 2))
  }
  throw new BursarError('NOT_REDEEMED', 'It is still on its way, so nothing was paid yet. Try again in a moment.')
}

type ShortfallProps = {
  amount: string
  denied?: Payment
  /** Shows the resulting action. It is passed in because a payment's card itself shows this offer. */
  Outcome: ComponentType<{ payment: Payment }>
}

/**
 * Offers to take the amount that a payment lacks out of markets. If the owner's own payment was denied for it, that
 * payment is then ordered again, once.
 */
export function Shortfall({ amount, denied, Outcome }: ShortfallProps): ReactElement | null {
  const { api } = useAccount()
  const [fresh] = useState(() => crypto.randomUUID())
  const id = denied?.id ?? fresh
  const again = denied?.actor === 'owner' ? { to: denied.to, amount: denied.amount, memo: denied.memo } : undefined
  const cover = useMutation({
    async mutationFn() {
      const { items } = await api.post('/v1/redemptions', { json: { amount }, key: `shortfall:${id}` })
      for (const item of items) await waitForRedemption(api, item)
      return again ? api.post('/v1/payments', { json: again, key: `covered:${id}` }) : items[0]
    },
  })
  if (cover.data) return <Outcome payment={cover.data} />
  if (denied && cover.isIdle && Date.now() - denied.createdAt > HOUR) return null
  return (
    <>
      <Problem error={cover.error} />
      <Button variant="soft" busy={cover.isPending} onClick={() => cover.mutate()}>
        Take out {Money.usdc(amount)}
        {again && ' and pay'}
      </Button>
    </>
  )
}
