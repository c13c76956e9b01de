import { Temporal } from 'temporal-polyfill'
import { upToToday } from '../../query/present.ts'
import { EARLIEST, type Span } from '../../query/query.ts'
import * as Contacts from './contacts.ts'
import * as Dates from './dates.ts'
import * as Line from './line.ts'
import * as Periods from './periods.ts'
import { Question } from './question.ts'
import type { Range } from './tokens.ts'

type Day = Temporal.PlainDate

/** One way to read the tokens up to `end` as a span. `period` throws a `Question` if its dates make no sense. */
type Found = { end: number; period(): Periods.Period }

const MAX_TOKENS = 10
const FIRST_DAY = Temporal.PlainDate.from(EARLIEST)
const OPENER =
  /^(?:between|from|since(?: (?:just |a bit )?before| after)?|after|before|until|till|up to|up until|as of|in|during|over|within|for|on|of|at|by)(?: (?:the )?(?:end|start|beginning|whole|all) of)?(?= )|^(?:the whole|all) of(?= )/
const BESIDE = /^(?:(?:in|on|during) )?the (day|week|month) (before|after)(?= )/
const PART = /^(?:in )?the (first|second|last)(?: week| half| one)?(?= [^\w]| (?:and|or|vs|on|for|please)\b|$)/
const PART_BEFORE =
  /\b((?:week|half) (?:of|in) \w+(?: \d{4})?) (?:and|or|vs|versus|against|than|(?:compared )?(?:to|with))$/
const PART_AFTER = /^(?:and|or|vs) (?:the )?(?:second|last) ((?:week|half) (?:of|in) \w+(?: \d{4})?)/
const JOINER = /^(?:to|until|till|through|thru|[-–—])$/
const ONWARD =
  /^(?:(?:(?:up )?(?:to|until|till|til)|through|thru|and|[-–—]) (?:now|date|the present)(?= [^a-z]|$| (?:please|how|what))|onwards?\b)/
const COMPARING = /^(?:compar\w+|vs|versus|against)$/

/** These are months or weekdays only after a word such as "in". */
const DOUBTFUL = /^(?:may|sat|sun|wed)$/

const SHORTHAND = new Map(
  Object.entries({
    yday: 'yesterday',
    tday: 'today',
    wk: 'week',
    wks: 'weeks',
    mth: 'month',
    mths: 'months',
    yr: 'year',
    wknd: 'weekend',
  }),
)

function ahead(line: Line.Line, start: number): string {
  return line.tokens
    .slice(start, start + MAX_TOKENS)
    .map(({ word }) => SHORTHAND.get(word) ?? word)
    .join(' ')
}

/** A range whose end begins at `at`. In "Jan 1 to 15" that is a bare day of the same month. */
function rangeTo(line: Line.Line, at: number, start: Periods.Named, today: () => Day): Found[] {
  const stop = Periods.leading(ahead(line, at), today)
  const [bare, day] = /^(?:the )?(\d\d?)(?:st|nd|rd|th)?(?= |$)/.exec(ahead(line, at)) ?? []
  const bareWords = bare?.split(' ').length ?? 0
  const period = (): Periods.Period => {
    if (!stop || stop.words <= bareWords) {
      const { first } = start.period()
      return { first, after: first.with({ day: Number(day) || 1 }).add({ days: 1 }) }
    }
    if (!stop.yearless) return { first: start.period(stop.period().first).first, after: stop.period().after }
    const { first } = start.period()
    return { first, after: stop.period(first.add({ years: 1 }).subtract({ days: 1 })).after }
  }
  return stop || bare ? [{ end: at + Math.max(stop?.words ?? 0, bareWords), period }] : []
}

/** What a word such as "since" or "before" makes of the period after it. */
function bounded(opener: string, { first, after }: Periods.Period, today: Day): Periods.Period {
  const tomorrow = today.add({ days: 1 })
  // "Since before Christmas" names no day. A week is taken, and every answer shows its dates.
  if (/^since.* before/.test(opener)) return { first: first.subtract({ weeks: 1 }), after: tomorrow }
  if (/^after|^since.* (?:end|after)/.test(opener)) return { first: after, after: tomorrow }
  if (/^since|^from.* (?:start|beginning)/.test(opener)) return { first, after: tomorrow }
  if (/^before|start|beginning/.test(opener)) return { first: FIRST_DAY, after: first }
  return /^(?:until|till|up|as of|by)|end/.test(opener) ? { first: FIRST_DAY, after } : { first, after }
}

/** "The week before Christmas" or "the day after Dec 3". */
function besideDay(line: Line.Line, start: number, today: () => Day): Found[] {
  const [lead = '', unit, side] = BESIDE.exec(ahead(line, start)) ?? []
  const from = start + lead.split(' ').length
  const named = lead ? Periods.leading(ahead(line, from), today) : undefined
  if (!named) return []
  const length = { [`${unit}s`]: 1 }
  const period = (): Periods.Period => {
    const { first, after } = named.period()
    return side === 'before'
      ? { first: first.subtract(length), after: first }
      : { first: after, after: after.add(length) }
  }
  return [{ end: from + named.words, period }]
}

/** One of two parts of a month that is named once: "the first week of December and the last". */
function otherPart(line: Line.Line, start: number, today: () => Day): Found[] {
  const [lead = '', part] = PART.exec(ahead(line, start)) ?? []
  if (!part) return []
  const end = start + lead.split(' ').length
  const [, whole] =
    PART_BEFORE.exec(Line.words(line, { start: 0, end: start })) ?? PART_AFTER.exec(ahead(line, end)) ?? []
  const named = whole && Periods.leading(`${part} ${whole}`, today)
  return named ? [{ end, period: () => named.period() }] : []
}

function spansAt(line: Line.Line, start: number): Found[] {
  const { tokens, context } = line
  const today = (): Day => Dates.local(context).toPlainDate()
  const beside = [...besideDay(line, start, today), ...otherPart(line, start, today)]
  if (beside[0]) return beside
  const [opener = ''] = OPENER.exec(ahead(line, start)) ?? []
  const from = start + (opener ? opener.split(' ').length : 0)
  const named = Periods.leading(ahead(line, from), today)
  if (!named) return []
  const end = from + named.words
  const [word = '', next = ''] = [tokens[from]?.word, tokens[end]?.word]
  const comparing = tokens.some((token) => COMPARING.test(token.word))
  // "From April" may be money from the contact April.
  const isName = Contacts.fit(word, context.memories) && !/^(?:in|during|since|between)/.test(opener)
  const isVerb = DOUBTFUL.test(word) && !opener && !comparing && tokens[end]?.type === 'word'
  // "Did Acme pay me 2000?" is about an amount.
  const isAmount =
    /^\d{4}$/.test(word) &&
    !/^(?:in|during|since|between|before|after|until)/.test(opener) &&
    Math.abs(Number(word) - today().year) > 10
  // In "new year, new budget" it is an occasion.
  const isOccasion = !opener && Line.words(line, { start: from, end }) === 'new year'
  // "The day I got paid" is not today.
  const isDescribed =
    /^the (?:day|week|month)$/.test(Line.words(line, { start: from, end })) &&
    (/^(?:i|we|when|s?he|they)$/.test(next) || Boolean(Contacts.fit(next, context.memories)))
  if (isOccasion || isDescribed || (named.words === 1 && (isName || isVerb || isAmount))) return []

  const holidays =
    /^(?:over|during)$/.test(opener) && /^(?:christmas|xmas)$/.test(Line.words(line, { start: from, end }))
  if (holidays) return [{ end, period: () => Periods.leading('the holidays', today)?.period() ?? named.period() }]

  const [onward] = ONWARD.exec(ahead(line, end)) ?? []
  if (onward && !comparing)
    return [{ end: end + onward.split(' ').length, period: () => bounded('since', named.period(), today()) }]

  // In "compare January to December" they are two spans.
  const joins =
    (JOINER.test(next) && (!comparing || named.isDay)) || (next === 'and' && opener === 'between' && !comparing)
  const range = joins ? rangeTo(line, end + 1, named, today) : []
  return range[0] ? range : [{ end, period: () => bounded(opener, named.period(), today()) }]
}

/** The grammar's term for a span of the past: "in 2026", "last week", "between Jan 1 and Jan 15", "since Friday". */
export function spanTerm(line: Line.Line, start: number): { end: number; cost: number }[] {
  return spansAt(line, start).map(({ end }) => ({ end, cost: 0 }))
}

/** The dates of what `spanTerm` matched. */
export function readSpan(line: Line.Line, { start }: Range): Span | undefined {
  const period = spansAt(line, start)[0]?.period()
  if (!period) return undefined
  const today = Dates.local(line.context).toPlainDate().toString()
  const first = period.first.year < FIRST_DAY.year ? EARLIEST : period.first.toString()
  const last = period.after.year > 9000 ? today : period.after.subtract({ days: 1 }).toString()
  if (period.first.year > 9000 || first > today)
    throw new Question('That is still to come. I can tell only what has happened.')
  if (first > last) throw new Question('That span ends before it begins. Which dates do you mean?')
  return upToToday({ first, last }, today)
}
