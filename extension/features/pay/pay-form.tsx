import { useQuery } from '@tanstack/react-query'
import type { ReactElement, ReactNode } from 'react'
import * as Address from '../../../shared/address.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { type Field, TextField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useOrder } from '../../ui/order.tsx'
import { Problem } from '../../ui/problem.tsx'
import { LivePayment } from '../payments/live.tsx'
import { Reasons } from '../payments/reasons.tsx'
import { Shortfall } from '../payments/shortfall.tsx'

type PayFormProps = {
  /** One key for each intended payment, so that several clicks or windows still pay only once. */
  idempotencyKey: string
  to: Pick<Field<string>, 'value' | 'read'>
  /** The amount that a payment link asks for. */
  amount?: bigint
  /** The subject of the goal to pay from. */
  goal?: string
  onPaid: (payment: Payment) => void
  /** The payee's field, where there is one. */
  children?: ReactNode
}

/** The form for a payment, with a preview of its verdict. Nothing is paid before a click. */
export function PayForm({ idempotencyKey, to, amount: asked, goal, onPaid, children }: PayFormProps): ReactElement {
  const { api } = useAccount()
  const amount = useAmount(asked ? Money.format(asked) : '')
  const memo = useText()
  const order = useOrder(idempotencyKey)
  // Until an amount is typed, preview the smallest one, to learn the payee's name and history.
  const request = { to: to.value, amount: amount.value ?? Money.format(1n) }
  const preview = useQuery({
    queryKey: ['preview', request.to, request.amount],
    queryFn: () => api.post('/v1/payments/preview', { json: { ...request, to: to.read() } }),
    enabled: request.to !== undefined,
    placeholderData: (last, query) => (query?.queryKey[1] === request.to ? last : undefined),
  })
  const address = to.value?.startsWith('0x') ? to.value : preview.data?.to
  const shortfall = amount.value && preview.data?.reasons.find((reason) => reason.shortfall)?.shortfall
  async function pay(): Promise<void> {
    const json = { to: to.read(), amount: amount.read(), memo: memo.optional() }
    const what = `payment of ${Money.usdc(json.amount)} to ${preview.data?.name ?? Address.shorten(address ?? json.to)}`
    const send = (key: string): Promise<Payment> =>
      goal ? api.post('/v1/goal-payments', { json: { ...json, goal }, key }) : api.post('/v1/payments', { json, key })
    onPaid(await order.send(what, send))
  }
  return (
    <Form
      submit={amount.value ? `Pay ${Money.usdc(amount.value)}` : 'Pay'}
      disabled={to.value !== undefined && !address}
      onSubmit={pay}
    >
      {children}
      {address && (
        <Payee
          address={address}
          name={preview.data?.name ?? (address === to.value ? undefined : to.value)}
          lastPaidAt={preview.data?.lastPaidAt}
          history={!!preview.data}
        />
      )}
      <AmountField label="Amount" field={amount} />
      <TextField label="Memo (optional)" field={memo} maxLength={280} />
      {order.notice || (
        <>
          <Problem error={preview.error} />
          {preview.data && address && <Reasons decision={preview.data} to={address} />}
          {shortfall && <Shortfall key={shortfall} amount={shortfall} Outcome={LivePayment} />}
          {amount.value && preview.data?.verdict === 'approve' && !preview.isPlaceholderData && (
            <Notice tone="good">Within your rules: it is paid as soon as you click.</Notice>
          )}
        </>
      )}
    </Form>
  )
}
