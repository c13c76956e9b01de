import * as Calendar from '../../../shared/calendar.ts'
import type { Span } from './query.ts'

/**
 * A span without its days that are still to come. Where that would leave what reads as a shorter one, it stays whole:
 * "this month" on the 1st is not "today", and "this year" in January is not "this month".
 */
export function upToToday({ first, last }: Span, today: string): Span {
  const isYear = first === Calendar.monthUpTo(today).first && last >= Calendar.addMonths(first, 1)
  return last <= today || first === today || isYear ? { first, last } : { first, last: today }
}

/** This day, week, month or year. */
export function present(today: string, unit: string): Span {
  if (unit === 'day') return { first: today, last: today }
  if (unit === 'year')
    return upToToday({ first: `${today.slice(0, 4)}-01-01`, last: `${today.slice(0, 4)}-12-31` }, today)
  const { first } = unit === 'week' ? Calendar.weekUpTo(today) : Calendar.monthUpTo(today)
  const after = unit === 'week' ? Calendar.addDays(first, 7) : Calendar.addMonths(first, 1)
  return upToToday({ first, last: Calendar.addDays(after, -1) }, today)
}
