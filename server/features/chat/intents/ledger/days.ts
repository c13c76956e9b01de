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
import { clauseOf, WEEKDAYS } from './note.ts'

// The day of an entry.

/** Finds a day that has been. "On the 2nd" is the last such day. */
export const PAST = '[on] {date:past}|on the {day:ordinal}'

const HALF_A_YEAR = 183

export function dateOf(said: Said, name: string): string | undefined {
  const day = said.has(name) ? 0 : Number.parseInt(said.word('day').replace('first', '1'), 10)
  if (day >= 1 && day <= 31)
    return said.today
      .subtract({ months: day > said.today.day ? 1 : 0 })
      .with({ day })
      .toString()
  const date = said.moment(name, 'back')?.date
  if (date && Temporal.PlainDate.compare(date, said.today) > 0)
    throw new Question('That date is still to come. Tell me once it has happened.')
  return date?.toString()
}

const HAS_HAPPENED = /\b(?:was|were|paid|spent|cost|bought|booked|got|received|came|sent|charged|earned|made)\b/
const YET_TO_HAPPEN = /\b(?:due(?! to)|outstanding|owes?|still to (?:come|pay)|will (?:be|pay|get|come|cost|send))\b/

/** Set for a sum that has not been paid, such as the second of "they paid 400, and 1,600 is due in June". */
export const isToCome = Slot.custom({
  schema: z.literal(true),
  read(said) {
    const sum = said.range('amount')
    const words = sum && !said.scene.amended ? Line.words(said.line, clauseOf(said.line, sum)) : ''
    return (YET_TO_HAPPEN.test(words) && !HAS_HAPPENED.test(words)) || undefined
  },
})

/** What the words captured as the date name. A date with no year is `ahead` if it comes again within six months. */
function kindOfDate(said: Said): { isRough: boolean; isAhead: boolean } {
  const { date, wholeMonth = false } = Slot.orNothing(() => said.moment('date', 'back')) ?? {}
  const daysAgo = date ? date.until(said.today).days : 0
  return {
    isRough: wholeMonth || /^(?!.*day).*\b(?:week|month|year)s?\b/.test(said.word('date')),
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
  const [own, sum] = [said.range('date'), said.range('amount')]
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
  return (
    day ??
    new Said(
      line,
      captures.filter(({ name }) => name !== 'date'),
      scene,
    )
  )
}

const FOR_ALL = '(both|all) [of (them|those|it|these)] [were|was] [from|on] {date:past}'

/** An entry's own day, or the one that its list gives to all: "lunch 16 and parking 7, both yesterday". */
function dayOf(said: Said, name: string): string | undefined {
  const { line, scene } = said
  const [forAll] = scan(compile(FOR_ALL, terms), line, [{ start: 0, end: line.tokens.length }])
  // In "lunch Monday, 11 Tuesday" the date parser takes the figure for an hour, which leaves the day in the note.
  const about = said.range('about')
  const [inNote] = about ? scan(compile(`(${WEEKDAYS})`, terms), line, [{ ...about, start: about.start + 1 }]) : []
  return (
    dateOf(whenPaid(said), name) ??
    (inNote && readSpan(line, inNote)?.first) ??
    (forAll && dateOf(new Said(line, forAll.captures, scene), 'date'))
  )
}

export const date = Slot.custom({ schema: z.iso.date(), read: dayOf, find: [PAST], shared: 'trailing' })

/** The date again, if the words gave only a week, a month or a year. */
export const roughDate = Slot.custom({
  schema: z.iso.date(),
  read(said) {
    const paid = whenPaid(said)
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
