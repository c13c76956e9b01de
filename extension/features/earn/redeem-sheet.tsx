import { type ReactElement, useState } from 'react'
import type { Position } from '../../../shared/api/earn.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Segmented } from '../../ui/choice.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useOrder } from '../../ui/order.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { LivePayment } from '../payments/live.tsx'

const WAYS = [
  { value: 'agent', label: 'Bursar', about: 'Bursar brings it back to your vault. No signature, no gas.' },
  {
    value: 'wallet',
    label: 'My wallet',
    about: 'Your wallet brings it back to your vault, also while frozen, unlisted or below your price floor.',
  },
  {
    value: 'shares',
    label: 'As shares',
    about: 'All the shares move to your own wallet, unsold. This works even while the market is locked.',
  },
] as const

export function RedeemSheet({ position, onClose }: { position: Position; onClose: () => void }): ReactElement {
  const { opportunityId, market, name, value, locked, listed } = position
  const account = useAccount()
  const order = useOrder()
  const [way, setWay] = useState<(typeof WAYS)[number]['value']>(listed ? 'agent' : 'wallet')
  const [action, setAction] = useState<Payment>()
  const amount = useAmount()
  const worth = Money.from(value)
  function asked(): string | undefined {
    const typed = amount.optional()
    return typed && locked === '0' && Money.isAllOf(Money.from(typed), worth) ? undefined : typed
  }
  async function submit(): Promise<void> {
    if (way === 'agent') {
      const json = { opportunityId, amount: asked() }
      const { items } = await order.send(`order to take money out of ${name}`, (key) =>
        account.api.post('/v1/redemptions', { json, key }),
      )
      return setAction(items[0])
    }
    const { redeem, takeShares } = await import('./market.ts')
    await (way === 'wallet' ? redeem(account, market, asked()) : takeShares(account, market))
    toast(way === 'wallet' ? 'It is back in your vault' : 'The shares are in your wallet')
    onClose()
  }
  const free = Money.downToCents(worth - Money.from(locked))
  const what = amount.text.trim() ? `out${amount.value ? ` ${Money.usdc(amount.value)}` : ''}` : 'everything out'
  return (
    <Sheet
      title="Take money out"
      description={!action && `It is worth ${Money.usdc(Money.toCents(worth))} now.`}
      onClose={onClose}
    >
      {action ? (
        <>
          <LivePayment payment={action} />
          <Button onClick={onClose}>Done</Button>
        </>
      ) : (
        <Form submit={way === 'shares' ? 'Take the shares' : `Take ${what}`} onSubmit={submit}>
          <Payee address={market} name={name} history={false} />
          {locked !== '0' && (
            <Notice tone="warn">
              {free > 0n
                ? `This market can pay out only ${Money.usdc(free)} now.`
                : 'This market pays nothing out now.'}{' '}
              You can wait, or take the shares.
            </Notice>
          )}
          <Segmented label="How" value={way} options={WAYS} onChange={setWay} />
          <p className="text-[13px] text-muted">{WAYS.find((one) => one.value === way)?.about}</p>
          {way !== 'shares' && <AmountField label="Amount" field={amount} placeholder="Everything" />}
          {order.notice}
        </Form>
      )}
    </Sheet>
  )
}
