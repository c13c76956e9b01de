import type { Topic } from '../dialogue.ts'
import { type Finder, find, matchesOf } from '../finders.ts'
import * as Frame from '../frame.ts'
import type { Line } from '../grammar/line.ts'
import { asks } from '../grammar/question.ts'
import type { Range } from '../grammar/tokens.ts'
import type { Heard } from '../heard.ts'
import type { Intent } from '../intent.ts'
import type { Opinion } from '../opinion.ts'
import { type Reader, sceneOf } from '../reader.ts'
import { named, obstacle, type Request } from '../request.ts'
import type { Model } from './model.ts'
import { locate } from './quotes.ts'
import * as Sent from './sent.ts'
import { readingQuestion, type Suggestion, slotsOf } from './suggestion.ts'

/** The words that a suggestion gives each slot. Undefined if any of them is not in the message, or has no such slot. */
function pointersOf(line: Line, intent: Intent, { parts }: Suggestion): Map<string, Range> | undefined {
  const pointers = new Map<string, Range>()
  for (const { slot, words } of parts.filter((part) => part.words.trim())) {
    const range = locate(line, words)
    if (!range || !slotsOf(intent).includes(slot)) return undefined
    pointers.set(slot, range)
  }
  return pointers
}

/**
 * A pointer chooses among what a slot's own finder finds. Where that finds nothing there, the words are read as if they
 * answered a question about the slot, unless it takes a number: the finder had a reason to pass over "60 PEPE". Free
 * text has no edges that a finder could know, so there the pointer comes first.
 */
function guidedBy(pointers: Map<string, Range>): Finder {
  return (line, ranges, name, slot) => {
    const found = matchesOf(line, ranges, name, slot)
    const pointer = pointers.get(name)
    if (!pointer) return found
    const chosen = found.filter(({ start, end }) => start < pointer.end && end > pointer.start)
    if (chosen[0] && !/:(?:phrase|name)\}/.test(slot.answer ?? '')) return chosen
    const sources = slot.answer && !/:(?:amount|count)\}/.test(slot.answer) ? [slot.answer] : []
    const [answer] = matchesOf(line, [pointer], name, { ...slot, find: sources })
    if (answer) return [answer]
    return chosen[0] ? chosen : found
  }
}

/** Whether a model may go on from a topic. It may replace a draft, but nothing that was ordered, held or proposed. */
function mayFollow({ intent, frames, stage, cards }: Topic, request: Request): boolean {
  const onlyDrafts = stage === 'waiting' && !cards?.payments[0] && !cards?.proposals[0] && !cards?.confirmed?.[0]
  return (
    intent === request.intent.name && frames.length === 1 && (!request.intent.acts || stage === 'asked' || onlyDrafts)
  )
}

/** A request laid over the topic that it follows. */
function following(request: Request, topic: Topic): Heard {
  const frames = topic.frames.flatMap((base) =>
    request.frames.map((update) => {
      const { slots, faults } = Frame.amend(base, update)
      return { slots: request.intent.follow?.(base.slots, update.slots) ?? slots, faults }
    }),
  )
  return { requests: [{ ...request, frames }], follows: true, replaces: topic.stage === 'waiting' ? topic : undefined }
}

/**
 * What a model makes of a message, always as guesses. A suggestion counts only if something bears it out: the
 * classifier had it among its near intents or, where the classifier has no opinion, a slot could read the words that
 * it points at. Any other only becomes a button. With `topic`, the model is also told what the dialogue was last about.
 */
export async function consult(
  model: Model,
  line: Line,
  { reader, opinion, topic }: { reader: Reader; opinion: Opinion; topic: Topic | undefined },
): Promise<Heard> {
  const { intents } = reader
  const { sure, near } = opinion
  const input = { ...Sent.names(line), earlier: Sent.earlier(intents, topic), message: line.text }
  const answer = await model.ask(readingQuestion(intents, input))

  const requests = new Map<string, Request>()
  const offered = new Set(near)
  for (const suggestion of answer.intents) {
    const intent = named(intents, suggestion.intent)
    const pointers = intent && pointersOf(line, intent, suggestion)
    if (!intent || !pointers || intent.name === 'unknown') continue
    const all = [{ start: 0, end: line.tokens.length }]
    const request = find(intent, line, all, sceneOf(reader), guidedBy(pointers))
    // A refusal would withdraw a waiting order of the same intent, and a model's word is not enough for that.
    const problem = obstacle(request)
    if (problem && !asks(problem)) continue
    const isRead = [...pointers.keys()].some((slot) => request.frames[0]?.slots[slot] !== undefined)
    if (near.includes(intent.name) || (!sure && (isRead || intent.urgent)))
      requests.set(JSON.stringify([intent.name, request.frames]), request)
    else offered.add(intent.name)
  }

  const [first, second] = requests.values()
  if (answer.follows && topic && first && !second && mayFollow(topic, first)) return following(first, topic)
  return { requests: [...requests.values()], near: [...offered] }
}
