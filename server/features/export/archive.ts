import type { Row } from '../../../shared/api/export.ts'
import type { Page } from '../../../shared/api/fields.ts'
import type { JournalEvent, JournalQuery } from '../../../shared/api/journal.ts'
import * as Money from '../../../shared/money.ts'
import { toPage } from '../../db/page.ts'
import { contains } from '../../db/search.ts'
import type { Scope, Tx } from '../../journal/journal.ts'

const BATCH = 500

function asEvent(payment: Row<'payments'>): Row<'journal'> {
  const { id, to, amount, status, memo, createdAt } = payment
  const summary = `${Money.usdc(amount)} to ${to}${memo ? ` (${memo})` : ''}: ${status}`
  return { seq: 0, at: createdAt, type: 'payment.record', subject: id, summary, data: payment, hash: id }
}

/** The hashes and ids among these that this server wrote itself. */
async function own({ sql, owner }: Scope, events: Row<'journal'>[]): Promise<Set<string>> {
  const positions = events.map(({ seq }) => seq)
  const ids = events.map(({ hash }) => hash as `0x${string}`)
  const journal = sql.selectFrom('journal').select('hash').where('owner', '=', owner).where('seq', 'in', positions)
  const actions = await sql.selectFrom('actions').select(['id', 'actor']).where('id', 'in', ids).execute()
  const ordered = actions.filter(({ actor }) => actor !== 'chain').map(({ id }) => id)
  return new Set([...(await journal.execute()).map(({ hash }) => hash), ...ordered])
}

/** Keeps another server's history, each row once. Nobody signed it, so it stays out of the journal and of verdicts. */
export async function add(tx: Tx, payments: Row<'payments'>[], journal: Row<'journal'>[]): Promise<number> {
  const { sql, owner } = tx
  const latest = sql.selectFrom('archive').select('position').where('owner', '=', owner).orderBy('position', 'desc')
  let position = (await latest.limit(1).executeTakeFirst())?.position ?? 0
  let added = 0
  const events = [...journal, ...payments.map(asEvent)].sort((a, b) => a.at - b.at)
  for (let start = 0; start < events.length; start += BATCH) {
    const batch = events.slice(start, start + BATCH)
    const known = await own(tx, batch)
    const rows = batch
      .filter(({ hash }) => !known.has(hash))
      .map((event) => ({ ...event, owner, position: ++position }))
    if (rows.length === 0) continue
    const insert = sql.insertInto('archive').values(rows)
    added += (
      await insert
        .onConflict((conflict) => conflict.doNothing())
        .returning('position')
        .execute()
    ).length
  }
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
  if (search) query = query.where(contains('summary', search))
  const rows = await query
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute()
  return toPage(rows, limit)
}
