import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import type { Core } from '../../core.ts'
import type { DebtRow } from '../../db/tables/debts.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { mentioning } from '../ledger/categories.ts'
import * as Entries from '../ledger/entries.ts'
import * as Books from './books.ts'
import * as Debts from './debts.ts'
import { stopSettling, transferIn } from './matching.ts'
import type { Changed } from './record.ts'
import * as Repayments from './repayments.ts'

/** How many of the latest entries that could fit are looked at, each way. */
const MAX_CANDIDATES = 50

export type Suggestion = { debt: DebtRow; entry: EntryRow }

function candidates({ sql, owner }: Scope, debts: [DebtRow, ...DebtRow[]]): Promise<EntryRow[]> {
  const [{ direction, date: oldest }] = debts
  const amounts = debts.map(({ leftAmount }) => leftAmount)
  const addresses = debts.flatMap(({ address }) => address ?? [])
  return sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner, state: 'live', type: Books.ENTRY_TYPES[direction] }))
    .where('date', '>=', oldest)
    .where((eb) => eb.or([eb('amount', 'in', amounts), ...(addresses[0] ? [eb('party', 'in', addresses)] : [])]))
    .orderBy('date', 'desc')
    .orderBy('seq', 'desc')
    .limit(MAX_CANDIDATES)
    .execute()
}

/** The debt that an entry most likely repays, of those that the owner has not ruled out. */
async function likeliest(at: Scope, entry: EntryRow, debts: DebtRow[]): Promise<DebtRow | undefined> {
  const { party, note, date } = entry
  const unused = await Books.unused(at, entry)
  if (unused === 0n) return undefined
  const tried = await Debts.repaymentsFrom(at, entry.id)
  const open = debts.filter((debt) => debt.date <= date && !tried.some((one) => one.debt === debt.id))
  const exact = open.filter(({ leftAmount }) => leftAmount === unused)
  if (!party) return (await Books.isSpokenFor(at, entry)) ? undefined : exact.find(({ name }) => mentioning(name)(note))
  const theirs = [...exact, ...open].find(({ address }) => address === party)
  if (theirs || entry.type !== 'income') return theirs
  return (await Memories.about(at, [party])).some(({ kind }) => kind === 'contact') ? undefined : exact[0]
}

/**
 * Entries that may repay one of these open debts, which are oldest first and have their parties as they are today: the
 * exact amount from an unknown address or in a typed entry that names the party, or any money to or from the party.
 */
export async function suggest(at: Scope, debts: DebtRow[]): Promise<Suggestion[]> {
  const found = []
  for (const direction of ['in', 'out']) {
    const [first, ...rest] = debts.filter((debt) => debt.direction === direction)
    if (!first) continue
    for (const entry of await candidates(at, [first, ...rest])) {
      const debt = await likeliest(at, entry, [first, ...rest])
      if (debt) found.push({ debt, entry })
    }
  }
  return found
}

/** Counts a ledger entry against a debt. Its address is not remembered, so nobody becomes a contact or trusted by it. */
export async function accept(core: Core, tx: Tx, id: string, entryId: string): Promise<Changed> {
  const [debt, entry] = [await Debts.get(tx, id), await Entries.get(tx, entryId)]
  if ((await Debts.repaymentsFrom(tx, entry.id)).some((one) => one.debt === id && Debts.isLive(one)))
    return { summary: 'That entry is counted against this debt already', debts: [debt] }
  if (entry.type !== Books.ENTRY_TYPES[debt.direction])
    throw new BursarError('INVALID_REQUEST', 'That money went the other way, so it cannot repay this debt.')
  if (debt.state === 'closed') throw new BursarError('DEBT_CLOSED', 'That debt is closed already.', 409)
  const amount = Money.min(await Books.unused(tx, entry), debt.leftAmount)
  if (amount === 0n) throw new BursarError('ENTRY_USED', 'All of that entry is counted against other debts.', 409)
  const summary = await Repayments.repay(tx, debt, amount, transferIn(entry))
  await stopSettling(core, tx, [debt])
  return { summary, debts: [debt] }
}

/** Remembers that an entry does not repay a debt, so that it is not suggested for it again. */
export async function decline(tx: Tx, id: string, entryId: string): Promise<Changed> {
  const [debt, entry] = [await Debts.get(tx, id), await Entries.get(tx, entryId)]
  const { key, ...way } = transferIn(entry)
  const row = { ...way, id: Repayments.idOf(id, { ...way, key }), owner: tx.owner, debt: id, amount: 0n }
  if ((await Debts.repaymentsFrom(tx, entry.id)).some((one) => one.id === row.id && Debts.isLive(one)))
    throw new BursarError('REPAID', 'That entry is counted against this debt. Undo that repayment instead.', 409)
  await Debts.putRepayment(tx, { ...row, state: 'undone', createdAt: tx.now })
  const summary = `Kept ${Entries.describe(entry)} apart from the debt with ${debt.name}`
  await Debts.journal(tx, 'declined', await Debts.update(tx, id), summary)
  return { summary, debts: [debt] }
}
