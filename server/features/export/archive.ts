import type { Address } from 'viem'
import type { Row } from '../../../shared/api/export.ts'
import type { Page } from '../../../shared/api/fields.ts'
import type { JournalEvent, JournalQuery } from '../../../shared/api/journal.ts'
import * as Money from '../../../shared/money.ts'
import type { Core } from '../../core.ts'
import { toPage } from '../../db/page.ts'
import { mentionsAll } from '../../db/search.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'
import { inSlices } from '../../slices.ts'
import type { Contents } from './read.ts'

const EVENTS_AT_ONCE = 200

function asEvent(payment: Row<'payments'>): Row<'journal'> {
  const { id, to, amount, status, memo, createdAt } = payment
  const summary = `${Money.usdc(amount)} to ${to}${memo ? ` (${memo})` : ''}: ${status}`
  return { seq: 0, at: createdAt, type: 'payment.record', subject: id, summary, data: payment, hash: id }
}

/** Finds which of these events this server wrote itself, as a set of their hashes and payment ids. */
async function own({ sql, owner }: Scope, events: Row<'journal'>[]): Promise<Set<string>> {
  const positions = events.map(({ seq }) => seq)
  const ids = events.map(({ hash }) => hash as `0x${string}`)
  const journal = sql.selectFrom('journal').select('hash').where('owner', '=', owner).where('seq', 'in', positions)
  const actions = await sql.selectFrom('actions').select(['id', 'actor']).where('id', 'in', ids).execute()
  const ordered = actions.filter(({ actor }) => actor !== 'chain').map(({ id }) => id)
  return new Set([...(await journal.execute()).map(({ hash }) => hash), ...ordered])
}

async function addSlice(tx: Tx, events: Row<'journal'>[]): Promise<number> {
  const { sql, owner } = tx
  const latest = sql.selectFrom('archive').select('position').where('owner', '=', owner).orderBy('position', 'desc')
  let position = (await latest.limit(1).executeTakeFirst())?.position ?? 0
  const known = await own(tx, events)
  const rows = events.filter(({ hash }) => !known.has(hash)).map((event) => ({ ...event, owner, position: ++position }))
  if (rows.length === 0) return 0
  const added = await sql
    .insertInto('archive')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .returning('position')
    .execute()
  return added.length
}

async function eventsIn({ payments, journal }: Contents): Promise<Row<'journal'>[]> {
  const events = [...journal]
  await inSlices(payments, EVENTS_AT_ONCE, (slice) => events.push(...slice.map(asEvent)))
  return events.sort((a, b) => a.at - b.at)
}

/** How many lines of a file's history this server lacks. */
export async function countMissing(at: Scope, contents: Contents): Promise<number> {
  const archive = at.sql.selectFrom('archive').select('hash').where('owner', '=', at.owner)
  let missing = 0
  await inSlices(await eventsIn(contents), EVENTS_AT_ONCE, async (slice) => {
    const known = await own(at, slice)
    const hashes = slice.map(({ hash }) => hash)
    for (const { hash } of await archive.where('hash', 'in', hashes).execute()) known.add(hash)
    missing += hashes.filter((hash) => !known.has(hash)).length
  })
  return missing
}

/** Keeps another server's history, each row once. Nobody signed it, so it stays out of the journal and of verdicts. */
export async function add(core: Core, owner: Address, contents: Contents): Promise<number> {
  let added = 0
  await inSlices(await eventsIn(contents), EVENTS_AT_ONCE, async (slice) => {
    added += await transact(core, owner, (tx) => addSlice(tx, slice))
  })
  return added
}

/** A page of imported history, newest first. Here `seq` is an event's place in the archive. */
export async function list(at: Scope, filter: Omit<JournalQuery, 'type' | 'subject'>): Promise<Page<JournalEvent>> {
  const { cursor, limit, search } = filter
  let query = at.sql
    .selectFrom('archive')
    .select(['position as seq', 'at', 'type', 'subject', 'summary', 'data'])
    .where('owner', '=', at.owner)
  if (cursor) query = query.where('position', '<', Number(cursor))
  if (search) query = query.where(mentionsAll(at.store, 'summary', search))
  const rows = await query
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute()
  return toPage(rows, limit)
}
