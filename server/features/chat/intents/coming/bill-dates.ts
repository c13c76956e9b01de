import { Temporal } from 'temporal-polyfill'
import type { When } from '../../../../../shared/api/when.ts'

// Works a bill's dates out from what was said and what it had.

/** New dates keep what they leave out: "Netflix is 13 a month" keeps its day, and "move it to the 5th" its rhythm. */
export function revised(old: When | undefined, said: When | undefined, isDated: boolean): When | undefined {
  if (!old?.every || !said) return said ?? old
  if (!said.every) return { ...old, date: said.date, day: undefined }
  return !isDated && said.every === old.every && said.interval === old.interval
    ? { ...said, date: old.date, day: old.day }
    : said
}

/** A new bill's dates, with the rhythm that it likely has, and in the month that was named before its day. */
export function completed(
  said: When | undefined,
  every: When['every'],
  month: string | undefined,
  today: string,
): When | undefined {
  if (!said) return every && { date: today, every }
  const isEarly = month && month.slice(0, 7) > said.date.slice(0, 7)
  const date = isEarly
    ? Temporal.PlainDate.from(month)
        .with({ day: Number(said.date.slice(8)) })
        .toString()
    : said.date
  return { ...said, date, every: said.every ?? every }
}

/** A rhythm that begins one step after a single date keeps that date: "it is every quarter, the next one on April 15". */
export function fromFirst(single: When | undefined, said: When): When {
  const { date, every, interval = 1 } = said
  if (!single || single.every || !every) return said
  const next = Temporal.PlainDate.from(single.date).add({ [`${every}s`]: interval })
  return next.equals(date) ? { ...said, date: single.date } : said
}

/** Whether a month only says when a monthly bill's price changes, so that the dates before it are still due. */
export function isOnlyRepriced(old: When | undefined, said: When | undefined, month: string | undefined): boolean {
  if (!month || old?.every !== 'month') return false
  return !said || (said.date > old.date && said.date.slice(8) === old.date.slice(8))
}
