import { casual } from 'chrono-node/en'
import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import type { Context } from '../context.ts'
import * as Periods from './periods.ts'
import { Question } from './question.ts'

/** From `since` up to but not including `until`. `label` ends a sentence: "last month". */
export const Span = z.strictObject({ since: f.time, until: f.time, label: z.string() })
export type Span = z.infer<typeof Span>

type Clock = Pick<Context, 'now' | 'timeZone'>

/** A day, a time of day or both. `length` is how much of the text they took. */
export type Moment = { length: number; date?: Temporal.PlainDate; time?: string; wholeMonth: boolean }

/** Text without any of these holds no date, and is spared the parser. */
const DATELIKE =
  /day|morrow|tmr|night|noon|morning|evening|week|month|year|hour|min|\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|at \d)|\d(?: ?[ap]\.?m|[:/.-]\d)/i

/** In "Feb 2, 14 bucks" and "Jan 20, 2400", the last figure is neither a year nor a time. */
const SUM_AFTER_A_DATE =
  /(?<=\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?(?:st|nd|rd|th)?),? (?!20[1-9]\d\b|\d\d?(?::| ?[ap]\.?m))\d.*/i

/** Nor is it in "9 March, 18 a year". */
const SUM_AFTER_A_MONTH =
  /(?<=\d(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*), (?!20[1-9]\d\b|\d\d?(?::| ?[ap]\.?m))\d.*/i

/** In "pizza last night 22" and "Tesco on Thursday 17", the figure is no hour. */
const SUM_AFTER_A_DAY =
  /(?<=^(?:on |last )?(?:last night|this (?:morning|afternoon|evening)|\w+day)),? (?!\d\d?(?::|st|nd|rd|th|[/-]| ?[ap]\.?m| (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)))\d.*/i

/** A holiday is a day only after "on", and where it describes no thing, as it does in "on NYE tickets". */
const HOLIDAY =
  /^on (?:(?:christmas|xmas) (?:eve|day)|new year['’]?s? (?:eve|day)|nye)(?=$|[,.;!?]| (?:for|at|on|and|with|i|we)\b)/i

export function local({ now, timeZone = 'UTC' }: Clock): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(timeZone)
}

/** The moment with which a text begins. "Friday" is the next one when looking ahead, and otherwise the last. */
export function leading(text: string, clock: Clock, looking: 'ahead' | 'back'): Moment | undefined {
  const [holiday] = (looking === 'back' && HOLIDAY.exec(text)) || []
  if (holiday) {
    const words = holiday.slice('on '.length).toLowerCase().replace(/['’]/, '')
    const date = Periods.leading(words, () => local(clock).toPlainDate())?.period().first
    return { length: holiday.length, date, wholeMonth: false }
  }
  if (!DATELIKE.test(text)) return undefined
  const here = local(clock)
  const reference = { instant: new Date(clock.now), timezone: here.offsetNanoseconds / 60e9 }
  const told = looking === 'back' ? text.replace(SUM_AFTER_A_DAY, '') : text
  const [words = ''] = told
    .replace(SUM_AFTER_A_DATE, '')
    .replace(SUM_AFTER_A_MONTH, '')
    .split(/ (?:until|till|through|to|for) /i)
  const [found] = casual.parse(words, reference, {
    forwardDate: looking === 'ahead',
  })
  if (!found || found.end || !/^(?:on |the |at |in )*$/i.test(text.slice(0, found.index))) return undefined
  if (/^(?:now|for |within |second|an? \w+$|(?:night|morning|afternoon|evening|weekend)$)/i.test(found.text))
    return undefined
  // Looking ahead, the parser takes "the money" for a month and a year from now.
  if (looking === 'ahead' && /^the [a-z]+$/i.test(found.text)) return undefined
  const { start } = found
  if (start.isCertain('timezoneOffset') && start.get('timezoneOffset') !== reference.timezone) return undefined
  const [year = 0, month = 0, day = 0, hour, minute] = (['year', 'month', 'day', 'hour', 'minute'] as const).map(
    (unit) => start.get(unit) ?? 0,
  )
  if (year < 1970 || year > 9000) return undefined
  const today = here.toPlainDate()
  let date = Temporal.PlainDate.from({ year, month, day })
  // Before 7 in the morning, the parser takes "last night" for today.
  if (/^last night/i.test(found.text)) date = today.subtract({ days: 1 })
  const step = start.isCertain('day') || start.isCertain('month') ? { years: 1 } : { weeks: 1 }
  const ahead = Temporal.PlainDate.compare(date, today)
  const relative = /\b(?:next|tomorrow|in \w+ \w+|last|ago|today|this)\b/i.test(found.text)
  if (looking === 'back' && ahead > 0 && !start.isCertain('year') && !relative) date = date.subtract(step)
  if (looking === 'ahead' && ahead === 0 && step.weeks && start.isCertain('weekday') && !relative) date = date.add(step)
  const dated = (['day', 'weekday', 'month', 'year'] as const).some((unit) => start.isCertain(unit))
  const timed = start.isCertain('hour') || /night|morning|noon|evening/i.test(found.text)
  return {
    length: found.index + found.text.length,
    date: dated || /\b(?:this|last|next)\b/i.test(found.text) ? date : undefined,
    time: timed ? Temporal.PlainTime.from({ hour, minute }).toString({ smallestUnit: 'minute' }) : undefined,
    wholeMonth: start.isCertain('month') && !start.isCertain('day') && !/\bmonths\b/i.test(found.text),
  }
}

/** Asks about a date such as 3/4, which is in March or in April depending on who wrote it. */
export function assertPlain(text: string): void {
  const [found, first, second] = /(?<![\d-])(\d\d?)[/.-](\d\d?)(?![\d:]| ?[ap]m)/i.exec(text) ?? []
  if (found && Number(first) <= 12 && Number(second) <= 12 && first !== second)
    throw new Question(`“${found}” could be either of two dates. Write the month as a word, as in “4 March”.`)
}

/** The days from `first` up to but not including `after`, in the owner's time zone. */
export function span(first: Temporal.PlainDate, after: Temporal.PlainDate, label: string, clock: Clock): Span {
  const [since = 0, until = 0] = [first, after].map((date) =>
    Math.max(0, date.toZonedDateTime(clock.timeZone ?? 'UTC').epochMilliseconds),
  )
  return { since, until, label }
}
