import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Tx } from '../../../../journal/journal.ts'
import * as Duplicates from '../../../ledger/duplicates.ts'
import type { Edited } from '../../../ledger/steps.ts'
import * as Totals from '../../../ledger/totals.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Acting, Outcome } from '../../definition.ts'

/** Edits the ledger once. The reply says what was done, the new balance, and whether an entry may be a duplicate. */
export function edit(turn: Acting, work: (tx: Tx) => Promise<Edited[]>): Promise<Outcome> {
  assertMemoryOn(turn)
  return turn.once(async (tx) => {
    const edits = await work(tx)
    const warnings = []
    for (const { entry } of edits) {
      const { seen } = (entry.state === 'live' && (await Duplicates.pairOf(tx, entry))) || {}
      if (seen)
        warnings.push(
          `That may be the same money that I saw in your ${seen.origin} on ${Dates.format(seen.date)}. If so, merge the two, and it counts once.`,
        )
    }
    const balance = `Your ledger stands at ${Money.usdc(await Totals.balance(tx))}.`
    return {
      reply: [...edits.map(({ summary }) => `${summary}.`), balance, ...warnings].join(' '),
      mentioned: edits.map(({ entry }) => entry.id),
      prompts: warnings[0] ? ['open:money'] : [],
    }
  })
}
