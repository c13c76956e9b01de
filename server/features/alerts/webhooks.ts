import { createHash } from 'node:crypto'
import type { Address } from 'viem'
import type { Occasion, Webhook, WebhookRequest } from '../../../shared/api/alerts.ts'
import { BursarError } from '../../../shared/errors.ts'
import type { Context } from '../../context.ts'
import type { ScheduleTables } from '../../db/tables/schedules.ts'
import { type Scope, scope, type Tx, transact } from '../../journal/journal.ts'
import { assertSignedIn, type Caller } from '../auth/sessions.ts'
import { parse, post, serviceOf } from './post.ts'

const MAX_WEBHOOKS = 5

export type Row = ScheduleTables['webhooks']

function present({ id, url, occasions, addedAt, suspended, problem }: Row): Webhook {
  const label = `${new URL(url).host}/…${url.slice(-4)}`
  return {
    id,
    service: serviceOf(url),
    label,
    on: occasions,
    addedAt: addedAt ?? undefined,
    suspended: suspended === 1,
    problem: problem ?? undefined,
  }
}

function rows({ sql, owner }: Scope): Promise<Row[]> {
  return sql.selectFrom('webhooks').selectAll().where('owner', '=', owner).orderBy('id').execute()
}

async function get(at: Scope, id: string): Promise<Row> {
  const row = (await rows(at)).find((one) => one.id === id)
  if (!row) throw new BursarError('NOT_FOUND', 'There is no such webhook.', 404)
  return row
}

/** The journal is exported and shown, so it never holds the URL. */
function record(tx: Tx, row: Row, event: string, what: string): Promise<number> {
  return tx.record({ type: `webhook.${event}`, subject: row.id, summary: `Alerts to ${serviceOf(row.url)} ${what}` })
}

export async function list(at: Scope): Promise<Webhook[]> {
  return (await rows(at)).map(present)
}

export async function isReceiving(at: Scope, id: string): Promise<boolean> {
  return (await rows(at)).some((row) => row.id === id && row.suspended === 0)
}

/** Adds a webhook, which gets only what happens from now on. Adding the same URL again confirms that webhook. */
export function add(context: Context, caller: Caller, request: WebhookRequest): Promise<Webhook> {
  const { owner } = caller
  const url = parse(context, request.url).href
  const id = createHash('sha256').update(url).digest('hex').slice(0, 16)
  return transact(context, owner, async (tx) => {
    await assertSignedIn(tx, caller)
    const existing = await rows(tx)
    if (existing.some((row) => row.id === id)) {
      await confirm(tx, caller, id)
      return choose(tx, id, request.on)
    }
    if (existing.length >= MAX_WEBHOOKS)
      throw new BursarError('TOO_MANY', `You can have ${MAX_WEBHOOKS} webhooks. Remove one first.`, 409)
    const progress = { seq: 0, agentSeq: 0, nextGroupAt: 0, retryAt: 0 }
    const row: Row = {
      ...progress,
      owner,
      id,
      url,
      occasions: request.on,
      addedAt: tx.now,
      suspended: 0,
      problem: null,
    }
    row.seq = await record(tx, row, 'added', 'were added')
    row.agentSeq = row.seq
    await tx.sql.insertInto('webhooks').values(row).execute()
    return present(row)
  })
}

export async function update({ sql, owner }: Scope, id: string, patch: Partial<Row>): Promise<void> {
  await sql
    .updateTable('webhooks')
    .set(patch)
    .where((eb) => eb.and({ owner, id }))
    .execute()
}

export async function choose(tx: Tx, id: string, on: Occasion[]): Promise<Webhook> {
  await update(tx, id, { occasions: on })
  const row = await get(tx, id)
  await record(tx, row, 'changed', `are now for: ${on.join(', ') || 'nothing'}`)
  return present(row)
}

/** Stops all alerts to the owner's webhooks, except those listed, until the owner confirms each. */
export async function suspend(tx: Tx, except: string[] = []): Promise<void> {
  for (const row of await rows(tx)) {
    if (row.suspended || except.includes(row.id)) continue
    await update(tx, row.id, { suspended: 1 })
    await record(tx, row, 'suspended', 'are suspended until you confirm that the webhook is yours')
  }
}

/** Lets a suspended webhook get alerts again. It is not sent what happened while it was suspended. */
export async function confirm(tx: Tx, caller: Caller, id: string): Promise<Webhook> {
  await assertSignedIn(tx, caller)
  const row = await get(tx, id)
  if (row.suspended) {
    const seq = await record(tx, row, 'confirmed', 'were confirmed')
    await update(tx, id, { suspended: 0, seq, agentSeq: seq })
  }
  return present({ ...row, suspended: 0 })
}

export async function remove(tx: Tx, id: string): Promise<void> {
  await record(tx, await get(tx, id), 'removed', 'were removed')
  await tx.sql
    .deleteFrom('webhooks')
    .where((eb) => eb.and({ owner: tx.owner, id }))
    .execute()
}

/** Stores why a webhook's last message failed, or null if it arrived. A change is journalled. */
export async function report(context: Context, row: Row, problem: string | null): Promise<void> {
  if (problem === row.problem) return
  row.problem = problem
  await transact(context, row.owner, async (tx) => {
    await update(tx, row.id, { problem })
    await record(tx, row, problem ? 'failing' : 'working', problem ? `may not arrive. ${problem}` : 'arrive again')
  })
}

export async function test(context: Context, owner: Address, id: string): Promise<void> {
  const row = await get(scope(context, owner), id)
  const failure = await post(context, row.url, 'This is a test from Bursar. Your alerts will arrive here.')
  await report(context, row, failure?.problem ?? null)
  if (failure) throw new BursarError('WEBHOOK_FAILED', failure.problem, 502)
}
