import type { Hex } from 'viem'
import type { Page } from '../../../shared/api/fields.ts'
import type { Payment, Reason } from '../../../shared/api/payments.ts'
import { isWholeSheet, type Run, type RunQuery, RunRow, type RunSummary } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import { toJson } from '../../../shared/typed-data/json.ts'
import { NO_AGENT } from '../../actions/deliver.ts'
import { judge } from '../../actions/judge.ts'
import { present } from '../../actions/present.ts'
import { sheetOf } from '../../actions/sheet.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { StoredRow, StoredRun } from '../../db/tables/runs.ts'
import { type Scope, scope } from '../../journal/journal.ts'
import { sendingObstacle, vaultObstacle } from './obstacles.ts'
import { deadlineOf, type Progress, progressOf, summaryOf } from './progress.ts'
import { repeatOf } from './repeats.ts'
import { restOf, resumableOf } from './resumable.ts'
import * as Runs from './runs.ts'

const SIGN_EACH =
  'Your vault is version 1, which takes one signature for each payment. Move to version 2 to sign once for them all.'

const BEGUN_BEFORE_MOVE =
  'This run was made before your move to version 2, so it takes one signature for each payment. A new one takes one for them all.'

const NOTES: Partial<Record<Run['status'], string>> = {
  denied: 'Every row is denied, so there is nothing to sign.',
  expired: 'It was not signed in time.',
  stopping: 'Bursar sends no more of it, but some rows were already in a transaction, and may still be paid.',
}

export async function whySignEach(at: Scope): Promise<string> {
  return (await snapshotOf(at))?.version === 2 ? BEGUN_BEFORE_MOVE : SIGN_EACH
}

/** A row that has no action, as the action that it would be. */
export function asAction(run: StoredRun, row: StoredRow, now: number): ActionRow {
  const { id, to, verdict, reasons, used, outcome } = row
  const ended = run.cancelledAt !== null ? 'cancelled' : now >= deadlineOf(run) && 'expired'
  return {
    id,
    owner: run.owner,
    seq: 0,
    kind: 'payment',
    actor: 'owner',
    actorName: null,
    key: run.id,
    position: 0,
    fingerprint: run.fingerprint,
    to,
    amount: Money.from(row.amount),
    memo: row.memo ?? null,
    detail: { run: run.id, name: row.ens },
    verdict,
    reasons,
    used,
    status: outcome?.status ?? (verdict === 'deny' ? 'denied' : ended || 'held'),
    note: outcome?.note ?? null,
    approval: outcome?.txHash ? {} : null,
    countedAt: null,
    seenBlock: null,
    callId: null,
    withdrawal: null,
    txHash: outcome?.txHash ?? null,
    block: null,
    createdAt: run.createdAt,
    updatedAt: run.createdAt,
    expiresAt: deadlineOf(run),
  }
}

/** Rows in the shape of payments. One that is still held shows the verdict that the preview gave it. */
export async function paymentsOf(core: Core, { run, actions }: Progress, rows = run.rows): Promise<Payment[]> {
  const all = rows.map((row) => actions.get(row.id) ?? asAction(run, row, core.clock.now()))
  const payments = await present(core, Runs.ownerAsActor(run.owner), all, { withStanding: false })
  return payments.map((payment, index) => {
    if (payment.status !== 'held') return payment
    const { verdict, reasons, used, included } = rows[index] as StoredRow
    return { ...payment, verdict, reasons, used, typedData: run.signEach && included ? payment.typedData : undefined }
  })
}

/** What would refuse a signature now. If the chain does not answer, the approval will find out. */
async function obstacleOf(core: Core, at: Scope, { run, waiting }: Progress): Promise<Reason | undefined> {
  const [first] = waiting
  if (!first) return undefined
  const whole = { ...Runs.requestOf(run, first), amount: Runs.totalOf(waiting) }
  const [judged] = await judge(core, at, Runs.ownerAsActor(at.owner), [whole])
  return (
    vaultObstacle(judged?.decision.reasons ?? []) ??
    sendingObstacle(core, at, run, waiting.length).catch(() => undefined)
  )
}

async function noteOf({ chain }: Core, at: Scope, { run, status }: Progress): Promise<string | undefined> {
  if (run.rows[0]?.outcome) return 'This run was imported, and shows how it stood when it was exported.'
  if (status !== 'waiting') return NOTES[status]
  if (run.signEach) return whySignEach(at)
  return chain.agent ? undefined : NO_AGENT
}

/** A run as the API shows it. Call it outside a transaction. */
export async function show(core: Core, run: StoredRun): Promise<Run> {
  const at = scope(core, run.owner)
  const progress = await progressOf(at, run)
  const repeats = await repeatOf(at, run, progress.waiting)
  const payments = await paymentsOf(core, progress)
  // The policy's own check for a repeat looks back only ten minutes.
  for (const [index, payment] of payments.entries()) {
    const paid = run.rows[index]?.unusual.find(({ code }) => code === 'PAID_TODAY')
    if (!paid || payment.status !== 'held' || payment.verdict === 'deny') continue
    const reasons = payment.reasons.filter(({ code }) => code !== 'REPEAT')
    payments[index] = { ...payment, verdict: 'hold', reasons: [...reasons, { code: 'REPEAT', message: paid.message }] }
  }
  return {
    ...summaryOf(progress),
    payments,
    rows: run.rows.map((row) => RunRow.parse(row)),
    typedData: run.terms && progress.status === 'waiting' ? toJson(sheetOf(core.chain, run)) : null,
    terms: run.terms,
    signEach: run.signEach === 1,
    note: await noteOf(core, at, progress),
    obstacle: await obstacleOf(core, at, progress),
    repeats,
    previous: run.previous ?? undefined,
    resumable: (await resumableOf(at, progress)).map(({ id }) => id),
    rest: (await restOf(at, progress)).map(({ id }) => id),
  }
}

/** A row that has not become a payment, as `GET /v1/payments/:id` shows it. */
export async function unsentPayment(core: Core, at: Scope, id: Hex): Promise<Payment | undefined> {
  const run = await Runs.withUnsentRow(at, id)
  const rows = run?.rows.filter((row) => row.id === id)
  return run && (await paymentsOf(core, await progressOf(at, run), rows))[0]
}

async function summaries(at: Scope, runs: StoredRun[]): Promise<RunSummary[]> {
  const items = []
  for (const run of runs) items.push(summaryOf(await progressOf(at, run)))
  return items
}

export async function listRuns(at: Scope, { cursor, limit }: RunQuery): Promise<Page<RunSummary>> {
  const runs = await Runs.started(at, { before: cursor ? Number(cursor) : undefined, limit: limit + 1 })
  const items = await summaries(at, runs.slice(0, limit))
  return { items, next: runs.length > limit ? `${items.at(-1)?.startedAt}` : null }
}

/** The last whole sheet that was signed for, or the last of this name. */
export async function latestRun(at: Scope, name?: string): Promise<RunSummary | undefined> {
  const filter = { source: 'sheet', ...(name && { sheet: Runs.sheetIdOf(name) }), limit: name ? 1 : 20 } as const
  const last = (await Runs.started(at, filter)).find(
    (run) => name || isWholeSheet({ ...run, name: run.name ?? undefined }),
  )
  return last && summaryOf(await progressOf(at, last))
}
