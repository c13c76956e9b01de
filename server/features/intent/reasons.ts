import * as Line from './grammar/line.ts'
import { terms } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'

const BREAK = /^(?:[,.;!?–—-]|because|cause|cos|cuz|so)$/
const SHORTEST = 3
/** Words by which a clause asks for something of its own. */
const ASKING =
  /^(?:and|but|also|plus|on|by|to|from|every|next|each)\b|\b(?:make|change|move|switch|put|send|pay|start\w*|end\w*|until|till|due|instead|should|meant?|actually|sorry|wait|oops|wrong|rather|(?:it|that) (?:is|was))\b/

const CHANGING =
  /^(?:(?:ok|just|please|actually|(?:can|could) you) )*(?:make|change|update|bump|lower|raise) (?:it|that)(?: (?:up |down )?(?:to )?(?:\$ ?)?\d\S*)?(?: instead| then| please)?$/

/** Whether a clause only asks for a new figure, whatever story the others tell: "600 won't do, make it 950". */
export function asksForChange(line: Line.Line): boolean {
  return clausesOf(line).some((clause) => CHANGING.test(Line.words(line, clause)))
}

const POINTER = /^(?:it|its|that|this|those|these|they|them|their|one|both|same|there|s?he|him|her|his)$/
const ASKS =
  /^(?:(?:ok|so|and|also|but|wait|oh|hmm|,) )*(?:what(?! about)|which|who|why|when|where|how(?! about)|is|was|are|am|did|does|do (?:i|you|they)|has|have (?:i|you|they)|(?:will|would|can|could) (?!you|we))\b/
const SUPPOSES =
  /^(?:(?:ok|so|and|but|hmm|,) )*(?:what (?:about |happens )?if|suppos(?:e|ing)|imagine|hypothetically|(?:let us )?say (?:that )?(?:i|we)|if i were to|if .*\b(?:how much|what))\b/

/** Whether some words point at what was said before, instead of naming it. */
export function pointsBack({ tokens }: Line.Line, start = 0): boolean {
  return tokens.slice(start).some(({ word }) => POINTER.test(word))
}

/** Whether a message asks what is so. "Can you…?" asks for something, and does not. */
export function isQuestion(line: Line.Line): boolean {
  return ASKS.test(Line.words(line))
}

/** Whether a message only asks what would follow: "what if it was 30", "if I owe her 10%, how much is that". */
export function supposes(line: Line.Line): boolean {
  return SUPPOSES.test(Line.words(line))
}

export function clausesOf({ tokens }: Line.Line): Range[] {
  const breaks = tokens.flatMap(({ word }, start) => (BREAK.test(word) ? { start, end: start + 1 } : []))
  return without([{ start: 0, end: tokens.length }], breaks)
}

/**
 * The clauses that only say why a figure changes, as the second does in "make it 15, she has been doing Fridays too".
 * A day or a name in them is no part of the change.
 */
export function reasonsIn(line: Line.Line): Range[] {
  const clauses = clausesOf(line)
  const hasFigure = ({ start, end }: Range): boolean =>
    line.tokens.slice(start, end).some(({ word }, at) => /\d/.test(word) || terms.number?.(line, start + at)[0])
  if (!clauses.some(hasFigure)) return []
  return clauses.filter(
    (clause) => clause.end - clause.start > SHORTEST && !hasFigure(clause) && !ASKING.test(Line.words(line, clause)),
  )
}
