import { MINUTE } from '../../../shared/time.ts'
import type { TotalRow } from '../../db/tables/memory.ts'
import type { Tx } from '../../journal/journal.ts'
import * as Entries from '../ledger/entries.ts'
import * as Totals from '../ledger/totals.ts'

/** A return after this long is a new visit. Until then, asking again loses nothing of what had moved. */
const AWAY = 30 * MINUTE

/** Notes that the owner is here, and gives what has entered the ledger since their last visit ended. */
export async function visit(tx: Tx): Promise<TotalRow> {
  const seen = await Totals.get(tx, 'seen')
  if (seen.at !== null && tx.now - seen.at >= AWAY) await Totals.set(tx, { ...seen, period: 'visit' })
  await Totals.set(tx, { ...Totals.blank(tx, 'seen'), after: await Entries.lastSeq(tx), at: tx.now })
  return Totals.get(tx, 'visit')
}

/** Does `work` without its entries counting as having moved since a visit. */
export async function unnoticed<Result>(tx: Tx, work: () => Promise<Result>): Promise<Result> {
  const marks = [await Totals.get(tx, 'visit'), await Totals.get(tx, 'seen')].filter(({ at }) => at !== null)
  const result = await work()
  for (const mark of marks) await Totals.set(tx, { ...mark, after: await Entries.lastSeq(tx) })
  return result
}
