import { type Dialogue, type Topic, waitingTopic } from './dialogue.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { terms } from './grammar/terms.ts'
import type { Intent } from './intent.ts'
import type { Heard } from './reading.ts'
import { stems } from './remembered.ts'
import { named, type Request } from './request.ts'

// Requests that were read by themselves, and turn out to be about what was said before.

/** The slots that say what a request is about. */
const SUBJECTS = ['agent', 'goal', 'payee', 'which']

/** A guess that says "it" or "that" and names no subject takes the last topic's, if both are under one heading. */
export function inherit(
  intents: readonly Intent[],
  line: Line.Line,
  request: Request,
  last: Topic | undefined,
): Request {
  const { intent, frames } = request
  const [frame] = frames
  const [before, another] = last?.frames ?? []
  const refers = line.tokens.some(({ word }) => /^(?:it|its|that)$/.test(word))
  const related = named(intents, last?.intent)?.help.group === intent.help.group
  // In "pay it", the word is the money and not the payee.
  if (!refers || !related || intent.check || !frame || frames[1] || !before || another) return request
  if (Frame.given(frame).some((name) => SUBJECTS.includes(name) || name === 'about')) return request
  const fitting = SUBJECTS.filter((name) => intent.slots[name]?.schema.safeParse(before.slots[name]).success)
  const slots = Object.fromEntries(fitting.map((name) => [name, before.slots[name]]))
  return { ...request, frames: [Frame.amend({ slots, faults: {} }, frame)] }
}

/** The agent or the goal that a topic was about, with the slot that takes it. Of agents at large, the only one. */
function subjectOf(intents: readonly Intent[], { context }: Line.Line, topic: Topic): [string, string] | undefined {
  const { agent, goal, about } = topic.frames.at(-1)?.slots ?? {}
  const [only, another] = context.memories.filter(({ kind }) => kind === 'agent')
  if (typeof agent === 'string' && agent !== '*') return ['agent', agent]
  if (only && !another && topic.intent !== 'connectAgent' && named(intents, topic.intent)?.help.group === 'Agents')
    return ['agent', String(only.value.name)]
  const name = topic.intent === 'goalProgress' ? (about ?? goal) : goal
  return typeof name === 'string' ? ['goal', name] : undefined
}

/**
 * A message with its first "it" or "that" spelt out as the agent or the goal that was last spoken of: "has it spent
 * much" becomes "has Claude spent much". `slot` is the one that an intent needs for this reading to make sense.
 */
export function spellOut(
  intents: readonly Intent[],
  line: Line.Line,
  topic: Topic | undefined,
): { line: Line.Line; slot: string } | undefined {
  const [slot, name] = (topic && subjectOf(intents, line, topic)) ?? []
  const token = line.tokens.find(({ word }) => word === 'it' || word === (slot === 'goal' ? 'that' : 'its'))
  if (!slot || !token) return undefined
  // In "revoke Cursor, I will redo it", the message has a subject of its own.
  const names = (at: number, start: number): boolean =>
    Boolean(terms[slot]?.(line, at)[0] ?? (at > 0 && start < token.start && terms.noun?.(line, at)[0]))
  if (line.tokens.some(({ start }, at) => names(at, start))) return undefined
  const text = `${line.text.slice(0, token.start)}${name}${token.word === 'its' ? "'s" : ''} ${line.text.slice(token.end)}`
  return { line: Line.of(text, line.context), slot }
}

/**
 * "Lunch was 28, not 18" corrects an entry. While that entry is only a draft, it corrects the draft: an intent that
 * `revises` gives its amount to the waiting topic, provided that all else that it says is true of that topic.
 */
export function revision(
  intents: readonly Intent[],
  [request, more]: Request[],
  dialogue: Dialogue | undefined,
): Heard | undefined {
  const topic = waitingTopic(dialogue)
  const intent = named(intents, topic?.intent)
  const [frame, another] = topic?.frames ?? []
  const [said] = request?.frames ?? []
  if (!request || more || !intent || !frame || another || !said || Object.keys(said.faults)[0]) return undefined
  const { amount, ...others } = said.slots
  const held = stems(JSON.stringify(Object.values(frame.slots)))
  const agrees = Object.values(others).every(
    (value) =>
      value === frame.slots.amount ||
      (!Number(value) && stems(JSON.stringify(value)).every((word) => held.includes(word))),
  )
  if (!amount || !agrees || !request.intent.revises?.(intent, frame.slots)) return undefined
  const frames = [Frame.amend(frame, { slots: { amount }, faults: {} })]
  return { requests: [{ intent, frames, guess: true, scene: request.scene }], follows: true, replaces: topic }
}
