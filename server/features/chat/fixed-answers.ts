import { describeFacts, type Matter } from '../advice/facts.ts'
import { answers, type Listed } from '../intent/answers/answers.ts'
import { type Least, nearest } from '../intent/answers/nearest.ts'
import type { Outcome, Turn } from './definition.ts'

async function give({ context, at, memoryOff }: Turn, given: Listed[], matter: Matter = {}): Promise<Outcome> {
  const facts = memoryOff ? [] : (given[0]?.figures ?? [])
  const lines = [...given.map(({ reply }) => reply), ...(await describeFacts(context, at, facts, matter))]
  return { reply: lines.join('\n'), suggestions: [...new Set(given.flatMap(({ buttons = [] }) => buttons))] }
}

export function answerNamed(turn: Turn, name: string, matter?: Matter): Promise<Outcome> {
  return give(
    turn,
    answers.filter((answer) => answer.name === name),
    matter,
  )
}

/** The fixed answer that fits the message, if any does. Those of `intents` are preferred. */
export async function nearestAnswer(
  turn: Turn,
  intents: readonly string[],
  least?: Least,
): Promise<Outcome | undefined> {
  const found = nearest(turn.text, intents, least)
  return found[0] && give(turn, found)
}
