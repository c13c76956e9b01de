import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import type { DebtRow, RepaymentRow } from '../../../../db/tables/debts.ts'
import type { EntryRow } from '../../../../db/tables/memory.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import { MAX_DAYS_APART, OPPOSITE } from '../../../debts/books.ts'
import * as Debts from '../../../debts/debts.ts'
import { findParty, keyOf, openWith, withParties } from '../../../debts/parties.ts'
import { suggest } from '../../../debts/suggestions.ts'
import type { Turn } from '../../definition.ts'
import { draftedDebts, meant, noSuchDebt, type Which } from './outcome.ts'
import { partOf } from './sums.ts'

// Which debts a repayment is for, and how much of them it covers.

export type Repaid = Which & {
  amount?: string | undefined
  part?: string | undefined
  cash?: true | undefined
  /** Set where the two are said to be even now. */
  net?: true | undefined
  memo?: string | undefined
  date?: string | undefined
}

/** What "Sam paid me back" comes to. */
type Reading = {
  debts: DebtRow[]
  /** Money in the ledger that is likely to be this very repayment. */
  likely?: { debt: DebtRow; entry: EntryRow } | undefined
  /** A repayment of the last few days, which the owner may be speaking of. */
  recent?: RepaymentRow | undefined
}

async function recentRepayment(at: Scope, debts: DebtRow[], said: Repaid): Promise<RepaymentRow | undefined> {
  const party = debts[0] ?? (said.who ? await findParty(at, said.who) : undefined)
  const direction = debts[0]?.direction ?? said.direction
  const closed = (await withParties(at, await Debts.lastClosed(at))).filter(
    (debt) => party && keyOf(debt) === keyOf(party) && debt.direction === (direction ?? debt.direction),
  )
  const since = Calendar.addDays(await localDate(at), -MAX_DAYS_APART)
  return (await Debts.repaymentsOf(at, [...debts, ...closed])).findLast(
    (one) => Debts.isLive(one) && one.how !== 'forgiven' && one.date >= since,
  )
}

export async function readRepaid(turn: Turn, at: Scope, said: Repaid): Promise<Reading> {
  const debts = await meant(turn, at, said)
  const recent = await recentRepayment(at, debts, said)
  const likely = (await suggest(at, debts)).find(
    ({ debt, entry }) =>
      !(said.cash && entry.party) && entry.amount === (said.amount ? Money.from(said.amount) : debt.leftAmount),
  )
  if (debts[0]) return { debts, likely, recent }
  // Money that comes back on a loan is no income, though that loan is still a draft.
  const isDrafted = said.who && (await draftedDebts(at, said.who))[0]
  if (said.amount && (said.direction || said.who) && !said.number && !isDrafted) return { debts, likely, recent }
  throw recent
    ? new BursarError('DEBT_CLOSED', `${counted(recent)} Nothing more is owed.`, 409)
    : await noSuchDebt(at, said)
}

/** All the debts of two who owe each other, if this repayment leaves them even. Otherwise none. */
export async function evenedOut(at: Scope, debts: DebtRow[], amount: string | undefined): Promise<DebtRow[]> {
  const [first] = debts
  if (!first || !amount) return []
  const all = await openWith(at, first)
  const against = Debts.totalLeft(all, OPPOSITE[first.direction])
  return against > 0n && Debts.totalLeft(all, first.direction) - Money.from(amount) === against ? all : []
}

export function counted({ amount, date }: RepaymentRow): string {
  return `I have counted a repayment of ${Money.usdc(amount)} on ${Dates.format(date)} already.`
}

export function amountOf(debts: DebtRow[], amount: string | undefined): string {
  return Money.usdc(amount ?? Money.sum(debts.map(({ leftAmount }) => leftAmount)))
}

export function leaves(debts: DebtRow[], amount: string | undefined): string {
  const left = amount ? Money.sum(debts.map(({ leftAmount }) => leftAmount)) - Money.from(amount) : 0n
  return left > 0n ? ` That leaves ${Money.usdc(left)}.` : ''
}

/** The words that count an amount against a debt. */
export function sayRepaid({ direction, name, leftAmount }: DebtRow, amount: bigint): string {
  const part = amount === leftAmount ? '' : ` ${Money.format(amount)}`
  return direction === 'in' ? `${name} paid me back${part}` : `I paid ${name} back${part}`
}

export function whose({ direction, name }: DebtRow): string {
  return direction === 'in' ? `that ${name} owes you` : `that you owe ${name}`
}

/** Between two who owe each other, "he settled up" is a repayment of the net. */
export async function netted(at: Scope, said: Repaid): Promise<Repaid | undefined> {
  const open = said.net && said.who && !said.amount ? await openWith(at, await findParty(at, said.who)) : []
  const [owed, owing] = [Debts.totalLeft(open, 'in'), Debts.totalLeft(open, 'out')]
  if (owed === 0n || owing === 0n || owed === owing) return undefined
  const [direction, amount] = owed > owing ? (['in', owed - owing] as const) : (['out', owing - owed] as const)
  return { ...said, direction, amount: Money.format(amount) }
}

/** "Half" is half of what is open. */
export async function workedOut(turn: Turn, at: Scope, said: Repaid): Promise<Repaid> {
  if (!said.part) return (await netted(at, said)) ?? said
  const left = Money.sum((await meant(turn, at, said)).map(({ leftAmount }) => leftAmount))
  const whole = said.amount ? Money.from(said.amount) : left
  // In "half of it, 20", the figure is the half itself.
  return whole > 0n && whole === left ? { ...said, amount: Money.format(partOf(left, said.part)) } : said
}
