import type { Entry, Finances } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Balance from '../ledger/balance.ts'
import * as Duplicates from '../ledger/duplicates.ts'
import * as Entries from '../ledger/entries.ts'
import * as Goals from '../ledger/goals.ts'
import * as Steps from '../ledger/steps.ts'
import * as Totals from '../ledger/totals.ts'
import { flow } from '../query/flow.ts'

/** What the Money screen shows besides the ledger's entries. */
export async function finances(at: Scope): Promise<Finances> {
  const today = await localDate(at)
  const merges = []
  for (const pair of await Duplicates.offers(at)) {
    const [typed, seen] = (await Entries.present(at, [pair.typed, pair.seen])) as [Entry, Entry]
    merges.push({ typed, seen })
  }
  const step = await Steps.last(at)
  return {
    today,
    balance: Money.format(await Totals.balance(at)),
    balanceKnown: (await Balance.known(at)) !== undefined,
    week: await flow(at, { source: 'ledger', span: Calendar.weekUpTo(today) }),
    month: await flow(at, { source: 'ledger', span: Calendar.monthUpTo(today) }),
    goals: await Goals.list(at, today),
    merges,
    undo: step?.summary ?? null,
    undoStep: step?.seq,
  }
}
