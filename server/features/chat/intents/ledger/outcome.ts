import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Tx } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import * as Budgets from '../../../budgets/budgets.ts'
import * as Balance from '../../../ledger/balance.ts'
import * as Duplicates from '../../../ledger/duplicates.ts'
import type { Edited } from '../../../ledger/steps.ts'
import { flow } from '../../../query/flow.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Acting, Outcome } from '../../definition.ts'

/** The ledger's balance or, where that would mean nothing, what came and went. */
async function standing(tx: Tx): Promise<string> {
  const balance = await Balance.known(tx)
  if (balance !== undefined) return `Your ledger stands at ${Money.usdc(balance)}.`
  const { income, spent } = await flow(tx, { span: Calendar.monthUpTo(await localDate(tx)) })
  const month = `This month ${Money.usdc(income)} came in and ${Money.display(spent)} went out.`
  if (!(await Balance.startedOn(tx))) return month
  return `${month} More has gone out than I knew you had, so tell me what you have, as in “I have 40 left”.`
}

/** Edits the ledger once. The reply says what was done, how things stand, and warns of a duplicate or a used budget. */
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
    const budgets = await Budgets.afterEntries(
      tx,
      edits.map(({ entry }) => entry),
    )
    const done = edits.map(({ summary }) => `${summary}.`)
    return {
      reply: [...(done[0] ? done : ['I recorded nothing.']), await standing(tx), ...budgets, ...warnings].join(' '),
      mentioned: edits.map(({ entry }) => entry.id),
      prompts: warnings[0] ? ['open:money'] : [],
    }
  })
}
