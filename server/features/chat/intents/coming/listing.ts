import type { Bill } from '../../../../../shared/api/forecast.ts'
import { FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import type { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import { describeDue } from '../../../../../shared/kinds/bill.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import * as Bills from '../../../forecast/bills.ts'
import { forecast } from '../../../forecast/forecast.ts'
import { dayOf } from '../../../forecast/project.ts'
import type { Span } from '../../../intent/grammar/dates.ts'
import { stems } from '../../../intent/remembered.ts'
import type { Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { todayOf } from '../past/answer.ts'
import { isLeftOut } from './without.ts'

const MAX_LISTED = 20

type Narrowing = { which?: string | undefined; without?: string | undefined; span?: Span | undefined }

/** The lines of an answer, and the sums that they hold for bills and for debts. */
type Dues = { lines: string[]; bills: bigint[]; debts: bigint[] }

/** These ask about all the bills, and name none. */
const ANY_BILL =
  /^(?:bill|sub|subscription|renewal|total|cost|expensive|(?:bigg|larg|cheap|small|prici|dear|high|low)est)$/

const ALL_BILLS = /\b(?:bills|subs|subscriptions|renewals)\b/i

function isAbout(name: string, which = ''): boolean {
  return stems(which).every((word) => ANY_BILL.test(word) || stems(name).includes(word))
}

/** The bills whose names hold all of these words, as open drafts would leave them. */
export async function billsAbout(at: Scope, which?: string): Promise<(Bill & { isDraft?: true })[]> {
  const today = await localDate(at)
  const drafted = (await Drafts.remembering(at, ['bill'])).map(({ subject, value }) => {
    const bill = value as Value<'bill'>
    return { subject, ...bill, next: Bills.datesOf(bill, today).next().value, isDraft: true as const }
  })
  const bySubject = new Map([...(await Bills.list(at, today)), ...drafted].map((bill) => [bill.subject, bill]))
  return [...bySubject.values()]
    .filter(({ name }) => isAbout(name, which))
    .sort((a, b) => (a.next ?? '9999').localeCompare(b.next ?? '9999'))
}

const IN_A_YEAR = { day: 365n, week: 52n, month: 12n, year: 1n }

/** What the repeating ones among some bills and schedules come to, and which of them cost most and least. */
export function describeCost(costs: { name?: string | null | undefined; amount: string; when: When }[]): string[] {
  const yearly = costs
    .flatMap(({ name, amount, when: { every, interval = 1 } }) =>
      every ? { name, cost: (Money.from(amount) * IN_A_YEAR[every]) / BigInt(interval) } : [],
    )
    .sort((a, b) => Number(b.cost - a.cost))
  const sum = Money.sum(yearly.map(({ cost }) => cost))
  const [year, month] = [1n, 12n].map((parts) => Money.usdc(Money.toCents(sum / parts)))
  const [most, least] = [yearly[0], yearly.at(-1)].map((one) => {
    const names = yearly.filter(({ cost }) => cost === one?.cost).map(({ name }) => name ?? 'a schedule')
    return `${list(names.slice(0, MAX_LISTED))}, at ${Money.display(Money.toCents(one?.cost ?? 0n))} a year`
  })
  const ranking = most === least ? '' : ` Most expensive: ${most}. Cheapest: ${least}.`
  const ends = costs.some(({ when }) => when.every && (when.until ?? when.times))
    ? ' That holds only until one of them ends.'
    : ''
  return yearly[0] ? [`What repeats comes to about ${month} a month, or ${year} a year.${ends}${ranking}`] : []
}

function bulleted(head: string, lines: string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`…and ${lines.length - MAX_LISTED} more, under Money.`] : []
  return lines[0] ? [head, ...lines.slice(0, MAX_LISTED).map((line) => `• ${line}`), ...more] : []
}

const PAYDAY =
  /\b(?:when\S* (?:\w+ ){0,2}|(?:how (?:long|far|many \w+)|days) (?:\w+ ){0,3})(?:pay ?day|my (?:next )?(?:pay(?:check|cheque)?|salary|stipend)|i (?:next )?get paid)\b/i

/** The money that the owner expects on a known day, for a question about when they are paid. */
async function describePaydays(turn: Turn): Promise<string[]> {
  const { expected } = await forecast(turn.at, MAX_FORECAST_DAYS)
  const drafted = (await Drafts.remembering(turn.at, ['lead'])).map(({ value }) => {
    const { name, amount, deadline } = value as Value<'lead'>
    return { name: `${name} (still a draft)`, amount, date: deadline }
  })
  const lines = [...expected.items, ...drafted].flatMap(({ name, amount, date }) => {
    if (!amount || !date) return []
    const days = Calendar.daysBetween(todayOf(turn), date)
    return `${name}: ${Money.usdc(amount)} on ${Dates.format(date)}${days > 0 ? `, in ${counted(days, 'day')}` : ''}.`
  })
  return lines[0]
    ? bulleted('You expect:', lines)
    : ['I know of no payday. Tell me the next one, as in “my salary is 2,400 on the 25th”.']
}

/** The lines for what falls due that no schedule pays: bills, and debts that the owner owes. */
export async function describeOtherDues(turn: Turn, { which, without, span }: Narrowing): Promise<Dues> {
  if (turn.memoryOff) return { lines: [], bills: [], debts: [] }
  if (PAYDAY.test(turn.text)) return { lines: await describePaydays(turn), bills: [], debts: [] }
  // In a question about bills as such, words that name none of them are no name.
  if (which && ALL_BILLS.test(turn.text) && !(await billsAbout(turn.at, which))[0]) {
    const dues = await describeOtherDues(turn, { span })
    const cost = span ? [] : describeCost((await billsAbout(turn.at)).filter(({ next }) => next))
    const lead = `I couldn’t narrow them by “${which}”, so these are all of them.`
    return { ...dues, lines: dues.lines[0] ? [lead, ...dues.lines, ...cost] : [] }
  }
  const today = todayOf(turn)
  const dateOf = (time: number): string => Calendar.dateAt(time, turn.timeZone)
  const first = span ? dateOf(span.since) : today
  const asked = span ? Calendar.daysBetween(today, dateOf(span.until - 1)) : FORECAST_DAYS
  const days = Math.min(asked, MAX_FORECAST_DAYS)
  const due = (await forecast(turn.at, days)).due.items.filter(
    (item) =>
      item.kind === 'debt' &&
      dayOf(item, today) >= first &&
      isAbout(item.name, which) &&
      !isLeftOut(item.name, without),
  )
  const all = (await billsAbout(turn.at, which)).filter(({ name }) => !isLeftOut(name, without))
  const last = Calendar.addDays(today, days)
  const billed = all.flatMap((bill) => {
    const dates = []
    for (const date of Bills.datesOf(bill, today)) {
      if (date > last) break
      if (date >= first) dates.push({ ...bill, date })
    }
    return dates
  })
  const bills = all.flatMap(({ subject, name, amount, when, next, isDraft }) => {
    const date = span ? billed.find((one) => one.subject === subject)?.date : next
    const then = date && when.every ? ` Next: ${Dates.format(date)}.` : ''
    return date ? `${name}: ${Money.usdc(amount)} ${describeDue(when)}.${then}${isDraft ? ' Still a draft.' : ''}` : []
  })
  const debts = due.map(
    ({ name, amount, date }) => `${name}: ${Money.usdc(amount)}${date ? `, due ${Dates.format(date)}` : ''}.`,
  )
  const sums = billed.map(({ amount }) => Money.from(amount))
  const sum = sums[1] && !span ? [`That is ${Money.usdc(Money.sum(sums))} in the next ${FORECAST_DAYS} days.`] : []
  const cut = bills[0] && asked > days ? [`I count bills only until ${Dates.format(last)}.`] : []
  return {
    lines: [...bulleted('Bills that you pay elsewhere:', bills), ...sum, ...cut, ...bulleted('You owe:', debts)],
    bills: sums,
    debts: due.map(({ amount }) => Money.from(amount)),
  }
}

/** What some kinds of sums come to over a span, each kind with the words that follow its own total. */
export function describeTotal(kinds: Record<string, bigint[]>, { label }: Span): string {
  const parts = Object.entries(kinds).flatMap(([words, sums]) =>
    Money.sum(sums) > 0n ? `${Money.display(Money.sum(sums))} ${words}` : [],
  )
  const total = Money.usdc(Money.sum(Object.values(kinds).flat()))
  return `That is ${total} in all ${label}${parts[1] ? `: ${list(parts)}` : ''}.`
}
