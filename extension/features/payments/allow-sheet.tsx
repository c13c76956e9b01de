import { type ReactElement, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { type Account, useAccount } from '../../api/account.ts'
import { Payee } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { accept, dismiss } from '../proposals/accept.ts'

async function saveLimit(account: Account, payee: string, amount: string): Promise<void> {
  const change = Kinds.change('payeeLimit', payee, { amount })
  const [proposal] = (await account.api.post('/v1/changes', { json: { changes: [change] } })).proposals
  if (!proposal) return
  // Sign the change from this form, not the server's copy of it.
  const changes = [{ ...change, replaces: proposal.changes[0]?.replaces ?? 0 }]
  await accept(account, { ...proposal, changes }).catch((error) => {
    // Otherwise each declined prompt would leave a rule change waiting in Approvals.
    dismiss(account, proposal).catch(() => undefined)
    throw error
  })
}

/** The wallet's errors say "nothing was signed", which is no longer true once the limit has been. */
function aboutThePayment(error: unknown): never {
  if (error instanceof BursarError)
    error.message = error.message
      .replace(/\bnothing was signed/, 'the payment was not approved')
      .replace('Nothing was signed', 'The payment was not approved')
  throw error
}

type AllowSheetProps = { payment: Payment; approve: () => Promise<unknown>; onClose: () => void }

/** Two signatures: a limit for the payee, then the payment. If only the first is given, it says so and offers the rest. */
export function AllowSheet({ payment, approve, onClose }: AllowSheetProps): ReactElement {
  const account = useAccount()
  const limit = useAmount(payment.amount)
  const [saved, setSaved] = useState<string>()
  async function submit(): Promise<void> {
    const amount = saved ?? limit.read()
    if (!saved) await saveLimit(account, payment.to, amount)
    setSaved(amount)
    await approve().catch(aboutThePayment)
    toast(`Approved, and allowed up to ${Money.usdc(amount)} at a time`)
    onClose()
  }
  const sum = Money.usdc(payment.amount)
  return (
    <Sheet
      title="Approve and allow"
      description={`Your wallet asks twice, with no gas: for this payee's own limit, then for this payment of ${sum}.`}
      onClose={onClose}
    >
      <Form
        submit={saved ? 'Approve' : 'Allow and approve'}
        onSubmit={submit}
        secondary={saved && <Button onClick={onClose}>Not now</Button>}
      >
        <Payee address={payment.to} name={payment.name} lastPaidAt={payment.lastPaidAt} />
        {saved ? (
          <Notice tone="accent" title="The limit is saved">
            This payee can now be paid up to {Money.usdc(saved)} at a time without asking. You can change that under
            Payees. This payment still needs your signature.
          </Notice>
        ) : (
          <AmountField
            label="Pay without asking, up to"
            field={limit}
            hint="This is for agents' payments too. Their own limits, your budgets and the vault's caps still apply."
          />
        )}
      </Form>
    </Sheet>
  )
}
