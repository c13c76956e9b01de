import { useMutation } from '@tanstack/react-query'
import { lazy, type ReactElement, Suspense, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { useAccount } from '../../api/account.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { ago } from '../../ui/time.ts'

const AllowSheet = lazy(async () => ({ default: (await import('./allow-sheet.tsx')).AllowSheet }))
const DecideRun = lazy(async () => ({ default: (await import('./decide-run.tsx')).DecideRun }))

/** Where each obstacle is removed, by its code. */
const REMEDIES: Record<string, { to: string; label: string }> = {
  FROZEN: { to: '/home', label: 'Go to Unfreeze' },
  OVER_MANDATE: { to: '/vault', label: 'Open Vault' },
  INSUFFICIENT_FUNDS: { to: '/vault', label: 'Open Vault' },
  AGENT_PAUSED: { to: '/agents', label: 'Open Agents' },
  AGENT_ENDED: { to: '/agents', label: 'Open Agents' },
}

/** Whether a limit for this payee would help. It would not override an agent's own terms, or memory being off. */
function wouldPayeeLimitHelp(payment: Payment): boolean {
  const { reasons, used } = payment.standing ?? payment
  if (reasons.some(({ of }) => of === 'agent') || used.some(({ kind }) => kind === 'memoryOff')) return false
  return reasons.some(({ code }) => code === 'OVER_LIMIT' || code === 'NO_RULES')
}

/** The owner's choices for a held payment. No signature is asked for while one would not get it paid. */
export function Decide({ payment }: { payment: Payment }): ReactElement {
  const account = useAccount()
  const [allowing, setAllowing] = useState(false)
  const isRun = payment.actor === 'schedule'
  const param = { id: payment.id }
  const refusal = useMutation({
    mutationFn: () => account.api.post(isRun ? '/v1/payments/:id/cancel' : '/v1/payments/:id/reject', { param }),
  })
  // On a slow network the card outlasts the reply, and must not offer a second decision meanwhile.
  const isRefused = refusal.isPending || refusal.isSuccess
  const refuse = (
    <Button busy={isRefused} onClick={() => refusal.mutate()}>
      {isRun ? 'Skip' : 'Reject'}
    </Button>
  )
  const approve = async (): Promise<Payment> => (await import('./approve.ts')).approve(account, payment)
  const expiry = payment.expiresAt && ` Expires ${ago(payment.expiresAt)}.`
  const [obstacle] = payment.standing?.obstacles ?? []
  const remedy = obstacle && REMEDIES[obstacle.code]
  return (
    <>
      <Problem error={refusal.error} />
      {obstacle && (
        <>
          <div className="flex gap-2 *:flex-1">
            {refuse}
            {remedy && (
              <LinkButton to={remedy.to} variant="soft">
                {remedy.label}
              </LinkButton>
            )}
          </div>
          <p className="text-center text-muted text-xs">Your signature could not get this paid now.{expiry}</p>
        </>
      )}
      {!obstacle && isRun && (
        <Suspense>
          <DecideRun payment={payment} disabled={isRefused} skip={refuse} />
        </Suspense>
      )}
      {!obstacle && !isRun && (
        <>
          <Form once submit="Approve" disabled={isRefused} onSubmit={approve} secondary={refuse} />
          <div className="flex flex-col items-center gap-1.5 text-[13px]">
            {wouldPayeeLimitHelp(payment) && (
              <button type="button" className="link" disabled={isRefused} onClick={() => setAllowing(true)}>
                Approve and allow this payee up to…
              </button>
            )}
            <p className="text-muted text-xs">One signature, no gas.{expiry}</p>
          </div>
        </>
      )}
      <Suspense>
        {allowing && <AllowSheet payment={payment} approve={approve} onClose={() => setAllowing(false)} />}
      </Suspense>
    </>
  )
}
