import type { Bill } from '../../../../../shared/api/forecast.ts'
import { FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import type { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import { describeDue } from '../../../../../shared/kinds/bill.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import * as Bills from '../../../forecast/bills.ts'
import { forecast } from '../../../forecast/forecast.ts'
import { dayOf, total } from '../../../forecast/project.ts'
import { stems } from '../../../intent/remembered.ts'
import type { Turn } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'

const MAX_LISTED = 20

type Narrowing = { which?: string | undefined; span?: { since: number; until: number } | undefined }

function isAbout(name: string, which = ''): boolean {
  return stems(which).every((word) => /^(?:bill|sub|subscription)$/.test(word) || stems(name).includes(word))
}

/** The bills whose names hold all of these words. */
export async function billsAbout(at: Scope, which?: string): Promise<Bill[]> {
  return (await Bills.list(at, await localDate(at))).filter(({ name }) => isAbout(name, which))
}

const IN_A_YEAR = { day: 365n, week: 52n, month: 12n, year: 1n }

/** What the repeating ones among some bills and schedules come to. */
export function describeCost(costs: { amount: string; when: When }[]): string[] {
  const yearly = costs.flatMap(({ amount, when: { every, interval = 1 } }) =>
    every ? (Money.from(amount) * IN_A_YEAR[every]) / BigInt(interval) : [],
  )
  const [year, month] = [1n, 12n].map((parts) => Money.usdc(Money.toCents(Money.sum(yearly) / parts)))
  return yearly[0] ? [`What repeats comes to about ${month} a month, or ${year} a year.`] : []
}

function bulleted(head: string, lines: string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`…and ${lines.length - MAX_LISTED} more, under Money.`] : []
  return lines[0] ? [head, ...lines.slice(0, MAX_LISTED).map((line) => `• ${line}`), ...more] : []
}

/** The lines for what falls due that no schedule pays: bills, and debts that the owner owes. */
export async function describeOtherDues(turn: Turn, { which, span }: Narrowing): Promise<string[]> {
  if (turn.memoryOff) return []
  const today = todayOf(turn)
  const dateOf = (time: number): string => Calendar.dateAt(time, turn.timeZone)
  const first = span ? dateOf(span.since) : today
  const days = span ? Math.min(Calendar.daysBetween(today, dateOf(span.until - 1)), MAX_FORECAST_DAYS) : FORECAST_DAYS
  const due = (await forecast(turn.at, days)).due.items.filter(
    (item) => dayOf(item, today) >= first && isAbout(item.name, which),
  )
  const billed = due.filter(({ kind }) => kind === 'bill')
  const bills = (await billsAbout(turn.at, which)).flatMap(({ subject, name, amount, when, next }) => {
    const date = span ? billed.find(({ id }) => id === subject)?.date : next
    return date
      ? `${name}: ${Money.usdc(amount)} ${describeDue(when)}.${when.every ? ` Next: ${Dates.format(date)}.` : ''}`
      : []
  })
  const debts = due
    .filter(({ kind }) => kind === 'debt')
    .map(({ name, amount, date }) => `${name}: ${Money.usdc(amount)}${date ? `, due ${Dates.format(date)}` : ''}.`)
  const sum = billed[1]
    ? [`That is ${Money.usdc(total(billed))} in ${span ? 'all' : `the next ${FORECAST_DAYS} days`}.`]
    : []
  return [...bulleted('Bills that you pay elsewhere:', bills), ...sum, ...bulleted('You owe:', debts)]
}
