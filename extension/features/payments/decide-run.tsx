import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useOverview } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { useVaultAction } from '../../wallet/hooks.ts'

/** With these errors the schedule's signature is not enough, but a new approval is. */
const NEEDS_SIGNATURE = ['APPROVAL_EXPIRED', 'NO_RULES', 'RULES_UNCONFIRMED']

/** The owner's choices for a scheduled run that waits. */
export function DecideRun({ payment }: { payment: Payment }): ReactElement {
  const account = useAccount()
  const vault = useVaultAction()
  const available = useOverview().data?.available ?? payment.amount
  const short = Money.left(Money.from(payment.amount), Money.from(available))
  const skip = useMutation({
    mutationFn: () => account.api.post('/v1/payments/:id/cancel', { param: { id: payment.id } }),
  })

  async function pay(): Promise<void> {
    if (short > 0n) await vault.mutateAsync({ name: 'Deposit', amount: short })
    await account.api.post('/v1/payments/:id/resume', { param: { id: payment.id } }).catch(async (error) => {
      if (!(error instanceof BursarError && NEEDS_SIGNATURE.includes(error.code))) throw error
      await (await import('./approve.ts')).approve(account, payment)
    })
  }

  return (
    <>
      <Problem error={skip.error} />
      <Form
        submit={short > 0n ? 'Top up and pay' : 'Pay now'}
        onSubmit={pay}
        secondary={
          <Button busy={skip.isPending} onClick={() => skip.mutate()}>
            Skip
          </Button>
        }
      />
      {short > 0n && (
        <p className="text-center text-muted text-xs">Moves {Money.usdc(short)} from your wallet to your vault.</p>
      )}
    </>
  )
}
