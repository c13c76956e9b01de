import * as Name from '../../../../shared/reading/name.ts'
import type { Topic } from '../dialogue.ts'
import * as Frame from '../frame.ts'
import type { Line } from '../grammar/line.ts'
import type { Intent } from '../intent.ts'
import { named } from '../request.ts'

// What goes to a model with a message.

/** How many characters of remembered names go with a message. */
export const CONTEXT_BUDGET = 1200

const MAX_VALUE = 160

/** Bursar's own text about something remembered, without its addresses, whole or shortened. */
export function excerpt(text: string): string {
  return text.replace(/0x[\da-f]+(?:…[\da-f]+)?/gi, 'an address').slice(0, MAX_VALUE)
}

/** Names of contacts and goals, those in the message first, until the budget is spent. No address is among them. */
export function names({ text, context }: Line): { contacts: string[]; goals: string[] } {
  const message = Name.key(text)
  const known = context.memories.filter(({ kind }) => kind === 'contact' || kind === 'goal')
  const rank = ({ kind, subject }: (typeof known)[number]): number =>
    message.includes(subject) ? 0 : kind === 'goal' ? 1 : 2
  const sent = { contacts: [] as string[], goals: [] as string[] }
  let left = CONTEXT_BUDGET
  for (const { kind, value } of known.toSorted((a, b) => rank(a) - rank(b))) {
    left -= JSON.stringify(value.name).length + 1
    if (left < 0) break
    sent[kind === 'goal' ? 'goals' : 'contacts'].push(String(value.name))
  }
  return sent
}

/** The dialogue's last topic: its intent, how far it got, the slots that are known and the one that was asked for. */
export function earlier(intents: readonly Intent[], topic: Topic | undefined): object | undefined {
  const [intent, frame] = [named(intents, topic?.intent), topic?.frames.at(-1)]
  if (!topic || !intent || !frame) return undefined
  const slots = Object.entries(frame.slots).map(([name, value]) => [
    name,
    excerpt(
      typeof value === 'string' ? value : JSON.stringify(value, (key, part) => (key === 'address' ? undefined : part)),
    ),
  ])
  return {
    intent: intent.name,
    stage: topic.stage,
    slots: Object.fromEntries(slots),
    askedFor: Frame.obstacle(intent, frame)?.slot,
  }
}
