import { useQuery } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import type { Opportunity } from '../../../shared/api/earn.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useOrder } from '../../ui/order.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { LivePayment } from '../payments/live.tsx'
import { Reasons } from '../payments/reasons.tsx'

export function AllocateSheet({
  opportunity,
  onClose,
}: {
  opportunity: Opportunity
  onClose: () => void
}): ReactElement {
  const { id: opportunityId, name, market, warnings } = opportunity
  const most = Money.format(Money.downToCents(Money.from(opportunity.most)))
  const { api } = useAccount()
  const order = useOrder()
  const [action, setAction] = useState<Payment>()
  const amount = useAmount()
  const preview = useQuery({
    queryKey: ['allocation', opportunityId, amount.value],
    queryFn: () => api.post('/v1/allocations/preview', { json: { opportunityId, amount: amount.read() } }),
    enabled: amount.value !== undefined && !action,
  })
  const decision = amount.value === undefined ? undefined : preview.data
  async function submit(): Promise<void> {
    const json = { opportunityId, amount: amount.read() }
    const what = `order to put ${Money.usdc(json.amount)} into ${name}`
    setAction(await order.send(what, (key) => api.post('/v1/allocations', { json, key })))
  }
  return (
    <Sheet title="Put money in" description="The shares go to your vault." onClose={onClose}>
      {action ? (
        <>
          <LivePayment payment={action} />
          <Button onClick={onClose}>Done</Button>
        </>
      ) : (
        <Form
          submit={amount.value ? `Put in ${Money.usdc(amount.value)}` : 'Put in'}
          disabled={decision?.verdict === 'deny'}
          onSubmit={submit}
        >
          <Payee address={market} name={name} history={false} />
          {warnings[0] && <Notice tone="warn">{warnings.join(' ')}</Notice>}
          <AmountField label="Amount" field={amount} max={most} hint={`Up to ${Money.usdc(most)} now.`} />
          <Problem error={preview.error} />
          {decision && <Reasons decision={decision} to={market} />}
          {decision?.verdict === 'approve' && (
            <Notice tone="good">Within your policy: it goes in as soon as you click.</Notice>
          )}
          {order.notice}
        </Form>
      )}
    </Sheet>
  )
}
