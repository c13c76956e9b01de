import type { Direction } from '../../../shared/api/debts.ts'
import * as Money from '../../../shared/money.ts'
import type { DebtRow, RepaymentRow } from '../../db/tables/debts.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Duplicates from '../ledger/duplicates.ts'
import * as Entries from '../ledger/entries.ts'
import type { Watcher } from '../watcher.ts'
import * as Debts from './debts.ts'

// What debts mean for the ledger. Each sum is income or spending once: an invoice when it is paid, the owner's share
// of a split when it is recorded, and a loan never, unless it is forgiven.

export const ENTRY_TYPES = { in: 'income', out: 'expense' } as const
export const OPPOSITE = { in: 'out', out: 'in' } as const

/** How many days apart two records of the same money may be. */
export const MAX_DAYS_APART = 3

/** How the id begins of an entry that a debt made. */
const OWN_ENTRY = 'debt-'

export function directionOf({ type }: Pick<EntryRow, 'type'>): Direction {
  return type === 'income' ? 'in' : 'out'
}

type Use = Pick<DebtRow, 'kind' | 'amount'>

/** The parts of an entry that made a debt or repaid one, with those of a typed entry that was merged into it. */
async function usesOf(at: Scope, { id, twin }: EntryRow): Promise<Use[]> {
  const other = twin ? await Entries.find(at, twin) : undefined
  const merged = other && mergedInto(other) === id ? await ownUsesOf(at, other.id) : []
  return [...(await ownUsesOf(at, id)), ...merged]
}

function mergedInto({ origin, state, twin }: EntryRow): string | null {
  return origin === 'typed' && state === 'deleted' ? twin : null
}

async function ownUsesOf(at: Scope, entry: string): Promise<Use[]> {
  const uses: Use[] = (await Debts.having(at, { source: entry })).filter(({ state }) => state !== 'deleted')
  for (const { debt, how, amount } of (await Debts.repaymentsFrom(at, entry)).filter(Debts.isLive))
    if (how === 'transfer') for (const { kind } of await Debts.having(at, { id: debt })) uses.push({ kind, amount })
  return uses
}

/** The part of an entry that no debt has used. */
export async function unused(at: Scope, entry: EntryRow): Promise<bigint> {
  return Money.left(entry.amount, Money.sum((await usesOf(at, entry)).map((use) => use.amount)))
}

/** Works out again which part of an entry is neither income nor spending. */
export async function recount(tx: Tx, id: string | null): Promise<void> {
  const entry = id && (await Entries.find(tx, id))
  if (!entry) return
  const excluded = (await usesOf(tx, entry)).filter(({ kind }) => kind !== 'invoice')
  const excludedAmount = Money.sum(excluded.map(({ amount }) => amount))
  if (excludedAmount !== entry.excludedAmount) await Entries.replace(tx, entry, { excludedAmount })
  await recount(tx, mergedInto(entry))
}

/** What was lent or repaid stays out of the totals when its entry is merged with the chain's, or that is undone. */
export const merges: Watcher = {
  on: ['ledger.merged', 'ledger.undone'],
  run: (_, tx, { subject }) => recount(tx, subject),
}

type Typed = { direction: Direction; amount: bigint; note: string; date: string }

/** Makes the ledger hold this entry under a key, or none. */
export async function keepEntry(tx: Tx, key: string, wanted: Typed | undefined): Promise<void> {
  const id = OWN_ENTRY + key
  const old = await Entries.find(tx, id)
  if (!wanted) {
    if (old?.state !== 'live') return
    await Entries.replace(tx, old, { state: 'deleted' })
    return void (await Entries.journal(tx, 'deleted', old, `Deleted ${Entries.describe(old)}`))
  }
  const { direction, amount, note, date } = wanted
  const type = ENTRY_TYPES[direction]
  const typed = { origin: 'typed', party: null, txHash: null, state: 'live', twin: null } as const
  const [entry] = (
    old
      ? [await Entries.replace(tx, old, { amount, state: 'live' })]
      : await Entries.insert(tx, [{ id, type, amount, note, date, ...typed }])
  ) as [EntryRow]
  if (!old) await Duplicates.match(tx, entry)
  await Entries.journal(tx, 'added', entry, `Recorded ${Entries.describe(entry)}`)
}

/** The entry that a repayment needs, where no money moved that the ledger could see. */
function entryFor({ direction, kind, name, memo }: DebtRow, { how, amount, date }: RepaymentRow): Typed | undefined {
  const note = memo ? `${name}: ${memo}` : name
  if (kind === 'invoice') return how === 'forgiven' ? undefined : { direction, amount, note, date }
  return how === 'forgiven' ? { direction: OPPOSITE[direction], amount, note: `${note} (forgiven)`, date } : undefined
}

/** Brings the ledger in step with a repayment that was made or taken back. */
export async function follow(tx: Tx, debt: DebtRow, repayment: RepaymentRow): Promise<void> {
  const isLive = Debts.isLive(repayment)
  if (repayment.how !== 'transfer') return keepEntry(tx, repayment.id, isLive ? entryFor(debt, repayment) : undefined)
  await recount(tx, repayment.entry)
  // An arrival has no note of its own, so it borrows the debt's.
  const entry = await Entries.find(tx, repayment.entry ?? '')
  if (entry?.type === 'income' && entry.origin !== 'typed' && entry.note === (isLive ? '' : debt.memo))
    await Entries.replace(tx, entry, { note: isLive ? debt.memo : '' })
}

/** Whether a debt has used any of an entry, or made it: the owner's share of a split, or an invoice paid in cash. */
export async function isSpokenFor(at: Scope, entry: EntryRow): Promise<boolean> {
  return entry.id.startsWith(OWN_ENTRY) || (await usesOf(at, entry)).length > 0
}
