import { useMutation } from '@tanstack/react-query'
import { lazy, type ReactElement, Suspense, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { ago } from '../../ui/time.ts'

const AllowSheet = lazy(async () => ({ default: (await import('./allow-sheet.tsx')).AllowSheet }))
const DecideRun = lazy(async () => ({ default: (await import('./decide-run.tsx')).DecideRun }))

/** Whether a limit for this payee would help. It would not override an agent's own terms, or memory being off. */
function wouldPayeeLimitHelp({ reasons, used }: Payment): boolean {
  if (reasons.some(({ of }) => of === 'agent') || used.some(({ kind }) => kind === 'memoryOff')) return false
  return reasons.some(({ code }) => code === 'OVER_LIMIT' || code === 'NO_RULES')
}

/** The owner's choices for a held payment. */
export function Decide({ payment }: { payment: Payment }): ReactElement {
  const account = useAccount()
  const [allowing, setAllowing] = useState(false)
  const reject = useMutation({
    mutationFn: () => account.api.post('/v1/payments/:id/reject', { param: { id: payment.id } }),
  })
  const approve = async (): Promise<Payment> => (await import('./approve.ts')).approve(account, payment)
  if (payment.actor === 'schedule')
    return (
      <Suspense>
        <DecideRun payment={payment} />
      </Suspense>
    )
  return (
    <>
      <Problem error={reject.error} />
      <Form
        submit="Approve"
        onSubmit={approve}
        secondary={
          <Button busy={reject.isPending} onClick={() => reject.mutate()}>
            Reject
          </Button>
        }
      />
      <div className="flex flex-col items-center gap-1.5 text-[13px]">
        {wouldPayeeLimitHelp(payment) && (
          <button type="button" className="link" onClick={() => setAllowing(true)}>
            Approve and allow this payee up to…
          </button>
        )}
        <p className="text-muted text-xs">
          One signature, no gas.{payment.expiresAt && ` Expires ${ago(payment.expiresAt)}.`}
        </p>
      </div>
      <Suspense>
        {allowing && <AllowSheet payment={payment} approve={approve} onClose={() => setAllowing(false)} />}
      </Suspense>
    </>
  )
}
