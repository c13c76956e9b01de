import { MINUTE } from '../../../shared/time.ts'
import type { TotalRow } from '../../db/tables/memory.ts'
import type { Tx } from '../../journal/journal.ts'
import * as Entries from '../ledger/entries.ts'
import * as Totals from '../ledger/totals.ts'

/** Coming back after this long starts a new visit. Within one visit, the opening line keeps its starting point. */
const NEW_VISIT_AFTER = 30 * MINUTE

/** Records that the owner is here, and returns the totals of the entries made since their previous visit ended. */
export async function visit(tx: Tx): Promise<TotalRow> {
  const seen = await Totals.get(tx, 'seen')
  if (seen.at !== null && tx.now - seen.at >= NEW_VISIT_AFTER) await Totals.set(tx, { ...seen, period: 'visit' })
  await Totals.set(tx, { ...Totals.blank(tx, 'seen'), after: await Entries.lastSeq(tx), at: tx.now })
  return Totals.get(tx, 'visit')
}

/** Runs `work`, such as an import, and leaves the entries that it makes out of "since your last visit". */
export async function unnoticed<Result>(tx: Tx, work: () => Promise<Result>): Promise<Result> {
  const marks = [await Totals.get(tx, 'visit'), await Totals.get(tx, 'seen')].filter(({ at }) => at !== null)
  const result = await work()
  for (const mark of marks) await Totals.set(tx, { ...mark, after: await Entries.lastSeq(tx) })
  return result
}
