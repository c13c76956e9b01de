import type { Hex } from 'viem'
import type { Page } from '../../shared/api/fields.ts'
import type { JournalEvent, JournalQuery } from '../../shared/api/journal.ts'
import { actionMatches } from '../db/action-search.ts'
import { searchPage, toPage } from '../db/page.ts'
import { contains, mentionsAll } from '../db/search.ts'
import type { CoreTables } from '../db/tables/core.ts'
import type { Scope } from './journal.ts'

function present({ seq, at, type, subject, summary, data }: CoreTables['journal']): JournalEvent {
  return { seq, at, type, subject, summary, data }
}

/** The journal's last position. */
export async function position({ sql, owner }: Scope): Promise<number> {
  const row = await sql.selectFrom('owners').select('seq').where('address', '=', owner).executeTakeFirst()
  return row?.seq ?? 0
}

/** The next events after a position, oldest first. */
export async function after({ sql, owner }: Scope, seq: number, limit = 200): Promise<JournalEvent[]> {
  const rows = await sql
    .selectFrom('journal')
    .selectAll()
    .where('owner', '=', owner)
    .where('seq', '>', seq)
    .orderBy('seq')
    .limit(limit)
    .execute()
  return rows.map(present)
}

/** A page of events, newest first. */
export async function list(at: Scope, filter: JournalQuery): Promise<Page<JournalEvent>> {
  const { sql, store, owner } = at
  const { cursor, limit, type, subject, since, until, search } = filter
  let query = sql.selectFrom('journal').selectAll().where('owner', '=', owner).orderBy('seq', 'desc')
  if (type) query = type.includes('.') ? query.where('type', '=', type) : query.where(contains('type', `${type}.`))
  if (subject) query = query.where('subject', '=', subject)
  if (since !== undefined) query = query.where('at', '>=', since)
  if (until !== undefined) query = query.where('at', '<', until)
  if (search) {
    const [inSummary, inAction] = [mentionsAll(store, 'summary', search), actionMatches(at, search)]
    return searchPage(await position(at), filter, async ({ from, below }, count) => {
      const events = query.where('seq', '>=', from).where('seq', '<', below)
      const subjects = events.clearSelect().clearOrderBy().select('subject').$castTo<{ subject: Hex }>()
      // These ids are the owner's own. Naming the owner too would have SQLite read all of their actions.
      const actions = sql.selectFrom('actions').select('id').where('id', 'in', subjects).where(inAction)
      const found = events.where((eb) => eb.or([inSummary, eb('subject', 'in', actions)]))
      return (await found.limit(count).execute()).map(present)
    })
  }
  if (cursor) query = query.where('seq', '<', Number(cursor))
  return toPage((await query.limit(limit + 1).execute()).map(present), limit)
}
