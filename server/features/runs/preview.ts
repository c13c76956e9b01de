import { createHash } from 'node:crypto'
import type { Address, Hex } from 'viem'
import { agentId } from '../../../shared/actor.ts'
import type { Run, RunRequest, SheetRow } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { assertHeld } from '../../actions/answer.ts'
import { judge, judgeQueued } from '../../actions/judge.ts'
import { payeeCards } from '../../actions/present.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { conflict, prepare } from '../../actions/submit.ts'
import type { Context } from '../../context.ts'
import type { StoredRow, StoredRun } from '../../db/tables/runs.ts'
import { type Scope, scope, type Tx, transact } from '../../journal/journal.ts'
import { resolveRows } from './payees.ts'
import { show } from './present.ts'
import { actionsById, progressOf } from './progress.ts'
import { notePaidEarlier, restNameOf } from './rest.ts'
import { adoptPaid } from './restored.ts'
import { restOf } from './resumable.ts'
import * as Runs from './runs.ts'
import * as Sheets from './sheets.ts'
import { compare, type Judged, lastRunOf, noteUnusual } from './unusual.ts'

/** How many unsigned previews an owner keeps. A new one takes the place of the oldest. */
const MAX_PREVIEWS = 20

type Draft = Pick<StoredRun, 'source' | 'name' | 'sheet' | 'rows' | 'previous'>

/** A memo goes into what a wallet shows, where these characters could reorder the words around it. */
function plain(memo: string | null | undefined): string | undefined {
  return memo?.replace(/\p{Bidi_Control}/gu, '') || undefined
}

async function dropOldPreviews({ sql, owner }: Tx): Promise<void> {
  const previews = sql.selectFrom('runs').select('id').where('owner', '=', owner).where('startedAt', 'is', null)
  const kept = previews.orderBy('createdAt', 'desc').limit(MAX_PREVIEWS - 1)
  await sql
    .deleteFrom('runs')
    .where('owner', '=', owner)
    .where('id', 'in', previews)
    .where('id', 'not in', kept)
    .execute()
}

async function store(tx: Tx, id: Hex, fingerprint: string, draft: Draft): Promise<StoredRun> {
  const vault = await snapshotOf(tx)
  const hasSheet = vault?.version === 2 && draft.rows.some(({ included }) => included)
  const run: StoredRun = {
    ...draft,
    owner: tx.owner,
    id,
    fingerprint,
    terms: hasSheet ? { vault: vault.address, expiresAt: tx.now + Runs.VALID_FOR, epoch: vault.epoch } : null,
    signEach: vault?.version === 1 ? 1 : 0,
    signature: null,
    createdAt: tx.now,
    startedAt: null,
    cancelledAt: null,
    endedAt: null,
  }
  await dropOldPreviews(tx)
  await tx.sql.insertInto('runs').values(run).execute()
  return adoptPaid(tx, await progressOf(tx, run))
}

/** Makes a preview, unless this key has made it already. It is one stored row: no payment, reservation or event. */
async function once(
  context: Context,
  { owner, key, asked }: { owner: Address; key: string; asked: unknown },
  draft: (at: Scope, id: Hex) => Promise<Draft>,
): Promise<Run> {
  const at = scope(context, owner)
  const id = Runs.runIdOf(context, owner, key)
  const fingerprint = createHash('sha256').update(JSON.stringify(asked)).digest('hex')
  let run = await Runs.find(at, id)
  if (!run) {
    await prepare(context, owner)
    const made = await draft(at, id)
    run = await transact(context, owner, async (tx) => (await Runs.find(tx, id)) ?? store(tx, id, fingerprint, made))
  }
  if (run.fingerprint !== fingerprint) throw conflict()
  return show(context, run)
}

async function draftRows(context: Context, at: Scope, id: Hex, payments: SheetRow[]): Promise<StoredRow[]> {
  const resolved = (await resolveRows(context, at, payments)).map((one, position) => ({
    ...one,
    id: Runs.rowIdOf(context, at.owner, id, position),
  }))
  // After a restore or a wipe, the run may be gone and its payments still here.
  const known = await actionsById(
    at,
    resolved.map((one) => one.id),
  )
  const fresh = resolved.filter(({ id, request }) => {
    const action = known.get(id)
    if (action && (action.to !== request.to || action.amount !== request.amount)) throw conflict()
    return !action
  })
  const judgements = await judge(
    context,
    at,
    Runs.ownerAsActor(at.owner),
    fresh.map(({ request }) => request),
  )
  const judgementOf = new Map(judgements.map((judgement) => [judgement.request, judgement]))
  const cardOf = await payeeCards(
    at,
    resolved.map(({ request }) => request.to),
  )

  const judged = resolved.map(({ id, row, line, request, contact }): Judged => {
    const { to, name: ens } = request
    const judgement = judgementOf.get(request)
    const decision = judgement?.decision ?? { verdict: 'approve', reasons: [], used: [] }
    const included = judgement !== undefined && decision.verdict !== 'deny'
    const words = { name: row.name ?? contact ?? cardOf(to).name ?? ens, memo: plain(row.memo) }
    return {
      row: { id, line, given: row.to, to, ens, amount: row.amount, ...words, included, ...decision, unusual: [] },
      facts: judgement?.input.facts ?? { paidBefore: true },
    }
  })
  await noteUnusual(at, judged)
  return judged.map(({ row }) => row)
}

/** `from` is the run that the rows were taken from. If that paid only some of them, it counts as the last run. */
async function draftSheet(
  context: Context,
  at: Scope,
  id: Hex,
  { payments, name }: RunRequest,
  from?: StoredRun,
): Promise<Draft> {
  const rows = await draftRows(context, at, id, payments)
  const sheet = name ? Runs.sheetIdOf(name) : null
  const isUnfinished = from && (await notePaidEarlier(at, rows, from))
  const last = isUnfinished ? from : await lastRunOf(at, rows, sheet)
  if (last && !isUnfinished) await notePaidEarlier(at, rows, last)
  return { source: 'sheet', name: name ?? null, sheet, rows, previous: last ? compare(rows, last) : null }
}

export function previewSheet(context: Context, owner: Address, key: string, request: RunRequest): Promise<Run> {
  const asked = [request.name, request.payments.map(({ to, amount, memo, name }) => [to, amount, memo ?? '', name])]
  return once(context, { owner, key, asked }, (at, id) => draftSheet(context, at, id, request))
}

export function previewSaved(context: Context, owner: Address, key: string, sheet: string): Promise<Run> {
  return once(context, { owner, key, asked: { sheet } }, async (at, id) =>
    draftSheet(context, at, id, await Sheets.get(at, sheet)),
  )
}

/** A row as it was given, so that a contact or an ENS name is looked up again. */
function asGiven({ given, amount, memo, name, line }: StoredRow): SheetRow {
  return { to: given, amount, memo, name, line }
}

export function previewAgain(context: Context, owner: Address, key: string, earlier: Hex): Promise<Run> {
  return once(context, { owner, key, asked: { earlier } }, async (at, id) => {
    const run = await Runs.get(at, earlier)
    return draftSheet(context, at, id, { payments: run.rows.map(asGiven), name: run.name ?? undefined }, run)
  })
}

/** Previews only the rows that an earlier run left unpaid. */
export function previewRest(context: Context, owner: Address, key: string, earlier: Hex): Promise<Run> {
  return once(context, { owner, key, asked: { rest: earlier } }, async (at, id) => {
    const run = await Runs.get(at, earlier)
    const left = await restOf(at, await progressOf(at, run))
    if (left.length === 0) {
      const message = 'No row of this run needs a new one: each is paid, may still be, or goes when you resume the run.'
      throw new BursarError('NOTHING_LEFT', message, 409)
    }
    const rows = await draftRows(context, at, id, left.map(asGiven))
    compare(rows, run)
    const name = restNameOf(run)
    return { source: 'sheet', name, sheet: Runs.sheetIdOf(name), rows, previous: null }
  })
}

async function draftHeld(context: Context, at: Scope, run: Hex, ids: Hex[]): Promise<Draft> {
  if (new Set(ids).size < ids.length) throw new BursarError('INVALID_REQUEST', 'A payment is in the list twice.')
  const found = await actionsById(at, ids)
  const actions = ids.map((id) => {
    const action = found.get(id)
    if (!action) throw new BursarError('NOT_FOUND', `There is no payment ${id}.`, 404)
    // The vault pays a sheet's row as a plain transfer, which a market or an x402 seller would never credit.
    if (action.kind !== 'payment')
      throw new BursarError('NOT_A_TRANSFER', `${id} is not a plain payment, so it takes a signature of its own.`, 409)
    assertHeld(action, at.now)
    return action
  })
  const cardOf = await payeeCards(
    at,
    actions.map(({ to }) => to),
  )
  const approval = { run, epoch: 0, expiresAt: at.now }
  const asSigned = await judgeQueued(
    context,
    at,
    actions.map((action) => ({ ...action, status: 'queued', approval })),
  )

  const judged = asSigned.map(({ action, input, decision }, position): Judged => {
    const { id, to, actor, reasons, used } = action
    const ens = action.detail?.name
    const included = decision.verdict === 'approve'
    // An agent's words are not put before the owner's wallet.
    const words = { name: cardOf(to).name ?? ens, memo: agentId(actor) === undefined ? plain(action.memo) : undefined }
    const verdict = included ? ({ verdict: 'hold', reasons, used } as const) : { ...decision, verdict: 'deny' as const }
    const amount = Money.format(action.amount)
    return {
      row: { id, line: position + 1, given: ens ?? to, to, ens, amount, ...words, included, ...verdict, unusual: [] },
      facts: input.facts,
    }
  })
  await noteUnusual(at, judged)
  return { source: 'held', name: null, sheet: null, rows: judged.map(({ row }) => row), previous: null }
}

/** Previews held payments as one run. They keep their ids, and stay held until it is signed. */
export function previewHeld(context: Context, owner: Address, key: string, ids: Hex[]): Promise<Run> {
  return once(context, { owner, key, asked: { ids } }, (at, id) => draftHeld(context, at, id, ids))
}
