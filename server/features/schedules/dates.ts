import { Temporal } from 'temporal-polyfill'
import * as Calendar from '../../../shared/calendar.ts'
import { MAX_DATES, type Terms } from '../../../shared/kinds/schedule.ts'
import { DAY } from '../../../shared/time.ts'

export const USUAL_TIME = '09:00'
/** One signature reaches no further than this beyond its first date. */
const REACH = 365 * DAY

export type Rule = Pick<Terms, 'when' | 'timeZone'>

/**
 * The due times later than `after`. Each is counted from the first date, so the 31st comes back after a short month.
 * A time that the clocks skip falls that much later, and one that they repeat is due the first time.
 */
export function* dueAfter({ when, timeZone }: Rule, after: number): Generator<number, undefined> {
  const { every, interval = 1, day, until, times = Infinity, time: plainTime = USUAL_TIME } = when
  const first = Temporal.PlainDate.from(when.date)
  const unit = `${every ?? 'day'}s` as const
  const gone = Math.floor(first.until(Calendar.dateAt(after, timeZone), { largestUnit: unit })[unit] / interval)
  for (let index = Math.max(0, gone - 1); index < (every ? times : 1); index++) {
    const stepped = first.add({ [unit]: index * interval })
    const date = day && (every === 'month' || every === 'year') ? stepped.with({ day }) : stepped
    if (until && Temporal.PlainDate.compare(date, until) > 0) return
    const due = date.toZonedDateTime({ timeZone, plainTime }).epochMilliseconds
    if (due > after) yield due
  }
}

/** The next dates, as many as one signature covers. */
export function series(rule: Rule, after: number): number[] {
  const dueTimes: number[] = []
  for (const due of dueAfter(rule, after)) {
    if (dueTimes.length === MAX_DATES || due - (dueTimes[0] ?? due) > REACH - DAY) break
    dueTimes.push(due)
  }
  return dueTimes
}

/** The first date that the signature does not cover, if the schedule goes on. */
export function firstUnsigned(terms: Terms): number | undefined {
  return dueAfter(terms, terms.dueTimes.at(-1) ?? 0).next().value
}
