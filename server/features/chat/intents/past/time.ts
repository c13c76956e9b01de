import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Dates from '../../../intent/grammar/dates.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { readSpan } from '../../../intent/grammar/spans.ts'
import { nameOf } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { present } from '../../../query/present.ts'
import { EARLIEST, Span } from '../../../query/query.ts'
import {
  askedBefore,
  asksLastTime,
  carried,
  isNew,
  isSameTime,
  joined,
  mayKeepTime,
  spansBefore,
  THE_ONE_BEFORE,
  THOSE_SPANS,
} from './carried.ts'

// The slots that say which days a question about the past is about.

const MAX_HOURS = 24_000
const MAX_COUNT = 365
const EVERYTHING = /\b(?:everything|every payment|all (?:the )?payments) (?:from|to)\b(?!.*\b(?:then|that|same)\b)/
const WITHOUT = '(without|except|excluding|ignoring|apart from|not (counting|including)|leave out|leaving out)'
export const WITHOUT_DAYS = `${WITHOUT} {outside:span} ['s]|(leave|leaving|take|taking) {outside:span} out`
export const ADDING = '(including|incl|counting|plus|+|if (you|i|we) (include|count))'

/** The fewest and the most days of a whole unit. */
const LENGTHS: Record<string, [number, number]> = { month: [28, 31], quarter: [90, 92], year: [365, 366] }

/** The days that a capture names. After a question about 2026, "the year" is that year and not the present one. */
export function spanOf(said: Said, name: string): Span | undefined {
  const range = said.range(name)
  const [, unit = ''] = /^(?:\w+ )?the (\w+)$/.exec(said.word(name)) ?? []
  const [fewest = Infinity, most = 0] = LENGTHS[unit] ?? []
  const [before] = (askedBefore(said.scene).spans ?? []) as Span[]
  const days = before ? Calendar.daysBetween(before.first, before.last) + 1 : 0
  return days >= fewest && days <= most ? before : range && readSpan(said.line, range)
}

/** The whole days that hold the last so many hours. The ledger keeps no times. */
function daysOf(said: Said): Span {
  const words = said.word('hours')
  if (words === 'overnight') return { first: said.today.subtract({ days: 1 }).toString(), last: said.today.toString() }
  const hours = /min|now/.test(words)
    ? 1
    : Number(/(\d+)h$/.exec(words)?.[1] ?? (said.has('count') ? said.count() : /hour$/.test(words) ? 1 : 3))
  const since = Dates.local(said.scene).subtract({ hours: Math.min(hours, MAX_HOURS) })
  return { first: since.toPlainDate().toString(), last: said.today.toString() }
}

/** The span of the same kind that comes before one: the day, week, month or year before. */
function previous({ first, last }: Span): Span {
  const days = Calendar.daysBetween(first, last) + 1
  const end = Calendar.addDays(first, -1)
  if (first.endsWith('-01-01') && days > 31) return { first: Calendar.addMonths(first, -12), last: end }
  if (first.endsWith('-01') && days > 1 && last.startsWith(first.slice(0, 7))) return Calendar.monthUpTo(end)
  if (Calendar.weekday(first) === 1 && days > 1 && days <= 7) return Calendar.weekUpTo(end)
  return { first: Calendar.addDays(first, -days), last: end }
}

/** A span without the days at one of its ends. */
function less({ first, last }: Span, outside: Span): Span {
  const [hasStart, hasEnd] = [outside.first <= first, outside.last >= last]
  if (first > outside.last || outside.first > last) return { first, last }
  if (hasStart === hasEnd) throw new Question('I can’t leave days out of a span. Give its first day and its last.')
  return hasEnd
    ? { first, last: Calendar.addDays(outside.first, -1) }
    : { first: Calendar.addDays(outside.last, 1), last }
}

/** "The last 7" is counted in the unit of the span before, which only its dates tell. */
function lastFew(said: Said, { first, last }: Span): Span | undefined {
  const [count, today] = [said.count('lastFew'), said.today.toString()]
  const after = Calendar.addDays(last, 1)
  const days = Calendar.daysBetween(first, after)
  const isMonths = first.slice(8) === after.slice(8) && (days > 31 || last < today)
  if (count < 1 || count > MAX_COUNT || first === EARLIEST || !(isMonths || (last === today && days > 2)))
    return undefined
  const unit = isMonths ? 'months' : days % 7 === 0 && days > 7 && count < 7 ? 'weeks' : 'days'
  return {
    first: said.today
      .add({ days: 1 })
      .subtract({ [unit]: count })
      .toString(),
    last: today,
  }
}

/** The days of a span that lie within another. If it has none there, it was meant by itself. */
function within(span: Span, whole: Span): Span {
  const first = span.first > whole.first ? span.first : whole.first
  const last = span.last < whole.last ? span.last : whole.last
  return first <= last ? { first, last } : span
}

/** The spans that the message itself names. They are none for all time, and undefined if it says nothing of time. */
function spansNamed(said: Said): Span[] | undefined {
  if (said.has('hours')) return [daysOf(said)]
  if (said.has('thoseSpans')) {
    const spans = spansBefore(said.scene, /\b(?:differen|gap|compar)/i.test(said.line.text))
    const isOneMonth = spans.every(({ first, last }) => !spans[1] && first.slice(0, 7) === last.slice(0, 7))
    if (isOneMonth && !/day|week/.test(said.word('thoseSpans')))
      throw new Question('Which two do you mean? Name them, as in “November and December”.')
    return spans
  }
  const [span, second, outside, added] = ['span', 'second', 'outside', 'added'].map((name) => spanOf(said, name))
  const [before, compared] = (askedBefore(said.scene).spans ?? []) as Span[]
  const base = span ?? before ?? { first: EARLIEST, last: said.today.toString() }
  // After "how much of that was today?", today is left out of the span before it.
  const [earlier] = (askedBefore(said.scene).prior as { spans?: Span[] } | undefined)?.spans ?? []
  if (outside) return [less(earlier && isDeepStrictEqual(base, outside) ? earlier : base, outside)]
  if (added) {
    if (!span && isNew(said) && !isSameTime(said)) return []
    const other = span ? second : compared
    const [whole = base, apart] = other ? joined([base, other]) : []
    if (apart) throw new Question('I can add up two spans at a time. Give the first day and the last.')
    return joined([whole, added])
  }
  // With no span to go back from, "the week before" is the one before this.
  const [unit] = /\b(?:day|week|year)\b/.exec(said.word('previous')) ?? []
  if (unit && !span && !before) return [present(said.today.toString(), unit as 'day' | 'week' | 'year')]
  if (said.has('lastFew')) {
    const few = before && lastFew(said, before)
    return few && [few]
  }
  if (span && !second && before && !compared && said.has('within')) return [within(span, before)]
  // "Everything from them" is not kept to the month that was last asked about.
  if (!span && EVERYTHING.test(Line.words(said.line))) return []
  // In "the 1st was yesterday. When did I last pay?", the day is no part of the question.
  const isAside = /[.!?] (?:\w+ )?when\b/.test(
    Line.words(said.line, { start: said.range('span')?.end ?? 0, end: Infinity }),
  )
  if (asksLastTime(said) && (!span || isAside)) return []
  const spans = [span, span && said.has('andLast') ? previous(span) : second].filter((one) => one !== undefined)
  return spans[0] || said.has('ever') ? spans : undefined
}

export const timeSlots = {
  /** The span to compare with. `previous` is the one before the span that was asked for. */
  against: Slot.custom<Span | 'previous'>({
    schema: z.union([Span, z.literal('previous')]),
    read: (said) => spanOf(said, 'against') ?? (said.has('previous') ? 'previous' : undefined),
    find: [
      `[more|less|higher|lower] (than|vs|versus|against|[that|it|this|those] (compare|compares|compared|stack up) (to|with|against)) [.] [i did|it was]
        ((previous: ${THE_ONE_BEFORE})|{against:span}|(previous: last|before|usual|normal))
        |(compare|compares|compared) (to|with) what`,
      '(spending|earning|making) (previous: more|less) [these days|now] {end}',
      '(previous: (compare|comparison|up or down|more or less|higher or lower) [(to|with|on|from|than) the (day|week|month|year) before])',
    ],
  }),
  /** One span, or two to compare. It is empty for all time. */
  spans: carried(
    (said) => isSameTime(said) || mayKeepTime(said),
    Slot.custom({
      schema: z.array(Span),
      read: spansNamed,
      find: [
        '(hours: [in|over|within] [the] (last|past) ([{count}|few|couple [of]] (hour|hours|hrs|minutes|mins)|24h|48h)|just now|overnight)',
        THOSE_SPANS,
        '{span} [,] {second:span} [,] and {added:span}',
        `[{span} [,]] (${WITHOUT_DAYS}|${ADDING} {added:span})`,
        "{span} [(to|with|and|or|&|and how much) ({second:span} [together|combined]|(andLast: last) {end})|, {second:span} (,|{end})|[,] not {outside:span} ['s]]",
        '(ever: ever|before {end}|overall|altogether|[of|for] (all time|all-time|alltime)|all [my] (spend|spending)|since (day one|the (start|beginning)|i (started|began|joined|signed up) [using] [this|it|you|bursar]))',
      ],
    }),
  ),
  /** Set where the span is only presumed from the question before. */
  presumed: Slot.custom({
    schema: z.literal(true),
    read: (said) =>
      (isNew(said) && !isSameTime(said) && mayKeepTime(said) && !Slot.orNothing(() => spansNamed(said))) || undefined,
  }),
}

/** Set for "since I last got paid". It holds the payer, or nobody. The ledger knows which day that was. */
export const sinceIncome = Slot.custom({
  schema: z.object({ payer: z.string().optional() }),
  read: (said) =>
    said.has('sinceIncome') ? { payer: said.has('payer') ? nameOf(said.payee('payer').party) : undefined } : undefined,
  find: [
    '(spend|spent|spending|out) (sinceIncome: since (i [last] (got|was) [last] paid|[my] [last] (payday|paycheck|paycheque)|{payer:known} [last] paid [me]))',
  ],
})

/** The present day, week, month or year, whichever is most like a span. */
function presentLike({ first, last }: Span, today: string): Span {
  const days = Calendar.daysBetween(first, last) + 1
  return present(today, days === 1 ? 'day' : days <= 7 ? 'week' : days <= 31 ? 'month' : 'year')
}

/** The span that was asked for and, in a comparison, the other one. What was left out of a comparison is the present. */
export function spansOf(
  { spans = [], against }: Slot.Values<typeof timeSlots>,
  scene: Scene,
): { span?: Span | undefined; other?: Span } {
  const [span, second] = spans
  const today = scene.today.toString()
  if (second) return { span, other: second }
  if (!against) return { span }
  if (against !== 'previous') return { span: span ?? presentLike(against, today), other: against }
  return { span: span ?? present(today, 'month'), other: previous(span ?? present(today, 'month')) }
}
