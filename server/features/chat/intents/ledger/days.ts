import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { readSpan } from '../../../intent/grammar/spans.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Span } from '../../../query/query.ts'
import { WEEKDAYS } from './note.ts'

// The day of an entry.

/** Finds a day that has been. "On the 2nd" is the last such day. */
export const PAST = '[on] {date:past}|on the {day:ordinal}'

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

const FOR_ALL = '(both|all) [of (them|those|it|these)] [were|was] [from|on] {date:past}'

/** An entry's own day, or the one that its list gives to all: "lunch 16 and parking 7, both yesterday". */
function dayOf(said: Said, name: string): string | undefined {
  const { line, scene } = said
  const [forAll] = scan(compile(FOR_ALL, terms), line, [{ start: 0, end: line.tokens.length }])
  // In "lunch Monday, 11 Tuesday" the date parser takes the figure for an hour, which leaves the day in the note.
  const about = said.range('about')
  const [inNote] = about ? scan(compile(`(${WEEKDAYS})`, terms), line, [{ ...about, start: about.start + 1 }]) : []
  return (
    dateOf(said, name) ??
    (inNote && readSpan(line, inNote)?.first) ??
    (forAll && dateOf(new Said(line, forAll.captures, scene), 'date'))
  )
}

export const date = Slot.custom({ schema: z.iso.date(), read: dayOf, find: [PAST], shared: 'trailing' })

/** The date again, if the words gave only a week, a month or a year. */
export const roughDate = Slot.custom({
  schema: z.iso.date(),
  read(said) {
    const moment = Slot.orNothing(() => said.moment('date', 'back'))
    const isRough = moment?.wholeMonth || /^(?!.*day).*\b(?:week|month|year)s?\b/.test(said.word('date'))
    said.unsure ||= isRough
    return isRough ? moment?.date?.toString() : undefined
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
