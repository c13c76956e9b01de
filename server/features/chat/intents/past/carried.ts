import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Span } from '../../../query/query.ts'
import { othersIn, pointerIn, pointsAtAgent, pointsAtThing, pointsBack, unbackedIn } from './relating.ts'

// What a question about the past leaves out, because the one before it said so.

export const SAME_TIME =
  '[in|for|over|during] (that|the same|same|that same|those same) (period|time|day|week|month|months|quarter|year|span|dates|window|stretch|range|timeframe|time frame)'

/** Words that narrow nothing: what the figure is wanted for, and those that point back at the question before. */
export const beside = Slot.custom({
  schema: z.never(),
  read: () => undefined,
  scattered: true,
  find: [
    `(aside: (,|.|?|-|because|cos|cause|coz|bc) [i|i am|it is|just|my] (need|needs|trying|doing|filling|accountant|asking|curious|feel|feels|seems|for (tax|taxes)) [{words}]
      |(,|.|?|-) (it|this) is for {words})|for (my|the) (taxes|tax return|accountant|records|books)|for tax (purposes|reasons|season|time)
      |(she|he|they) [also|just|now] (wants|want|needs|need|asked|asks|is asking) [for|to (know|see)]|for (a|an|my|the) [{noun}] (application|form|forms)
      |between them|all in {end}|in all
      |(within: of (that|it|those|these|them|this {end})|which [one|ones] (was|is|were|are|cost))
      |(by_party: each [one] of (them|those))
      |(same: (pay|paid|on|buy|bought|for) it)|{start} [ok|so|happy] new year|these days|out of (interest|curiosity)|(income|earnings|expenses|spending|total) first {end}|[or] whenever|[to] (anyone: other people)
      |(then: ${SAME_TIME}|back then)`,
  ],
})

/** The slots of the question before, if that was about the past. */
export function askedBefore({ last }: Scene): Record<string, unknown> {
  const slots = last?.frames[0]?.slots ?? {}
  if (last?.intent === 'statement')
    return { spans: slots.span && [slots.span], prior: slots.prior, direction: slots.side }
  if (last?.intent === 'summary') return slots
  if (last?.intent === 'history') return { direction: 'out', ...slots }
  return last?.intent === 'income' ? { direction: 'in', ...slots } : {}
}

/** The payee or the purpose that "it" stands for, whether the last topic was a question, a payment or a bill. */
export function subjectBefore(scene: Scene, said: Said): Record<string, unknown> {
  const { last } = scene
  if (pointsAtThing(said) && !askedBefore(scene).direction) {
    // "That job" is what some payments were for, and not all else that went to their payee.
    const [only, another] = new Set(last?.frames.flatMap(({ slots: s }) => s.about ?? s.memo ?? s.note ?? s.name ?? []))
    return { about: only && !another ? [only] : undefined }
  }
  // No one item of a list is "it".
  const { payee, about, name, memo, note } = (last?.frames[1] ? undefined : last?.frames[0]?.slots) ?? {}
  const purpose = about ?? (payee ? undefined : (name ?? memo ?? note))
  return { payee, about: purpose && [purpose].flat() }
}

/** What "else" and "other" leave out: the payee or the purpose that was last spoken of. */
export function othersBefore(said: Said): string | undefined {
  const [frame, another] = said.scene.last?.frames ?? []
  if (!frame || another || !(othersIn(said) ?? said.has('anyone'))) return undefined
  const { payee, about, memo } = frame.slots
  const party = said.has('payee') ? undefined : Party.safeParse(payee).data
  const purpose = said.has('about') ? '' : [about ?? memo ?? []].flat().join(' and ')
  const isOfThings = /\b(?:what|\w+thing) else\b/i.test(said.line.text)
  return (isOfThings && Boolean(about) && purpose) || (party && nameOf(party)) || purpose || undefined
}

/** Lets no figure be given while a word that relates the question to something else has taken nothing from it. */
export function related(pointer: (said: Said) => string | undefined = pointerIn, hasSubject = true): Slot.Slot<never> {
  return Slot.custom({
    schema: z.never(),
    read(said) {
      if (said.has('sequel')) return undefined
      const words = isNew(said) ? pointer(said) : undefined
      const isTaken =
        (!pointsAtThing(said) && Object.keys(askedBefore(said.scene)).length > 0) ||
        (hasSubject && isSameSubject(said) && Object.values(subjectBefore(said.scene, said)).some(Boolean))
      const isAgent = hasSubject && words === 'it' && pointsAtAgent(said)
      // "Has Raj had anything else?" is answered by all that he had, since the answer lists it.
      const isListed = said.has('payee') && /\b(?:(?:what|\w+thing) else|any other payments?)\b/i.test(said.line.text)
      const word =
        (!(isAgent || (isTaken && pointsBack(said, words))) && words) ||
        (!isListed && !othersBefore(said) && othersIn(said)) ||
        unbackedIn(said)
      if (word) throw new Question(`Which payments do you mean by “${word}”? Name a payee, a purpose or a time.`)
      return undefined
    },
  })
}

/** "Those two months", which are the spans of the last two answers. */
export const THOSE_SPANS =
  '(thoseSpans: [in|for|over|across|during] (those|these|both [of] [those|the]|the) (two|three|2|3) (days|weeks|months|years)|(over|across) ((those|the) two|both [of them]) {end}|[in|for|over|across|during] (those|both) (days|weeks|months|years)) [together|combined]'

/** The span before the one that was asked about: "the month before", "the 30 before that", "the previous 30 days". */
export const THE_ONE_BEFORE =
  '[the] ((one|day|week|month|year|period|{count} [days|weeks|months]) before [that]|(previous|prior) (period|{count} [days|weeks|months]))'

/** The span from the first day of some to the last. */
export function covering(spans: Span[]): Span | undefined {
  const ends = spans.flatMap(({ first, last }) => [first, last]).sort()
  const [first, last] = [ends[0], ends.at(-1)]
  return first && last ? { first, last } : undefined
}

/** Two spans as one, if they meet or overlap. */
export function joined(both: Span[]): Span[] {
  const [one, two] = both.toSorted((a, b) => a.first.localeCompare(b.first))
  return !one || (two && two.first > Calendar.addDays(one.last, 1)) ? both : [covering(both) ?? one]
}

/** The spans of the last answer or, if it had one, of the last two. Those that meet are joined, unless `apart`. */
export function spansBefore(scene: Scene, apart = false): Span[] {
  const {
    spans = [],
    against,
    prior,
  } = askedBefore(scene) as { spans?: Span[]; against?: Span | 'previous'; prior?: { spans?: Span[] } }
  const other = spans[1] ?? (typeof against === 'object' ? against : prior?.spans?.[0])
  const both = [spans[0], other].filter((span) => span !== undefined)
  if (!both[0]) throw new Question('Which dates do you mean?')
  return apart ? both : joined(both)
}

const SHAPE = /^(?:by_|as_|measure_|largest|latest)/
const THE_ITEMS = /\b(?:the|those|these) (?:\w+ )?(?:payments|expenses|transactions|purchases|items)\b/i
const SUBJECT = /^(?:payee|about|agents?|amount|over|under|except|exceptPayee|span|ever)$/

/** Whether a question is all about the last answer: "how much of that was rent?", or just "the biggest one?". */
export function isWithin(said: Said): boolean {
  const has = (name: RegExp): boolean => said.captures.some((capture) => name.test(capture.name))
  const isOwn = has(SUBJECT) || said.line.tokens.some(({ word }) => /^(?:i|my|me|we|our)$/.test(word))
  const compares = has(/^(?:against|previous)$/) && !has(SUBJECT) && /\b(?:that|it|this|those)\b/i.test(said.line.text)
  const lists = THE_ITEMS.test(said.line.text) && !has(SUBJECT) && !said.has('latest')
  const reshapes = has(SHAPE) && !isOwn && Object.keys(askedBefore(said.scene)).length > 0
  const points = pointsBack(said) && Object.keys(askedBefore(said.scene)).length > 0
  return said.has('within') || compares || lists || reshapes || points
}

/** Whether it is about the same time, as one that begins with "and" or "so" is. */
export function isSameTime(said: Said): boolean {
  const leads = said.line.tokens.slice(0, 2).some(({ word }) => /^(?:and|so|anything|about|minus)$/.test(word))
  const isAllTime = /\b(?:far|total|all|altogether|last|when)\b/i.test(said.line.text)
  return isWithin(said) || said.has('then') || (leads && !isAllTime)
}

/** Whether it asks when something last happened, which no earlier question's dates may limit. */
export function asksLastTime(said: Said): boolean {
  return /\b(?:when|how long)\b.*\b(?:last|latest)\b|\blast time\b/.test(Line.words(said.line))
}

/** A stretch of so many days is what a conversation is on, as "2026" is while the accounts are done. */
const LONG = 28

/**
 * Whether a question that names no time may still be about the month or the year of the one before. "Have I paid" and
 * "so far" run up to now. This is less sure than `isSameTime`, so the answer gives the figure for all time too.
 */
export function mayKeepTime(said: Said): boolean {
  const { spans = [], against } = askedBefore(said.scene)
  const [span, second = against] = spans as Span[]
  const isOpen = /\b(?:far|ever|all|altogether|last|latest|recent|when|have|has|usually|average|per|by|each|monthly)\b/
  const words = Line.words(said.line).replace(/\bby (?:category|payee|client|person)\b/, '')
  if (!span || second || said.has('amount') || said.has('against') || isOpen.test(words)) return false
  return Calendar.daysBetween(span.first, span.last) + 1 >= LONG && span.last < said.today.toString()
}

/** "Did I pay in December?" has no object, and so asks about what was just spoken of. */
const NO_OBJECT =
  /\b(?:did|have) (?:i|we) (?:last |already |even |actually |really )?(?:pay|paid)(?! (?:out|any|some|for|to|much))\b/

/** Whether it is about the same payee and purpose. To ask for each payee or category is to leave them. */
export function isSameSubject(said: Said): boolean {
  const regroups = said.has('by_category') || (said.has('by_party') && /most|top|biggest/i.test(said.line.text))
  const words = Line.words(said.line)
  const isAll = /\b(?:income|earnings|spending|everyone|everybody)\b/.test(words)
  const widens =
    !said.has('within') && (isAll || (said.has('largest') && /\b(?:expense|thing|purchase)s?\b/.test(words)))
  const isBare = NO_OBJECT.test(words) && !/\b(?:what|who|whom|much|many)\b/.test(words)
  const isNamed = said.has('payee') || said.has('about')
  if (othersBefore(said)) return false
  // The "those" of "what did I clear after those?" is more than the last entry.
  if (pointsBack(said) && !said.has('net') && !regroups && (!widens || said.has('refers'))) return true
  return said.has('same') || pointsAtThing(said) || (isBare && !isNamed) || (isWithin(said) && !regroups && !widens)
}

/** Whether a message is a question of its own. A sequel says for itself what it keeps, and a follow-up keeps all. */
export function isNew(said: Said): boolean {
  return !said.has('sequel') && !said.scene.amended
}

/** A slot that takes its value from the topic before, where the new question has none and passes the test. */
export function carried<Value>(
  keeps: (said: Said) => boolean,
  slot: Slot.Slot<Value>,
  before: (scene: Scene, said: Said) => Record<string, unknown> = askedBefore,
): Slot.Slot<Value> {
  return {
    ...slot,
    read: (said, name) =>
      slot.read(said, name) ??
      (isNew(said) && keeps(said) ? slot.schema.safeParse(before(said.scene, said)[name]).data : undefined),
  }
}
