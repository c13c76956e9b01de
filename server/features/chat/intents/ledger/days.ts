import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import * as Line from '../../../intent/grammar/line.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { readSpan } from '../../../intent/grammar/spans.ts'
import { stops, terms } from '../../../intent/grammar/terms.ts'
import { type Range, without } from '../../../intent/grammar/tokens.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Span } from '../../../query/query.ts'
import { afterthought, DAY_OF_LAST, ITS_DAY } from './afterthoughts.ts'
import { clauseOf } from './note.ts'

// The day of an entry.

/** Finds a day that has been. "On the 2nd" is the last such day. */
export const PAST = '[on] {date:past}|on the {day:ordinal}'

const HALF_A_YEAR = 183

/** Whether a follow-up speaks of a day to come: "due in a week", "the call is on the 6th". */
function isOfFuture({ line, scene }: Said): boolean {
  const words = Line.words(line)
  return Boolean(scene.amended) && /\b(?:due|will|(?<!it |that |date )is on)\b/.test(words) && !HAS_HAPPENED.test(words)
}

export function dateOf(said: Said, name: string): string | undefined {
  const day = said.has(name) ? 0 : Number.parseInt(said.word('day').replace('first', '1'), 10)
  // A day that is still ahead belongs to something else in the conversation, and not to last month.
  if (isOfFuture(said)) return undefined
  // After "in December", "the 15th" is of that month.
  const { roughDate: rough } = said.scene.change?.frames.at(-1)?.slots ?? {}
  if (day >= 1 && day <= 31 && typeof rough === 'string' && rough.endsWith('-01') && !said.has('amount')) {
    const within = Temporal.PlainDate.from(rough).with({ day })
    if (Temporal.PlainDate.compare(within, said.today) <= 0) return within.toString()
  }
  if (day >= 1 && day <= 31)
    return said.today
      .subtract({ months: day > said.today.day ? 1 : 0 })
      .with({ day })
      .toString()
  if (/^this (?:week|month|year)$/.test(said.word(name))) return said.today.toString()
  const date = said.moment(name, 'back')?.date
  if (date && Temporal.PlainDate.compare(date, said.today) > 0)
    throw new Question('That date is still to come. Tell me once it has happened.')
  return date?.toString()
}

const HAS_HAPPENED = /\b(?:was|were|paid|spent|cost|bought|booked|got|received|came|sent|charged|earned|made)\b/
const YET_TO_HAPPEN = /\b(?:due(?! to)|outstanding|owes?|still to (?:come|pay)|will (?:be|pay|get|come|cost|send))\b/

const PLANNED =
  /\b(?:(?:needs?|(?:going to|gonna|will) be) (?:about |around |like |another )?\W*\d|(?:(?:needs?|have|has|want|plan|planning|going|about) to|gonna|will|might|should) (?:probably )?(?:buy|pay|spend|cost|need|book|order|earn|get|drop)\b|thinking (?:of|about) (?:buying|getting)|coming up)/
const BILLED = /\b(?:got|received|had) (?:an?|the|my) (?:\w+ )?(?:bill|invoice|quote|estimate) (?:for|of)\b/
const AGREED = /\b(?:agreed|quoted)\b/
const NOT_YET = /\bnot (?:yet )?(?:been )?(?:paid|received|arrived|landed|come)\b(?: \w+){0,2} yet\b/
const DID_NOT =
  /\b(?:not|never|almost|nearly) (?:(?:actually|even|ever|really|yet|been|end up) )*(?:spen[dt]|pa(?:y|id)|buy|bought|receive|earn)(?:e?d|ing)?\b(?! attention)/

/** Whether the sum's sentence tells of a plan, and nothing says that it was carried out. */
function isPlanned(line: Line.Line, clause: Range): boolean {
  const start = line.tokens.findLastIndex((token, at) => at < clause.start && stops(token)) + 1
  const rest = Line.words(line, { start, end: line.tokens.length }).replace(/\b(?:will|to|gonna) cost\b/g, '')
  const isPlan = PLANNED.test(Line.words(line, { start, end: clause.end })) || /\blong shot\b/.test(rest)
  return isPlan && !HAS_HAPPENED.test(rest) && !/\b(?:log|record)\b/.test(rest)
}

/**
 * Set for a sum that has not been paid, such as the second of "they paid 400, and 1,600 is due in June". An `agreed`
 * price includes whatever the message says was paid of it.
 */
export const isToCome = Slot.custom({
  schema: z.enum(['due', 'agreed', 'planned', 'never']),
  read(said) {
    const { line, scene } = said
    const sum = said.range('amount')
    const anchor = sum ?? said.range('date')
    if (!anchor || scene.amended) return undefined
    const words = Line.words(line, clauseOf(line, anchor))
    if (DID_NOT.test(words) && !/\byet\b/.test(words)) return 'never'
    if (!sum) return undefined
    if (BILLED.test(words) && !/\bpaid\b/.test(Line.words(line))) return 'due'
    if (/\b(?:will|going to|gonna) (?:be|get) paid\b/.test(words)) return 'due'
    if (isPlanned(line, clauseOf(line, sum))) return 'planned'
    if (HAS_HAPPENED.test(words)) return undefined
    const rest = { start: sum.end, end: line.tokens.length }
    if (YET_TO_HAPPEN.test(words) || (NOT_YET.test(Line.words(line, rest)) && !holdsSum(line, [rest]))) return 'due'
    if (/^[^.\d]*, due (?!to)/.test(Line.words(line, rest)) && !HAS_HAPPENED.test(Line.words(line))) return 'due'
    return AGREED.test(words) ? 'agreed' : undefined
  },
})

/** What the words captured as the date name. A date with no year is `ahead` if it comes again within six months. */
function kindOfDate(said: Said): { isRough: boolean; isAhead: boolean } {
  const { date, wholeMonth = false } = Slot.orNothing(() => said.moment('date', 'back')) ?? {}
  const daysAgo = date ? date.until(said.today).days : 0
  return {
    isRough: wholeMonth || /^(?!.*(?:day|eve)).*\b(?:week|month|year)s?\b/.test(said.word('date')),
    isAhead: daysAgo < 0 || (daysAgo > HALF_A_YEAR && !/\d{4}|last|ago/.test(said.word('date'))),
  }
}

function holdsSum(line: Line.Line, ranges: Range[]): boolean {
  return scan(compile('{price}', terms), line, ranges).length > 0
}

/**
 * The same words with the date on which the money moved. A month or a day to come may be only what it was for, as in
 * "73 for December, paid yesterday" and "I go in April. The ticket was 175".
 */
function whenPaid(said: Said): Said {
  const { line, scene, captures } = said
  const own = said.range('date')
  const sum = said.range('amount') ?? own
  const { isRough, isAhead } = kindOfDate(said)
  if (!own || !sum || !(isRough || isAhead)) return said
  const day = scan(compile('{date:past}', terms), line, [{ start: 0, end: line.tokens.length }])
    .filter((match) => !holdsSum(line, without([clauseOf(line, match)], [match, sum])))
    .map((match) => new Said(line, match.captures, scene))
    .find((other) => !Object.values(kindOfDate(other)).includes(true))
  const between = line.tokens.slice(Math.min(own.end, sum.end), Math.max(own.start, sum.start))
  const isOccasion = isAhead && (line.tokens[own.start - 1]?.word === 'for' || between.some(stops))
  if (!day && !(isOccasion && HAS_HAPPENED.test(line.text.toLowerCase()))) return said
  said.unsure = true
  const undated = captures.filter(({ name }) => name !== 'date')
  return day ?? new Said(line, undated, scene)
}

const SAME_DAY = '(same|that) (day|date|night|evening)'
const ONLY_SAME_DAY = new RegExp(
  `^(?:(?:it|that|this|was|were|also|both|all|later|earlier|on|the) )*${SAME_DAY}(?: too| as .*)?\\W*$`,
)

/** Whether "that night" dates a sum: it stands in a sum's clause or alone, unlike in "I will never forget that night". */
function isSameDay(said: Said): boolean {
  const { line } = said
  return scan(compile(SAME_DAY, terms), line, [{ start: 0, end: line.tokens.length }]).some((match) => {
    const clause = clauseOf(line, match)
    return !said.has('amount') || holdsSum(line, [clause]) || ONLY_SAME_DAY.test(Line.words(line, clause))
  })
}

/** An entry's own day, or the one that a later clause gives it: "lunch 16 and parking 7, both yesterday". */
function dayOf(said: Said, name: string): string | undefined {
  const own = dateOf(whenPaid(said), name)
  if (own) return own
  if (said.has('owning')) return said.today.subtract({ days: 1 }).toString()
  if (isSameDay(said)) return z.iso.date().safeParse(said.scene.change?.frames.at(-1)?.slots.date).data
  const later = afterthought(said, ITS_DAY) ?? afterthought(said, DAY_OF_LAST)
  return later && !kindOfDate(later).isAhead ? dateOf(later, 'date') : undefined
}

export const date = Slot.custom({ schema: z.iso.date(), read: dayOf, find: [PAST], shared: 'trailing' })

/** The date again, if the words gave only a week, a month or a year. */
export const roughDate = Slot.custom({
  schema: z.iso.date(),
  read(said) {
    if (isOfFuture(said)) return undefined
    const paid = said.has('date') || said.has('day') ? whenPaid(said) : (afterthought(said, ITS_DAY) ?? said)
    const { isRough } = kindOfDate(paid)
    said.unsure ||= isRough
    return isRough ? Slot.orNothing(() => paid.moment('date', 'back'))?.date?.toString() : undefined
  },
})

/** The days by which an entry is picked out. */
function spanOf(said: Said): Span | undefined {
  const range = said.range('on')
  if (said.has('owning')) {
    const day = said.today.subtract({ days: said.word('owning') === 'today' ? 0 : 1 }).toString()
    return { first: day, last: day }
  }
  const day = range && dateOf(said, 'on')
  return (range && readSpan(said.line, range)) ?? (day ? { first: day, last: day } : undefined)
}

/** The slots for "yesterday's coffee" and "the rent from November". `until` is set where that is more than a day. */
export function dated(find = '[from|on] {on:past}'): Record<'on' | 'until', Slot.Slot<string>> {
  return {
    on: Slot.custom({
      schema: z.iso.date(),
      read: (said) => spanOf(said)?.first,
      find: ["(owning: yesterday|today) 's", find],
    }),
    until: Slot.custom({
      schema: z.iso.date(),
      read(said) {
        const { first, last } = Slot.orNothing(() => spanOf(said)) ?? {}
        return first === last ? undefined : last
      },
    }),
  }
}
