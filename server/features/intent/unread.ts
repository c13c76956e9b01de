import { find } from './finders.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { holds } from './grammar/terms.ts'
import type { Intent } from './intent.ts'
import type { Opinion } from './opinion.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { isQuestion, pointsBack } from './reasons.ts'
import { inherit } from './reference.ts'
import { stems } from './remembered.ts'
import { named, obstacle, type Request } from './request.ts'

// A message that was not understood: the buttons that it gets, and the messages that build on it.

const SUBJECTS = ['payee', 'who', 'about', 'span', 'lead']
const SHORT = 6
export const MAX_OFFERED = 3

function wholly(intent: Intent, line: Line.Line, reader: Reader): Request {
  return find(intent, line, [{ start: 0, end: line.tokens.length }], sceneOf(reader))
}

/** The intents to offer, best first. A question is offered answers before changes, and the conversation's topic has a place. */
export function suggested(reader: Reader, line: Line.Line, near: string[]): string[] {
  const asks = isQuestion(line)
  const offered = near
    .flatMap((name) => named(reader.intents, name) ?? [])
    .filter(({ help }) => help.group !== 'Talk')
    .slice(0, MAX_OFFERED)
    .sort((a, b) => (asks ? Number(a.acts) - Number(b.acts) : 0))
  const [topic] = topicsOf(reader)
  const intent = named(reader.intents, topic?.intent)
  const { shownBy } =
    [intent, ...reader.intents].find((one) => one?.shownBy && one.help.group === intent?.help.group) ?? {}
  const own = asks && intent?.acts ? named(reader.intents, shownBy) : intent
  // A change that is done is worth offering again only with a new figure, and a payment never.
  const isOver = own?.acts && (own.check || (topic?.stage === 'done' && !holds(line, 'number')))
  const goesOn = pointsBack(line) || line.tokens.length <= SHORT
  if (own && offered[0] && goesOn && !isOver && !offered.includes(own)) {
    const isOnSubject = offered.slice(0, 2).some(({ help }) => help.group === own.help.group)
    offered.splice(asks && !isOnSubject ? 1 : 2, 0, own)
  }
  return offered.map(({ name }) => name)
}

/** One of the likeliest intents, where its slots bear it out so well that the classifier need not be sure. */
export function borneOut(reader: Reader, line: Line.Line, { best, rivals = [] }: Opinion): Request | undefined {
  return [best, ...rivals]
    .flatMap((name) => named(reader.intents, name) ?? [])
    .flatMap((intent) => (intent.borneOutBy ? wholly(intent, line, reader) : []))
    .find((request) => !obstacle(request) && request.intent.borneOutBy?.some((name) => request.frames[0]?.slots[name]))
}

/** An opinion without a best guess that needs its slots to bear it out, and found no more than a figure for them. */
export function unlessEmpty(reader: Reader, line: Line.Line, opinion: Opinion): Opinion {
  const intent = named(reader.intents, opinion.sure)
  const [frame] = intent?.borneOutBy ? wholly(intent, line, reader).frames : []
  const [rival, ...rivals] = opinion.rivals ?? []
  if (!frame || Frame.given(frame).some((name) => name !== 'amount') || !(rival ?? opinion.doubtful)) return opinion
  const asks = named(reader.intents, rival)?.acts === false
  return { ...opinion, sure: asks ? rival : undefined, best: rival, rivals, doubtful: true }
}

/** The suggestion that is accepted in other words than its button's: "yes make the invoice". */
export function typedChoice(reader: Reader, line: Line.Line): Intent | undefined {
  if (!sceneOf(reader).unread || line.tokens.length > SHORT || holds(line, 'number')) return undefined
  const words = stems(line.text).filter((word) => !/^(?:yes|yeah|yep|ok|just)$/.test(word))
  const [only, another] = (reader.dialogue?.offer?.intents ?? [])
    .flatMap((name) => named(reader.intents, name) ?? [])
    .filter(
      ({ kind, help }) =>
        words[0] && kind !== 'cancel' && help.group !== 'Talk' && stems(help.label).join() === words.join(),
    )
  return another ? undefined : only
}

/** A suggested intent, read from the message that it was suggested for, in the light of the conversation. */
export function taking(reader: Reader, intent: Intent, text: string): Request {
  const line = Line.of(text, reader)
  const request = wholly(intent, line, reader)
  return text ? inherit(line, request) : request
}

/** A guess at one of the intents that were just suggested takes what it lacks from the message that they were for. */
export function accepting(reader: Reader, request: Request): Request {
  const { offer } = reader.dialogue ?? {}
  const { intent, frames } = request
  const [frame, another] = frames
  if (!offer?.intents.includes(intent.name) || !frame || another || intent.check) return request
  // A new question can easily be among the lesser suggestions by chance.
  if (!intent.acts && offer.intents[0] !== intent.name) return request
  // A message that says what it is about has no use for the words of another.
  if (!obstacle(request) && SUBJECTS.some((name) => name in frame.slots)) return request
  const [before] = wholly(intent, Line.of(offer.text, reader), reader).frames
  return before ? { ...request, frames: [Frame.amend({ ...before, faults: {} }, frame)] } : request
}
