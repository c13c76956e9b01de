import { isDeepStrictEqual } from 'node:util'
import { Temporal } from 'temporal-polyfill'
import { When } from '../../../shared/api/when.ts'
import { amend } from './amend.ts'
import type { Topic } from './dialogue.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { holds } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { asking, changedBy, matched, replacing } from './order-clauses.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { isQuestion } from './reasons.ts'
import { obstacle } from './request.ts'
import { sequel } from './sequel.ts'

// Follow-ups that say which of a schedule's payments they are for: each one, the first, or those from some date on.

export const EACH_TIME = '((each|every|[at] a) time|(per|each|a) payment)'
const ONLY_FIRST =
  /\b(?:(?:only|just) )?(?:for )?(?:this (?:month|week|time|once)|the first (?:one|time|month|week|payment))(?: only)?\b/i
const AFTERWARDS = /\b(?:and |but )?(?:then )?(?:after that|from then on|thereafter|afterwards|then)\b,?/i
const FILLER =
  /^(?:(?:ok|no|sorry|actually|but|that['’]?s|that is|it['’]?s|it is|make it|go back to|back to)\b|[,.; ])+|[,.; ]+$/gi

const MAX_DAYS_AHEAD = 1000

const SOME_ONLY =
  /\b(?:(?:only|just) (?:for |in )?(?:this|next|the next|the first|one) (?:month|week|time|once|one|payment)|(?:this|next) (?:month|week|time|one) only|for (?:the (?:first|next) (?:\S+ )?|one |a )(?:one|month|week|payment)s?|(?<!(?:from|starting|starting with|as of) )the (?:first|next) (?:one|payment)|this (?:time|once)|one-off|temporarily|(?:then|after that) (?:go )?(?:back|as usual|normal|(?:the |\$ ?)?\d\w*))\b/
const UNTIL_THEN =
  /\d\w* (?:\w+ ){0,2}(?:until|till)\b|\d\w* (?:usdc )?(?:for )?(?:this|next) (?:month|week)\b|^(?:this|next) (?:month|week)\b/
const LASTING = /\b(?:from|start\w*|as of|onwards?|every|always)\b/
const CHANGING =
  /\b(?:make|change|move|raise|lower) (?:it|that)\b|\bafter that\b|^(?:(?:only|just|this|next|month|week|time|,) )*(?:the |\$ ?)?\d\S*(?! (?:on|for) (?!the first|the next|this|next))(?: |$)/

/** Whether a new amount or day is for some of a schedule's payments only: "80 for the first month, then 60". */
export function isForSome(text: string): boolean {
  const words = text.toLowerCase()
  return SOME_ONLY.test(words) || (UNTIL_THEN.test(words) && !LASTING.test(words))
}

/** A change to a schedule that was just signed or shown is for that schedule, and corrects no order. */
export function ofSigned(reader: Reader, line: Line.Line): Heard | undefined {
  const [topic] = topicsOf(reader)
  const { payee, memo, which = memo, when } = topic?.frames[0]?.slots ?? {}
  const isMade = topic?.stage === 'done' && /^(?:pay|schedule)$/.test(topic.intent) && When.safeParse(when).data?.every
  if (!topic || topic.frames[1] || !(isMade || /^(?:listSchedules|changeSchedule|skipSchedule)$/.test(topic.intent)))
    return undefined
  if (!CHANGING.test(Line.words(line)) || !/\d/.test(line.text) || isQuestion(line) || holds(line, 'known'))
    return undefined
  const slots = JSON.parse(JSON.stringify({ payee, which }))
  if (isForSome(line.text)) return asking(reader, 'changeSchedule', slots)
  const shown = { ...topic, intent: 'listSchedules', frames: [{ slots, faults: {} }] }
  const request = isMade && reader.settled && sequel(reader.intents, line, shown, sceneOf(reader))
  return request && request.intent.name === 'changeSchedule' ? { requests: [request], follows: true } : undefined
}

/** After a schedule, "60 each time" is its amount, and no limit on all payments. */
export function eachTime(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const repeats = topic.frames.some(({ slots }) => When.safeParse(slots.when).data?.every)
  const said = repeats && matched(reader, line, `{amount} ${EACH_TIME}`)
  const request = said && topicsOf(reader)[0] === topic && changedBy(reader, said.text('amount'), topic)
  return request ? replacing(topic, request) : undefined
}

/** "Only this month, after that the 3rd" is one payment, and a schedule that starts in the next period. */
export function afterFirst(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [head = '', tail, more] = line.text.split(AFTERWARDS)
  if (topic.stage !== 'waiting' || topic.frames[1] || !tail || more || !ONLY_FIRST.test(head)) return undefined
  const [own, rest = ''] = [head.replace(ONLY_FIRST, ''), tail].map((words) => words.replace(FILLER, ''))
  const request = changedBy(reader, rest, topic)
  const [[first] = [], [later] = []] = [own ? changedBy(reader, own, topic)?.frames : topic.frames, request?.frames]
  const [once, next] = [first, later].map((frame) => When.safeParse(frame?.slots.when).data)
  const every = next?.every ?? (/\bmonth\b/i.test(head) ? 'month' : undefined)
  if (!request || !first || !later || !once || !next || !every || next.times === 1) return undefined
  const paid = Temporal.PlainDate.from(once.date)
  const daysLeft = { day: 0, week: 7 - paid.dayOfWeek, month: paid.daysInMonth - paid.day, year: 0 }[every]
  let date = Temporal.PlainDate.from(next.date)
  // The dates are stepped through one by one.
  if (paid.since(date).days > MAX_DAYS_AHEAD) return undefined
  const day = every === 'month' ? (next.day ?? date.day) : undefined
  while (date.since(paid).days <= daysLeft) date = date.add({ [`${every}s`]: next.interval ?? 1 })
  const when = {
    ...next,
    every,
    day,
    date: date.with({ day: day ?? date.day }).toString(),
    times: next.times && next.times - 1,
  }
  const frames = [
    Frame.amend(first, { slots: { when: { date: once.date, time: once.time } }, faults: {} }),
    Frame.amend(later, { slots: { when }, faults: {} }),
  ]
  return replacing(topic, { ...request, frames })
}

/** "It goes up to 4 from February" keeps the payments before then, as a schedule of their own at the old amount. */
export function fromThen(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  const old = When.safeParse(frame?.slots.when).data
  const words = Line.words(line)
  if (topic.stage !== 'waiting' || !frame || another || !old?.every || old.times) return undefined
  if (!/\d (?:\S+ ){0,3}from (?![$\d])|^from /.test(words) || /\b(?:start|begin|instead|first)|\?/.test(words))
    return undefined
  const { request } = amend(reader.intents, line, topic, sceneOf(reader), false) ?? {}
  const [raised] = request && !obstacle(request) ? request.frames : []
  const next = When.safeParse(raised?.slots.when).data
  const { amount, when } = frame.slots
  if (!request || !raised || !next || next.date <= old.date || raised.slots.amount === amount) return undefined
  if (!isDeepStrictEqual({ ...raised.slots, amount, when }, frame.slots)) return undefined
  const until = Temporal.PlainDate.from(next.date).subtract({ days: 1 }).toString()
  const frames = [Frame.amend(frame, { slots: { when: { ...old, until } }, faults: {} }), raised]
  return replacing(topic, { ...request, frames })
}
