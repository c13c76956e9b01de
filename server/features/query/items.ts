import { sql } from 'kysely'
import { payeeCards } from '../../actions/present.ts'
import type { Scope } from '../../journal/journal.ts'
import { type Item, MAX_LIMIT } from './query.ts'
import type { Source } from './sources.ts'
import { descending, type Sum } from './sums.ts'

export type Order = 'latest' | 'largest'

/** The columns by which a sum may have been found to fit. */
const CLUES = ['category', 'party', 'note'] as const

async function topOf(source: Source, sums: Sum[], order: Order, limit: number): Promise<Item[]> {
  if (sums.length === 0) return []
  let query = source.rows.selectAll()
  // The top rows are among those of the sums that fit, and have the top rows themselves.
  const best = sums.toSorted((a, b) => descending(a[order], b[order])).slice(0, MAX_LIMIT)
  const columns = CLUES.filter((column) => sums[0]?.[column] !== undefined)
  if (columns.length > 0) {
    const clues = sql.join(
      columns.map((column) => sql`coalesce(${sql.ref(column)}, '')`),
      sql` || '|' || `,
    )
    const fitting = best.map((sum) => columns.map((column) => sum[column] ?? '').join('|'))
    query = query.where(sql`(${clues})`, 'in', fitting)
  }
  const rows = await query
    .orderBy(order === 'largest' ? 'amount' : 'period', 'desc')
    .orderBy('seq', 'desc')
    .limit(limit)
    .execute()
  return rows.map(({ id, amount, note, period, origin, party }) => {
    return { id, amount, note, date: source.dateOf(period), origin, party: party ?? undefined }
  })
}

/** The latest or the largest of the entries and payments behind some sums. */
export async function itemsOf(at: Scope, sums: Sum[], order: Order, limit: number): Promise<Item[]> {
  const found: Item[] = []
  // Payments come first: one that the ledger has not seen yet is later than its entries of the same day.
  for (const source of [...new Set(sums.map((sum) => sum.source))].reverse()) {
    const own = sums.filter((sum) => sum.source === source)
    found.push(...(await topOf(source, own, order, limit)))
  }
  const items = found
    .sort((a, b) => (order === 'largest' ? descending(a.amount, b.amount) : descending(a.date, b.date)))
    .slice(0, limit)
  const cardOf = await payeeCards(
    at,
    items.flatMap(({ party }) => party ?? []),
  )
  return items.map((item) => ({ ...item, name: item.party && cardOf(item.party).name }))
}
