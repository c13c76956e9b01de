import type { Scene } from './context.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { compile, type Match, scan } from './grammar/pattern.ts'
import { Said } from './grammar/said.ts'
import { terms } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'
import type { Intent } from './intent.ts'
import type { Request } from './request.ts'
import type { Slot } from './slot.ts'
import { unusedWords } from './unused.ts'

/** Finds the words of one slot in some parts of a message. */
export type Finder = (line: Line.Line, ranges: Range[], name: string, slot: Slot<unknown>) => Match[]

/** The matches of the first of a slot's patterns that has any. */
export function matchesOf(line: Line.Line, ranges: Range[], name: string, slot: Slot<unknown>): Match[] {
  for (const source of slot.find) {
    const matches = scan(compile(source.replaceAll('@:', `${name}:`), terms), line, ranges)
    if (matches[0]) return matches
  }
  return []
}

/** Fills an intent's slots from wherever their words stand in these parts of a message, and runs its check. */
export function find(
  intent: Intent,
  line: Line.Line,
  ranges: Range[],
  scene: Scene,
  finder: Finder = matchesOf,
): Request {
  const taken: Match[] = []
  const found: Record<string, Range[]> = {}
  const rivals: Frame.Frame = { slots: {}, faults: {} }
  let left = ranges
  for (const [name, slot] of Object.entries(intent.slots)) {
    const matches = finder(line, left, name, slot)
    const valueIn = ({ captures }: Match): string =>
      JSON.stringify(Frame.fill({ ...intent, slots: { [name]: slot } }, new Said(line, captures, { ...scene })))
    const distinct = [...new Map(matches.map((match) => [valueIn(match), match])).values()]
    const contested = intent.acts && slot.ask && !slot.scattered && distinct.length > 1
    if (contested) {
      const options = distinct
        .slice(0, 4)
        .map((match) => new Said(line, match.captures, scene).text(name) || Line.written(line, match))
      rivals.faults[name] = { code: 'UNCLEAR', message: `Which do you mean: ${options.join(' or ')}?` }
    }
    // A second value of an optional slot is left over, and so is checked or named as unused.
    found[name] = contested || slot.scattered || distinct.length === 1 ? matches : matches.slice(0, 1)
    taken.push(...(slot.scattered ? matches : matches.slice(0, 1)))
    left = without(left, found[name])
  }

  const said = new Said(
    line,
    taken.flatMap(({ captures }) => captures),
    scene,
  )
  // A finder that captures a list repeats the request for each in it.
  const several = Object.keys(intent.slots).find((name) => intent.slots[name]?.several && said.has(name))
  const frames = (several ? said.each(several) : [said]).map((one) => Frame.amend(Frame.fill(intent, one), rivals))
  const request = { intent, frames, guess: true, scene }
  return intent.acts ? checked(request, line, ranges, found) : { ...request, unused: unusedWords(intent, line, left) }
}

/** A guess, after its intent's check of these words. */
export function checked(
  request: Request,
  line: Line.Line,
  words: Range[],
  found: Record<string, Range[]> = {},
): Request {
  try {
    const faults = (request.intent.check?.(line, words, found) ?? {}) as Frame.Frame['faults']
    return { ...request, guess: true, frames: request.frames.map((frame) => Frame.amend(frame, { slots: {}, faults })) }
  } catch (error) {
    return { ...request, guess: true, frames: [], problem: Frame.faultOf(error) }
  }
}
