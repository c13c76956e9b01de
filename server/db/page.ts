import type { Page } from '../../shared/api/fields.ts'
import { takeTurns } from '../slices.ts'

/** Makes a page of rows that were fetched newest first, with one more than `limit`. */
export function toPage<Row extends { seq: number }>(rows: Row[], limit: number): Page<Row> {
  const items = rows.slice(0, limit)
  return { items, next: rows.length > limit ? String(items.at(-1)?.seq) : null }
}

/** How many positions one query of a search reads. */
const STRETCH = 4000

/** The positions from `from` up to, but not including, `below`. */
export type Stretch = { from: number; below: number }

/**
 * Makes a page of the rows that a search finds, going back from the position `last`. No index serves a search, so it
 * reads a stretch at a time and lets other requests run in between. `find` gives at most `count` rows, newest first.
 */
export async function searchPage<Row extends { seq: number }>(
  last: number,
  { cursor, limit }: { cursor?: string | undefined; limit: number },
  find: (stretch: Stretch, count: number) => Promise<Row[]>,
): Promise<Page<Row>> {
  const rows: Row[] = []
  const start = Math.min(last + 1, cursor ? Number(cursor) : Number.POSITIVE_INFINITY)
  for (let below = start; below > 0 && rows.length <= limit; below -= STRETCH) {
    rows.push(...(await find({ from: below - STRETCH, below }, limit + 1 - rows.length)))
    await takeTurns()
  }
  return toPage(rows, limit)
}
