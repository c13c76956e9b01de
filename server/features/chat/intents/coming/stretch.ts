import { Temporal } from 'temporal-polyfill'
import * as Calendar from '../../../../../shared/calendar.ts'
import { format } from '../../../../../shared/dates.ts'
import * as Dates from '../../../intent/grammar/dates.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { deadline, MONTHS } from '../personal/deadline.ts'
import { PERIOD, span } from '../schedules/picking.ts'

// The stretch of time ahead that a question about bills, schedules or debts asks about.

const MONTH = `(closing: ${MONTHS.join('|')})`
const DAY = `([the] end of [the|this|(next: next)] (ending: week|month|year)|(this|(next: next)) (ending: week|month|year)
  |[[the] (end|middle|start|beginning) of|mid|early] (${MONTH}|{date:future})|the {day:ordinal})`
const BOUNDED = `(between|from) (now|today|(opens: ${DAY})) (and|to|until|till) (closes: ${DAY})
  |(by|(sooner: before)|until|till|til|through|up to) (closes: ${DAY})|(later: after) (opens: ${DAY})
  |[for|in|over] (closes: ([the] rest of (the|this) (ending: week|month|year)|this (ending: year)))|[for|in] [the] rest of (closes: ${MONTH})`

export const STRETCH = `(${BOUNDED}|${PERIOD}|(in|during) (span: {named:future}))`
/** A month alone, as in "and Feb?". */
const A_MONTH = `[in|for] (span: (named: (short: ${MONTHS.join('|')})))`
/** Asks for the part of a list that falls due in some stretch. */
export const PART_DUE = `${A_MONTH}|(how much|what|which) of (that|it|those|them) [is|are|falls|fall] [due] ${STRETCH}`

/** The last day of one end of a stretch. "Before March" stops short of that month, and "before the 15th" of that day. */
function dayAt(said: Said, name: string): Temporal.PlainDate | undefined {
  const range = said.range(name)
  if (!range) return undefined
  const captures = said.captures.filter(({ start, end }) => start >= range.start && end <= range.end)
  const own = new Said(said.line, captures, said.scene)
  const last = Temporal.PlainDate.from(deadline.read(own, name) ?? said.today)
  const words = said.word(name)
  if (own.has('closing') && /\b(?:mid|early|start|beginning)/.test(words))
    return last.with({ day: /\bmid/.test(words) ? 15 : /early/.test(words) ? 7 : 1 })
  const isPeriod = own.has('closing') || own.has('ending')
  const first = own.word('ending') === 'week' ? last.subtract({ days: 6 }) : last.with({ day: 1 })
  if (/\bend of/.test(words)) return last
  if (name === 'opens') return isPeriod && !said.has('later') ? first : last
  return said.has('sooner') ? (isPeriod ? first : last).subtract({ days: 1 }) : last
}

function stretchOf(said: Said, name: string): Dates.Span | undefined {
  const [opens, closes] = [dayAt(said, 'opens'), dayAt(said, 'closes')]
  const first = opens?.add({ days: said.has('later') ? 1 : 0 }) ?? said.today
  // "After the 15th" is the rest of that month.
  const last = closes ?? (opens && first.with({ day: 31 }))
  if (!last) return span.read(said, name)
  if (Temporal.PlainDate.compare(first, last) > 0)
    throw new Question('Which days do you mean? Give them as in “from March 10 to March 20”.')
  const [, unit] = /end of (?:the |this )?(year|month)$/.exec(said.word('closes')) ?? []
  const day = format(last.toString())
  const from = first.equals(last) ? `on ${day}` : `from ${format(first.toString())} to ${day}`
  const label = opens ? from : `by ${unit ? `the end of the ${unit}` : day}`
  return Dates.span(first, last.add({ days: 1 }), label, said.scene)
}

export const stretch = Slot.custom({
  schema: Dates.Span,
  read: stretchOf,
  find: [BOUNDED, 'due on (opens: (closes: the {day:ordinal}|{date:future}))', ...span.find],
})

/** Whether a date is in a stretch. What is overdue counts as due today. */
export function isWithin(
  date: string | null | undefined,
  { since, until }: Dates.Span,
  today: string,
  timeZone: string,
): boolean {
  const time = date ? Calendar.startOf(date < today ? today : date, timeZone) : undefined
  return time !== undefined && time >= since && time < until
}
