import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { holds } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { isQuestion, pointsBack } from './reasons.ts'
import { stems } from './remembered.ts'
import { named, type Request } from './request.ts'

export const FURTHER =
  /^(?:and|plus)\b|\b(?:again|same|another|more|also|too|as well|both|other|new|second|rest|half)\b/
const KEEPS = /^(?:(?:yes|yeah|yep|ok|just|please|can you|,) )*(?:log|record|track|add)\b/
const FILLERS = stems('yes yeah yep ok just log record track add ledger')
const RECORDS = /^(?:record(?:Income|Expense)|iOwe|owedToMe|splitBill|addBill|addLead)$/
const KEPT = { code: 'UNCLEAR', message: 'I have that already, so I changed nothing.' }

/**
 * People tell a story and then say what to do with it: "got 40 for a lesson", "put that down as income". Where the first
 * has already led to that, the second is the same request, and must not make a second record.
 */
export function restating(reader: Reader, line: Line.Line, [request, more]: Request[]): Heard | undefined {
  const [topic] = topicsOf(reader)
  const intent = named(reader.intents, topic?.intent)
  const scene = sceneOf(reader)
  if (!topic || !intent?.acts || intent.check || topic.stage === 'asked' || scene.unread || more) return undefined
  if (!pointsBack(line) || holds(line, 'number') || isQuestion(line) || FURTHER.test(Line.words(line))) return undefined

  const known = stems(JSON.stringify([intent.help.label, ...topic.frames.map(({ slots }) => Object.values(slots))]))
  const isKnown = (words: string, also: string[] = []): boolean =>
    stems(words).every((word) => known.includes(word) || also.includes(word))
  const [said = { slots: {}, faults: {} }, another] = request?.frames ?? []
  const isShare = intent.name === 'splitBill' && /^(?:iOwe|owedToMe)$/.test(request?.intent.name ?? '')
  const isSame = request
    ? !request.problem && (request.intent === intent || isShare)
    : RECORDS.test(intent.name) && KEEPS.test(Line.words(line)) && isKnown(line.text, FILLERS)
  const news = Object.entries(said.slots).filter(([, value]) => !isKnown(JSON.stringify(value)))
  // Only the draft of an entry takes a part that it lacked, such as its category.
  const adds = intent.kind === 'record' && topic.stage === 'waiting' && !isShare
  const differs = news.some(([name]) => !adds || topic.frames.some(({ slots }) => name in slots))
  if (!isSame || differs || another || Object.keys(said.faults)[0]) return undefined
  if (topic.stage === 'done')
    return RECORDS.test(intent.name)
      ? { requests: [{ intent, frames: [], guess: true, scene, problem: KEPT }], follows: true }
      : undefined
  const frames = topic.frames.map((frame) => Frame.amend(frame, { slots: Object.fromEntries(news), faults: {} }))
  return { requests: [{ intent, frames, guess: true, scene }], follows: true, replaces: topic }
}
