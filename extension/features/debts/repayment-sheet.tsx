import type { ReactElement } from 'react'
import type { Debt, RepaymentRequest } from '../../../shared/api/debts.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { useOrder } from '../../ui/order.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'

type RepaymentSheetProps = { debt: Debt; how: RepaymentRequest['how']; onClose: () => void }

/** Marks a debt, or a part of it, as paid in cash or forgiven. */
export function RepaymentSheet({ debt, how, onClose }: RepaymentSheetProps): ReactElement {
  const { api } = useAccount()
  const order = useOrder()
  const amount = useAmount(debt.left)
  async function save(): Promise<void> {
    const json = { how, amount: amount.read() }
    const { summary } = await order.send(`repayment of ${Money.usdc(json.amount)}`, (key) =>
      api.post('/v1/debts/:id/repayments', { param: { id: debt.id }, json, key }),
    )
    toast(summary)
    onClose()
  }
  return (
    <Sheet
      title={how === 'cash' ? 'Paid in cash' : 'Forgiven'}
      description="This keeps a record, and can be undone."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save}>
        <AmountField label="Amount" field={amount} max={debt.left} />
        {order.notice}
      </Form>
    </Sheet>
  )
}
