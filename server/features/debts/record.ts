import type { DebtRequest, Direction, SplitRequest } from '../../../shared/api/debts.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import * as Shares from '../../../shared/shares.ts'
import { DAY } from '../../../shared/time.ts'
import { list } from '../../../shared/words.ts'
import type { DebtRow } from '../../db/tables/debts.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import { mentioning } from '../ledger/categories.ts'
import * as Entries from '../ledger/entries.ts'
import * as Books from './books.ts'
import * as Debts from './debts.ts'
import { openDebts } from './open.ts'
import { findParty, keyOf, type Party, withParties } from './parties.ts'
import { unrecorded } from './paying.ts'

/** What a change did, in words, and the debts that it was about. */
export type Changed = { summary: string; debts: DebtRow[] }

type Terms = Pick<DebtRow, 'direction' | 'kind' | 'name' | 'address' | 'amount' | 'memo' | 'date' | 'due'>

type Source = Pick<EntryRow, 'id' | 'type' | 'amount' | 'note' | 'date'>

/** What recording would do: the debts, the owner's own share of a bill, and the entry that holds the money already. */
export type Plan = { terms: Terms[]; share?: bigint; source?: Source | undefined }

/** In days. */
export const MAX_BILL_AGE = 60

type Circumstances = Pick<Terms, 'memo' | 'date' | 'due'>

async function circumstances(at: Scope, request: DebtRequest | SplitRequest): Promise<Circumstances> {
  const today = await localDate(at)
  const { memo = '', date = today, due = null } = request
  if (date > today)
    throw new BursarError('INVALID_DATE', `${Dates.format(date)} has not come yet. Give it as the due date.`)
  return { memo, date, due }
}

/** The latest entry of this amount near a date that no debt has used, and that `fits`. */
async function findSource(
  at: Scope,
  { direction, amount, date }: { direction: Direction; amount: bigint; date: string },
  fits: (entry: EntryRow) => boolean,
  days = Books.MAX_DAYS_APART,
): Promise<EntryRow | undefined> {
  const near = await at.sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, state: 'live', type: Books.ENTRY_TYPES[direction], amount }))
    .where((eb) => eb.between('date', Calendar.addDays(date, -days), date))
    .orderBy('seq', 'desc')
    .limit(100)
    .execute()
  for (const entry of near) if (fits(entry) && !(await Books.isSpokenFor(at, entry))) return entry
  return undefined
}

async function planDebt(at: Scope, request: DebtRequest): Promise<Plan> {
  const { direction, kind = 'invoice' } = request
  const party = await findParty(at, request.name)
  const terms = { direction, kind, ...party, amount: Money.from(request.amount), ...(await circumstances(at, request)) }
  if (kind === 'invoice') return { terms: [terms] }
  const names = mentioning(party.name)
  const source = await findSource(at, { ...terms, direction: Books.OPPOSITE[direction] }, (entry) =>
    entry.party ? entry.party === party.address : names(entry.note),
  )
  return { terms: [terms], source }
}

/** A split in which some of the others owe a set amount, by name. Everyone else shares what is left. */
export type UnevenSplit = SplitRequest & { fixed?: Record<string, string> | undefined }

function sharesOf(request: UnevenSplit, names: string[]): Shares.Shares {
  const total = Money.from(request.total)
  const own = request.share === undefined ? undefined : Money.from(request.share)
  const fixed = new Map(Object.entries(request.fixed ?? {}).map(([name, one]) => [Name.key(name), Money.from(one)]))
  const set = names.map((name) => fixed.get(Name.key(name)))
  const rest = total - Money.sum(set.filter((one) => one !== undefined))
  const sharers = set.filter((one) => one === undefined).length
  if (rest < 0n || (sharers === 0 && (own ?? rest) !== rest))
    throw new Money.InvalidAmountError(`Those shares don’t add up to the whole ${Money.usdc(total)}.`)
  const even = sharers > 0 ? Shares.split(rest, { others: sharers, own }) : { own: rest, others: [] }
  return { own: even.own, others: set.map((one) => one ?? even.others.shift() ?? 0n) }
}

async function planSplit(at: Scope, request: UnevenSplit): Promise<Plan> {
  const others = new Map<string, Party>()
  for (const name of request.with) {
    const party = await findParty(at, name)
    if (others.has(keyOf(party))) throw new BursarError('INVALID_REQUEST', `${party.name} is in this split twice.`)
    others.set(keyOf(party), party)
  }
  const payer = request.paidBy === undefined ? undefined : await findParty(at, request.paidBy)
  if (payer) others.set(keyOf(payer), payer)
  const total = Money.from(request.total)
  const shares = sharesOf(
    request,
    [...others.values()].map(({ name }) => name),
  )
  const common = { kind: 'split', ...(await circumstances(at, request)) } as const
  const terms: Terms[] = payer
    ? [{ ...common, ...payer, direction: 'out', amount: shares.own }]
    : [...others.values()].map((party, index) => ({
        ...common,
        ...party,
        direction: 'in',
        amount: shares.others[index] ?? 0n,
      }))
  const nil = terms.find(({ amount }) => amount === 0n)
  if (nil) throw new Money.InvalidAmountError(`Split like that, nothing is owed between you and ${nil.name}.`)
  if (payer) return { terms, share: shares.own }
  const bill = { direction: 'out', amount: total, date: common.date } as const
  const source = (await findSource(at, bill, mayBeFor(common.memo))) ?? (await justPaid(at, bill, common.memo))
  return { terms, share: shares.own, source }
}

/** A bill whose payment the ledger has yet to enter. Its entry will have the payment's id. */
async function justPaid(
  at: Scope,
  { amount, date }: Pick<Terms, 'amount' | 'date'>,
  memo: string | undefined,
): Promise<Source | undefined> {
  const owed = (await withParties(at, await openDebts(at))).filter(({ direction }) => direction === 'out')
  for (const { id, countedAt, ...paid } of await unrecorded(at, at.now - DAY)) {
    // It may repay a debt, which would stay open if a split used it first.
    if (owed.some(({ address }) => address === paid.to)) continue
    const source = {
      id,
      type: 'expense',
      amount,
      note: paid.memo ?? '',
      date: await localDate(at, countedAt ?? at.now),
    } as const
    const isUsed =
      (await Debts.having(at, { source: id })).some(({ state }) => state !== 'deleted') ||
      (await Debts.having(at, { payment: id }))[0]
    if (paid.amount === amount && source.date <= date && mayBeFor(memo)(source) && !isUsed) return source
  }
  return undefined
}

function mayBeFor(memo: string | undefined): (entry: Source) => boolean {
  return ({ note }) => !note || !memo || mentioning(memo)(note) || mentioning(note)(memo)
}

/** An expense that may be the bill of an undated split, and that is too old to be taken for it unasked. */
export async function olderBill(at: Scope, request: SplitRequest): Promise<EntryRow | undefined> {
  if (request.paidBy || request.date) return undefined
  const bill = { direction: 'out', amount: Money.from(request.total), date: await localDate(at) } as const
  const recent = (await findSource(at, bill, mayBeFor(request.memo))) ?? (await justPaid(at, bill, request.memo))
  return recent ? undefined : findSource(at, bill, mayBeFor(request.memo), MAX_BILL_AGE)
}

export function plan(at: Scope, request: DebtRequest | SplitRequest): Promise<Plan> {
  return 'total' in request ? planSplit(at, request) : planDebt(at, request)
}

/** A plan in words, as whole sentences less the last full stop. */
export function describe({ terms, share, source }: Plan): string {
  const [first] = terms as [Terms]
  const owed = terms.length > 1 ? describeSeveral(terms) : Debts.describe(first)
  const entry = source && `your ledger’s ${Entries.describe(source)}`
  if (share === undefined)
    return entry ? `${owed}. That is ${entry}, which as a loan is neither income nor spending` : owed
  return `${owed}. Your share${entry ? ` of ${entry}` : ''}, ${Money.usdc(share)}, counts as spending`
}

function describeSeveral(terms: Terms[]): string {
  const [{ memo, due }] = terms as [Terms]
  const each = list(terms.map(({ name, amount }) => `${name} owes you ${Money.usdc(amount)}`))
  return `${each}${memo && ` for ${memo}`}${due ? `, due ${Dates.format(due)}` : ''}`
}

/** The debts that were recorded under a key. */
export function recorded(at: Scope, key: string): Promise<DebtRow[]> {
  return Debts.having(at, { batch: Debts.idFrom(key) })
}

/** Records a debt or a split. A retry with the same `key` records nothing more. */
export async function record(tx: Tx, key: string, request: DebtRequest | SplitRequest): Promise<Changed> {
  const batch = Debts.idFrom(key)
  const idAt = (position: number): string => Debts.idFrom(key, request, position)
  const earlier = await recorded(tx, key)
  if (earlier.some(({ id }, position) => id !== idAt(position)))
    throw new BursarError('IDEMPOTENCY_CONFLICT', 'This Idempotency-Key was already used for another debt.', 409)
  if (earlier.length > 0) return { summary: earlier.map(Debts.describe).join('. '), debts: earlier }

  const planned = await plan(tx, request)
  const { share, source } = planned
  await Debts.assertRoom(tx, planned.terms.length)
  const debts = []
  for (const [position, terms] of planned.terms.entries()) {
    const debt = await Debts.insert(tx, {
      ...terms,
      id: idAt(position),
      leftAmount: terms.amount,
      number: terms.kind === 'invoice' && terms.direction === 'in' ? await Debts.next(tx, 'number') : null,
      batch,
      source: source?.id ?? null,
      payment: null,
      state: 'open',
      createdAt: tx.now,
      updatedAt: tx.now,
    })
    await Debts.journal(tx, 'added', debt, Debts.describe(debt))
    debts.push(debt)
  }
  const [{ memo, date }] = planned.terms as [Terms]
  if (source) await Books.recount(tx, source.id)
  else if (share) await Books.keepEntry(tx, batch, { direction: 'out', amount: share, note: memo || 'my share', date })
  return { summary: describe(planned), debts }
}
