import type { ReactElement } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useOverview } from '../../api/queries.ts'
import { Form } from '../../ui/form.tsx'
import { useVaultAction } from '../../wallet/hooks.ts'

/** With these errors the schedule's signature is not enough, but a new approval is. */
const NEEDS_SIGNATURE = ['APPROVAL_EXPIRED', 'NO_RULES', 'RULES_UNCONFIRMED']

type DecideRunProps = { payment: Payment; disabled: boolean; skip: ReactElement }

/** The owner's choices for a scheduled run that waits. */
export function DecideRun({ payment, disabled, skip }: DecideRunProps): ReactElement {
  const account = useAccount()
  const vault = useVaultAction()
  const available = useOverview().data?.available ?? payment.amount
  const short = Money.left(Money.from(payment.amount), Money.from(available))

  async function pay(): Promise<void> {
    if (short > 0n) await vault.mutateAsync({ name: 'Deposit', amount: short })
    await account.api.post('/v1/payments/:id/resume', { param: { id: payment.id } }).catch(async (error) => {
      if (!(error instanceof BursarError && NEEDS_SIGNATURE.includes(error.code))) throw error
      await (await import('./approve.ts')).approve(account, payment)
    })
  }

  return (
    <>
      <Form
        once
        submit={short > 0n ? 'Top up and pay' : 'Pay now'}
        disabled={disabled}
        onSubmit={pay}
        secondary={skip}
      />
      {short > 0n && (
        <p className="text-center text-muted text-xs">Moves {Money.usdc(short)} from your wallet to your vault.</p>
      )}
    </>
  )
}
