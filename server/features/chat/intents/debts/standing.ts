import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { localDate, timeZoneOf } from '../../../../memory/local-time.ts'
import * as Memories from '../../../../memory/memories.ts'
import { totalLeft } from '../../../debts/debts.ts'
import { openDebts } from '../../../debts/open.ts'
import { findParty, withParties } from '../../../debts/parties.ts'
import { paymentFor, unrecorded } from '../../../debts/paying.ts'
import { suggest } from '../../../debts/suggestions.ts'
import type { Span } from '../../../intent/grammar/dates.ts'
import * as Entries from '../../../ledger/entries.ts'
import type { Outcome } from '../../definition.ts'
import { isWithin } from '../coming/stretch.ts'
import { describeLeftOut, isLeftOut } from '../coming/without.ts'
import { OPEN_DEBTS, openUnder, type Which } from './outcome.ts'
import { sayRepaid } from './repayment.ts'
import { describeParts, type Workings } from './workings.ts'

// The answer to a question about who owes what.

const MAX_LINES = 10

function lineFor({ name, amount, leftAmount, memo, due, number }: DebtRow, today: string, numbered?: true): string {
  const part = leftAmount < amount ? ` of ${Money.display(amount)}` : ''
  const when = due ? `, ${due < today ? 'overdue since' : 'due'} ${Dates.format(due)}` : ''
  const late = due && due < today ? ` (${counted(Calendar.daysBetween(due, today), 'day')})` : ''
  return `• ${name}: ${Money.display(leftAmount)}${part} USDC${memo && ` for ${memo}`}${when}${late}${numbered && number ? ` (invoice ${number})` : ''}`
}

/** Where debts go both ways, what is left once they are set off. */
function netOf(debts: DebtRow[], name: string | undefined): string[] {
  const [owed, owing] = [totalLeft(debts, 'in'), totalLeft(debts, 'out')]
  if (owed === 0n || owing === 0n) return []
  if (owed === owing) return ['Net, you are even.']
  const whose = owed < owing ? `you owe${name ? ` ${name}` : ''}` : name ? `${name} owes you` : 'you are owed'
  return [`Net, ${whose} ${Money.usdc(owed < owing ? owing - owed : owed - owing)}.`]
}

export type Asked = Which &
  Workings &
  Partial<Record<'overdue' | 'when' | 'numbered' | 'most', true | undefined>> & {
    span?: Span | undefined
    without?: string | undefined
    condition?: string | undefined
  }

/** Whose debts come to most, where there is more than one person. */
function describeMost(side: DebtRow[]): string[] {
  const sums = new Map<string, bigint>()
  for (const { name, leftAmount } of side) sums.set(name, (sums.get(name) ?? 0n) + leftAmount)
  const [first, second] = [...sums].sort(([, a], [, b]) => Number(b - a))
  return first && second && first[1] > second[1] ? [`The most is ${first[0]}’s, at ${Money.usdc(first[1])}.`] : []
}

/** Debts are lowered only a moment after the payment towards them is confirmed, so that is taken off here. */
async function lessPaid(at: Scope, debts: DebtRow[]): Promise<DebtRow[]> {
  const open = []
  for (const [place, debt] of debts.entries()) {
    const payment = await paymentFor(at, debt)
    const isIts = (one: DebtRow): boolean => one.payment === debt.payment
    const net = totalLeft(debts.filter(isIts), 'out') - totalLeft(debts.filter(isIts), 'in')
    const paid = payment?.status === 'confirmed' ? payment.amount : 0n
    const unspent = Money.left(paid, totalLeft(debts.slice(0, place).filter(isIts), 'out'))
    const leftAmount = paid > 0n && paid >= net ? 0n : Money.left(debt.leftAmount, unspent)
    if (leftAmount > 0n) open.push(paid > 0n ? { ...debt, leftAmount, payment: null } : debt)
  }
  return open
}

export async function standing(at: Scope, asked: Asked): Promise<Outcome> {
  const { who, direction, overdue, when, numbered, span, without, condition } = asked
  const today = await localDate(at)
  const open = who === undefined ? await withParties(at, await openDebts(at)) : await openUnder(at, who)
  const party = who === undefined ? undefined : (open[0] ?? (await findParty(at, who)))
  const all = (await lessPaid(at, open)).filter(({ name, memo }) => !isLeftOut(`${name} ${memo}`, without))
  const timeZone = await timeZoneOf(at)
  const isDue = (due: string | null | undefined): boolean =>
    overdue ? Boolean(due && due < today) : !span || isWithin(due, span, today, timeZone)
  const debts = all.filter(({ due }) => isDue(due))
  const late = overdue ? ' that is overdue' : span ? ` that is due ${span.label}` : ''
  const lines = describeLeftOut(without)
  const paying = new Set<string>()
  for (const way of ['in', 'out'] as const) {
    const side = debts.filter((debt) => debt.direction === way)
    // With one person, what goes the other way is part of the answer.
    if (way !== (direction ?? way) && !(party && side[0])) continue
    // With one person, a side that was not asked about is named only if it has anything.
    if (party && !direction && debts[0] && !side[0]) continue
    const sum = side[0] ? Money.usdc(totalLeft(side, way)) : 'nothing'
    const whose =
      way === 'out' ? `You owe${party ? ` ${party.name}` : ''}` : party ? `${party.name} owes you` : 'You are owed'
    lines.push(
      `${whose} ${sum}${late}${side[0] ? ':' : '.'}`,
      ...side.slice(0, MAX_LINES).map((debt) => lineFor(debt, today, numbered)),
    )
    if (side.length > MAX_LINES) lines.push(`• and ${side.length - MAX_LINES} more`)
    lines.push(...describeParts(totalLeft(side, way), asked), ...(asked.most ? describeMost(side) : []))
  }
  const undated =
    span && !overdue ? all.filter((debt) => !debt.due && debt.direction === (direction ?? debt.direction)) : []
  if (undated[0])
    lines.push('With no due date, and not counted:', ...undated.slice(0, MAX_LINES).map((debt) => lineFor(debt, today)))
  const leads = span && direction === 'in' && !party && !overdue ? await Memories.list(at, ['lead']) : []
  const hoped = Money.sum(leads.map(({ value }) => Money.from((isDue(value.deadline) && value.amount) || '0')))
  if (hoped > 0n) lines.push(`You also expect ${Money.usdc(hoped)} from leads in that time.`)
  if (when && debts[0] && debts.every(({ due }) => !due)) lines.push('No due date is set.')
  if (numbered && debts.some(({ number }) => number)) lines.push('To see or print an invoice, open Debts under Money.')
  if (party || !direction) lines.push(...netOf(debts, party?.name))
  if (party && overdue && !debts[0] && all[0])
    lines.push('Open, and not overdue:', ...all.slice(0, MAX_LINES).map((debt) => lineFor(debt, today)))
  for (const debt of debts) if (await paymentFor(at, debt)) paying.add(debt.name)
  for (const name of paying) lines.push(`A payment that settles up with ${name} is not confirmed yet.`)
  // What was paid a moment ago has not reached the ledger, and so has settled nothing yet.
  const isSettling = ({ id }: { id: string }): boolean => open.some(({ payment }) => payment === id)
  for (const paid of debts[0] ? await unrecorded(at, Math.min(...debts.map(({ createdAt }) => createdAt))) : []) {
    const debt = debts.find(({ direction, address }) => direction === 'out' && address === paid.to)
    if (debt && !isSettling(paid))
      lines.push(`That leaves out the ${Money.usdc(paid.amount)} that you have just paid ${debt.name}.`)
  }
  const [likely] = await suggest(at, debts)
  if (likely) lines.push(`Your ledger has ${Entries.describe(likely.entry)}, which may have repaid some of this.`)
  if (condition && !asked.pace && !asked.parts)
    lines.push(`I couldn’t use “${condition}”, so this is how things stand now.`)
  return {
    reply: lines.join('\n'),
    prompts: debts[0] ? [OPEN_DEBTS] : [],
    suggestions: likely ? [sayRepaid(likely.debt, likely.entry.amount)] : [],
  }
}
