import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import type { Scene } from '../../../intent/context.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Span } from '../../../query/query.ts'

// What a question about the past leaves out, because the one before it said so.

/** Words that narrow nothing: what the figure is wanted for, and those that point back at the question before. */
export const beside = Slot.custom({
  schema: z.never(),
  read: () => undefined,
  scattered: true,
  find: [
    `(,|.|?|-|because|cos|cause|coz|bc) [i|i am|it is|just|my] (need|needs|trying|doing|filling|accountant|asking|curious|feel|feels|seems|for (tax|taxes)) [{words}]
      |for (my|the) (taxes|tax return|accountant|records|books)|for tax (purposes|reasons|season|time)
      |(within: of (that|it|those|these|them|this {end})|which [one|ones] (was|is|were|are|cost))
      |(by_party: each [one] of (them|those))
      |(same: (pay|paid|on|buy|bought|for) it)
      |(then: [in|for|over|during] (that|the same|same) (period|time|day|week|month|quarter|year|span|dates))`,
  ],
})

/** The slots of the question before, if that was about the past. */
export function askedBefore({ last }: Scene): Record<string, unknown> {
  const slots = last?.frames[0]?.slots ?? {}
  if (last?.intent === 'statement') return { spans: slots.span && [slots.span], prior: slots.prior }
  if (last?.intent === 'summary') return slots
  if (last?.intent === 'history') return { direction: 'out', ...slots }
  return last?.intent === 'income' ? { direction: 'in', ...slots } : {}
}

/** "Those two months", which are the spans of the last two answers. */
export const THOSE_SPANS =
  '(thoseSpans: [in|for|over|across|during] (those|these|both [of] [those|the]|the) (two|three|2|3) (days|weeks|months|years)|[in|for|over|across|during] (those|both) (days|weeks|months|years)) [together|combined]'

/** The span before the one that was asked about: "the month before", "the 30 before that", "the previous 30 days". */
export const THE_ONE_BEFORE =
  '[the] ((one|day|week|month|year|period|{count} [days|weeks|months]) before [that]|(previous|prior) (period|{count} [days|weeks|months]))'

/** The span from the first day of some to the last. */
export function covering(spans: Span[]): Span | undefined {
  const ends = spans.flatMap(({ first, last }) => [first, last]).sort()
  const [first, last] = [ends[0], ends.at(-1)]
  return first && last ? { first, last } : undefined
}

/** The spans of the last answer or, if it had one, of the last two. Those that meet are joined. */
export function spansBefore(scene: Scene): Span[] {
  const {
    spans = [],
    against,
    prior,
  } = askedBefore(scene) as { spans?: Span[]; against?: Span | 'previous'; prior?: { spans?: Span[] } }
  const other = spans[1] ?? (typeof against === 'object' ? against : prior?.spans?.[0])
  const both = [spans[0], other].filter((span) => span !== undefined)
  const [one, two] = both.toSorted((a, b) => a.first.localeCompare(b.first))
  if (!one) throw new Question('Which dates do you mean?')
  return two && two.first > Calendar.addDays(one.last, 1) ? both : [covering(both) ?? one]
}

const SHAPE = /^(?:by_|as_|measure_|largest|latest)/
const SUBJECT = /^(?:payee|about|agents?|amount|over|under|except|exceptPayee|span|ever)$/

/** Whether a question is all about the last answer: "how much of that was rent?", or just "the biggest one?". */
export function isWithin(said: Said): boolean {
  const has = (name: RegExp): boolean => said.captures.some((capture) => name.test(capture.name))
  const isOwn = has(SUBJECT) || said.line.tokens.some(({ word }) => /^(?:i|my|me|we|our)$/.test(word))
  const compares = has(/^(?:against|previous)$/) && !has(SUBJECT) && /\b(?:that|it|this|those)\b/i.test(said.line.text)
  return said.has('within') || compares || (has(SHAPE) && !isOwn)
}

/** Whether it is about the same time, as one that begins with "and" or "so" is. */
export function isSameTime(said: Said): boolean {
  const leads = said.line.tokens.slice(0, 2).some(({ word }) => /^(?:and|so|anything)$/.test(word))
  const isAllTime = /\b(?:far|total|all|altogether|last|when)\b/i.test(said.line.text)
  return isWithin(said) || said.has('then') || (leads && !isAllTime)
}

/** Whether it is about the same payee and purpose. To ask for each payee or category is to leave them. */
export function isSameSubject(said: Said): boolean {
  const regroups = said.has('by_category') || (said.has('by_party') && /most|top|biggest/i.test(said.line.text))
  return said.has('same') || (isWithin(said) && !regroups)
}

/**
 * A slot that takes its value from the question before, where the new one has none and passes the test. A sequel says
 * for itself what it keeps.
 */
export function carried<Value>(keeps: (said: Said) => boolean, slot: Slot.Slot<Value>): Slot.Slot<Value> {
  return {
    ...slot,
    read: (said, name) =>
      slot.read(said, name) ??
      (keeps(said) && !said.has('sequel') ? slot.schema.safeParse(askedBefore(said.scene)[name]).data : undefined),
  }
}
