import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'

// How long a sum takes to save, and what rate a date needs.

export const DAYS_IN = { day: 1, week: 7, month: 30.5 }

/** Says when a goal will be reached at the pace at which money has been set aside for it. */
export function describePace(left: bigint, pace: bigint | undefined, today: string): string {
  const head = `${Money.usdc(left)} to go.`
  if (!pace) return `${head} Once you have set money aside over a week or more, I can tell when you’ll get there.`
  const weeks = Number((left + pace - 1n) / pace)
  const when =
    weeks > 520
      ? 'more than ten years'
      : `about ${counted(weeks, 'week')}, until ${Dates.format(Calendar.addDays(today, 7 * weeks))}`
  return `${head} At your pace so far, ${Money.display(pace)} a week, that takes ${when}.`
}

/** What the owner asked about: a date or a rate to try, or the period (`per`) for which they want the rate. */
type Plan = {
  date?: string | undefined
  weekly?: string | undefined
  monthly?: string | undefined
  per?: keyof typeof DAYS_IN | undefined
}

/** An equal part of a sum, rounded up to a cent. */
export function part(sum: bigint, parts: number): bigint {
  const step = BigInt(Math.max(1, parts)) * Money.CENT
  return ((sum + step - 1n) / step) * Money.CENT
}

/** Says how long what is left takes at a rate, and what rate a date needs. */
export function describePlan(left: bigint, { date, weekly, monthly, per }: Plan, today: string): string | undefined {
  const days = date ? Calendar.daysBetween(today, date) : 0
  const periods = { day: days, week: Math.ceil(days / 7), month: Math.round(days / DAYS_IN.month) }
  const others = (['day', 'month'] as const)
    .filter((unit) => unit === per || (unit === 'month' && periods.month > 0))
    .map((unit) => `${Money.display(part(left, periods[unit]))} a ${unit}`)
  const needed =
    date && days > 0
      ? `To get there by ${Dates.format(date)}, set aside ${Money.usdc(part(left, periods.week))} a week.${others[0] ? ` That is about ${others.join(', or ')}.` : ''}`
      : undefined
  const rate = weekly ?? monthly
  if (rate) {
    const [unit, each] = [weekly ? 'week' : 'month', Money.from(rate)] as const
    const count = Number((left + each - 1n) / each)
    const takes = `At ${Money.usdc(each)} a ${unit}, the rest takes ${counted(count, unit)}`
    if (!date || !needed) return `${takes}.`
    return count <= periods[unit]
      ? `${takes}, in time for ${Dates.format(date)}.`
      : `${takes}, which is too slow. ${needed}`
  }
  if (needed || !per) return needed
  const options = [3, 6, 12].map(
    (months) =>
      `${Money.display(part(left, Math.round((months * DAYS_IN.month) / DAYS_IN[per])))} a ${per} over ${months} months`,
  )
  return `It has no date ahead, so that depends: ${list(options)}. By when do you want it?`
}
