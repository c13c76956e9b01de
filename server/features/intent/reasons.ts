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
