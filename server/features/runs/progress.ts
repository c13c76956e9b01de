import type { Hex } from 'viem'
import type { Status } from '../../../shared/api/payments.ts'
import type { RunStatus, RunSummary } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import { HELD_FOR } from '../../actions/backlog.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { StoredRow, StoredRun } from '../../db/tables/runs.ts'
import type { Scope } from '../../journal/journal.ts'
import { totalOf } from './runs.ts'

type Stage = keyof RunSummary['progress']

/** How a run stands, by its rows' actions. */
export type Progress = Record<Stage, StoredRow[]> & {
  run: StoredRun
  status: RunStatus
  /** A row has one from when it is signed for, or from the start if it was a held payment. */
  actions: Map<Hex, ActionRow>
}

const GOING: Partial<Record<Status, Stage>> = { queued: 'sending', submitted: 'sending', confirmed: 'paid' }

/** Until when a preview can be signed. */
export function deadlineOf({ createdAt }: StoredRun): number {
  return createdAt + HELD_FOR
}

function isOpen(run: StoredRun, now: number): boolean {
  return run.signature === null && run.cancelledAt === null && now < deadlineOf(run)
}

function stageOf(run: StoredRun, row: StoredRow, action: ActionRow | undefined, now: number): Stage {
  if (row.verdict === 'deny') return 'denied'
  const status = action?.status ?? row.outcome?.status
  const waits = action ? status === 'held' && (action.expiresAt ?? 0) > now : status === undefined
  if (waits && row.included && isOpen(run, now)) return 'waiting'
  return (status && GOING[status]) ?? 'unpaid'
}

function statusOf({ run, actions, ...rows }: Omit<Progress, 'status'>, now: number): RunStatus {
  if (rows.waiting.length > 0) return 'waiting'
  // A held payment can be approved apart from its run, even after that was cancelled.
  const isStopped = run.cancelledAt !== null && rows.sending.every(({ id }) => actions.get(id)?.withdrawal)
  if (rows.sending.length > 0) return isStopped ? 'stopping' : 'sending'
  if (rows.unpaid.length === 0) return rows.paid.length > 0 ? 'paid' : 'denied'
  if (run.cancelledAt !== null) return 'cancelled'
  return run.startedAt === null && rows.paid.length === 0 && now >= deadlineOf(run) ? 'expired' : 'incomplete'
}

export async function actionsById({ sql, owner }: Scope, ids: Hex[]): Promise<Map<Hex, ActionRow>> {
  // Naming the owner in the query would have SQLite read all of their actions.
  const actions = await sql.selectFrom('actions').selectAll().where('id', 'in', ids).execute()
  return new Map(actions.filter((action) => action.owner === owner).map((action) => [action.id, action]))
}

export async function progressOf(at: Scope, run: StoredRun): Promise<Progress> {
  const ids = run.rows.map(({ id }) => id)
  const actions = await actionsById(at, ids)
  const rows: Record<Stage, StoredRow[]> = { waiting: [], sending: [], paid: [], unpaid: [], denied: [] }
  for (const row of run.rows) rows[stageOf(run, row, actions.get(row.id), at.now)].push(row)
  return { ...rows, run, actions, status: statusOf({ ...rows, run, actions }, at.now) }
}

function tally(rows: StoredRow[]): { count: number; amount: string } {
  return { count: rows.length, amount: Money.format(totalOf(rows)) }
}

export function summaryOf({ run, status, waiting, sending, paid, unpaid, denied }: Progress): RunSummary {
  const { count, amount: total } = tally([...waiting, ...sending, ...paid, ...unpaid])
  return {
    id: run.id,
    source: run.source,
    name: run.name ?? undefined,
    status,
    count,
    total,
    progress: {
      waiting: tally(waiting),
      sending: tally(sending),
      paid: tally(paid),
      unpaid: tally(unpaid),
      denied: tally(denied),
    },
    createdAt: run.createdAt,
    startedAt: run.startedAt ?? undefined,
  }
}
