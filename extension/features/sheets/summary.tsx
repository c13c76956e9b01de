import type { ReactElement } from 'react'
import * as Address from '../../../shared/address.ts'
import type { Run } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import { counted, list } from '../../../shared/words.ts'
import { Amount } from '../../ui/amount.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Meter } from '../../ui/meter.tsx'
import { Notice } from '../../ui/notice.tsx'
import { ago } from '../../ui/time.ts'
import { RunBadge } from './status.tsx'
import { isStarted } from './use-run.ts'

const TALLIES = [
  ['paid', 'Paid'],
  ['sending', 'On its way'],
  ['waiting', 'Not signed yet'],
  ['unpaid', 'Not paid'],
  ['denied', 'Denied'],
] as const

/** A run's total, and how much of it stands where. */
export function Summary({ run }: { run: Run }): ReactElement {
  const { total, status, progress, previous, note } = run
  const isFresh = status === 'waiting' && !isStarted(run)
  const missing = isFresh ? (previous?.missing ?? []) : []
  return (
    <Card role="region" aria-label="Summary" className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Amount value={total} size="lg" />
        <span aria-live="polite">
          <RunBadge status={status} />
        </span>
      </div>
      {isStarted(run) && <Meter label="Paid" value={progress.paid.amount} max={total} tone="good" />}
      <div className="text-[13px]">
        <Facts>
          {TALLIES.filter(([key]) => progress[key].count > 0).map(([key, label]) => (
            <Fact key={key} label={label}>
              {counted(progress[key].count, 'row')}, {Money.usdc(progress[key].amount)}
            </Fact>
          ))}
          {isFresh && previous && <Fact label={`Last run, ${ago(previous.at)}`}>{Money.usdc(previous.total)}</Fact>}
          {run.startedAt && <Fact label="Signed">{ago(run.startedAt)}</Fact>}
        </Facts>
      </div>
      {note && !(run.signEach && status === 'waiting') && <Notice>{note}</Notice>}
      {missing.length > 0 && (
        <Notice tone="warn" title="In the last run, and not in this one">
          {list(missing.map(({ to, name, amount }) => `${name ?? Address.shorten(to)} (${Money.usdc(amount)})`))}
        </Notice>
      )}
    </Card>
  )
}
