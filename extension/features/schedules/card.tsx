import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import type { Hex } from 'viem'
import type { Schedule } from '../../../shared/api/schedules.ts'
import { moment } from '../../../shared/kinds/schedule.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { type Confirmation, ConfirmSheet } from '../../ui/confirm.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { requestSignature } from '../proposals/requests.tsx'
import { Outline } from '../schedule-terms/terms.tsx'

const renewals = {
  due: 'Its signed dates are running out. Sign to keep it going.',
  voided: 'Revoking an agent voided your signature. Sign to keep it going.',
}

function Renewal({ id, why }: { id: Hex; why: string }): ReactElement {
  const { api } = useAccount()
  const renew = useMutation({
    mutationFn: async () => requestSignature(await api.post('/v1/schedules/:id/renew', { param: { id } })),
  })
  const action = (
    <Button size="sm" variant="primary" busy={renew.isPending} onClick={() => renew.mutate()}>
      Renew
    </Button>
  )
  return (
    <>
      <Notice tone="warn" action={action}>
        {why}
      </Notice>
      <Problem error={renew.error} />
    </>
  )
}

/** A block denies each run on its date, which nothing else on this screen would show. */
function Blocked({ to }: Pick<Schedule, 'to'>): ReactElement | null {
  const payees = useGet('/v1/payees', { hot: true }).data?.items
  if (!payees?.find(({ address }) => address === to)?.blocked) return null
  const action = (
    <LinkButton to="/payees" size="sm" variant="primary">
      Payees
    </LinkButton>
  )
  return (
    <Notice tone="warn" action={action}>
      You blocked this payee, so its dates are not paid.
    </Notice>
  )
}

export function ScheduleCard({ schedule }: { schedule: Schedule }): ReactElement {
  const { api } = useAccount()
  const [step, setStep] = useState<Confirmation>()
  const { id, amount, when, timeZone, upcoming, renewal } = schedule
  const [next] = upcoming
  const skipping = (due: number): Confirmation => ({
    title: 'Skip the next payment?',
    description: `The ${Money.usdc(amount)} due on ${moment(due, timeZone)} will not be paid. Later dates stand.`,
    submit: 'Skip it',
    done: 'Skipped',
    run: () => api.post('/v1/schedules/:id/skip', { param: { id }, json: { due } }),
  })
  const stopping: Confirmation = {
    title: 'Stop this schedule?',
    description: 'Nothing more is paid for it. Starting it again takes a new signature.',
    submit: 'Stop it',
    done: 'Stopped',
    run: () => api.delete('/v1/schedules/:id', { param: { id } }),
  }

  return (
    <Card role="article" aria-label={`Schedule of ${Money.usdc(amount)}`} className="flex flex-col gap-3">
      <Outline {...schedule} facts={{ Next: next ? moment(next, timeZone) : 'No signed date is left' }} />
      <Blocked to={schedule.to} />
      {renewal && <Renewal id={id} why={renewals[renewal]} />}
      <div className="flex gap-2 *:flex-1">
        {next && when.every && <Button onClick={() => setStep(skipping(next))}>Skip next</Button>}
        <Button variant="danger" onClick={() => setStep(stopping)}>
          Stop
        </Button>
      </div>
      {step && <ConfirmSheet {...step} onClose={() => setStep(undefined)} />}
    </Card>
  )
}
