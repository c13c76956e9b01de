import type { ReactElement } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { accept } from '../proposals/accept.ts'

type AllowSheetProps = { payment: Payment; approve: () => Promise<unknown>; onClose: () => void }

export function AllowSheet({ payment, approve, onClose }: AllowSheetProps): ReactElement {
  const account = useAccount()
  const limit = useAmount(payment.amount)
  async function submit(): Promise<void> {
    const change = Kinds.change('payeeLimit', payment.to, { amount: limit.read() })
    const [proposal] = (await account.api.post('/v1/changes', { json: { changes: [change] } })).proposals
    // Sign the change from this form, not the server's copy of it.
    if (proposal)
      await accept(account, { ...proposal, changes: [{ ...change, replaces: proposal.changes[0]?.replaces ?? 0 }] })
    toast(`Allowed up to ${Money.usdc(limit.read())} at a time`)
    await approve()
    onClose()
  }
  return (
    <Sheet
      title="Approve and allow"
      description={`Your wallet asks twice, with no gas: for this payee's own limit, then for this payment of ${Money.usdc(payment.amount)}.`}
      onClose={onClose}
    >
      <Form submit="Allow and approve" onSubmit={submit}>
        <Payee address={payment.to} name={payment.name} lastPaidAt={payment.lastPaidAt} />
        <AmountField
          label="Pay without asking, up to"
          field={limit}
          hint="This is for agents' payments too. Their own limits, your budgets and the vault's caps still apply."
        />
      </Form>
    </Sheet>
  )
}
