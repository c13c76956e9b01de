import type { SelectQueryBuilder } from 'kysely'
import type { Page } from '../../../shared/api/fields.ts'
import type { Entry, LedgerQuery } from '../../../shared/api/ledger.ts'
import type * as Calendar from '../../../shared/calendar.ts'
import type { Store } from '../../db/migrations/columns.ts'
import type { Tables } from '../../db/tables/index.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope } from '../../journal/journal.ts'
import * as SearchIndex from '../../memory/search-index.ts'
import * as Entries from './entries.ts'

export type Filter = {
  type?: EntryRow['type'] | undefined
  /** Words of the note, the amount, or a contact's name. */
  search?: string | undefined
  days?: Calendar.Days | undefined
}

type Found = Tables & { found: { shelf: string; ref: string } }

/** The live entries that fit. */
export function select(at: Scope, store: Store, filter: Filter): SelectQueryBuilder<Tables, 'ledger', object> {
  const { type, search, days } = filter
  let query = at.sql.selectFrom('ledger').where((eb) => eb.and({ owner: at.owner, state: 'live' }))
  if (type) query = query.where('type', '=', type)
  if (days) query = query.where((eb) => eb.between('date', days.first, days.last))
  const found = (collection: string, words: string): SelectQueryBuilder<Found, 'found', { ref: string }> =>
    at.sql
      .selectFrom(SearchIndex.matching(at, store, words).as('found'))
      .select('ref')
      .where('shelf', '=', collection)
  if (!search?.trim()) return query
  const contacts = at.sql
    .selectFrom('memories')
    .select('address')
    .where((eb) => eb.and({ owner: at.owner, kind: 'contact' }))
  const words = SearchIndex.split(search)
  if (words.length === 0) return query.where((eb) => eb.lit(false))
  // Each word is sought by itself, since "alice rent" has one in a contact's name and one in the note.
  for (const word of words) {
    const named = contacts.where('subject', 'in', found('contact', word))
    query = query.where((eb) => eb('id', 'in', found('ledger', word)).or('party', 'in', named))
  }
  return query
}

export async function page(at: Scope, store: Store, { cursor, limit, ...filter }: LedgerQuery): Promise<Page<Entry>> {
  let query = select(at, store, filter).selectAll()
  const [date, seq] = cursor?.split('_') ?? []
  if (date) query = query.where((eb) => eb(eb.refTuple('date', 'seq'), '<', eb.tuple(date, Number(seq))))
  const rows = await query
    .orderBy('date', 'desc')
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute()
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return { items: await Entries.present(at, rows.slice(0, limit)), next: last ? `${last.date}_${last.seq}` : null }
}
