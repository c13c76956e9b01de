import { BursarError } from '../../../../../shared/errors.ts'
import { find, matchesOf } from '../../../intent/finders.ts'
import type { Frame } from '../../../intent/frame.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Capture } from '../../../intent/grammar/pattern.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { separates } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'
import type { Intent } from '../../../intent/intent.ts'
import type { Slot, Slots } from '../../../intent/slot.ts'

// Some wordings say what is asked for, and leave its parts to stand in any order: "…, same split", "another one, …".

/** Any words, in which the slots are looked for as those of a guess are. */
export const STORY = '(story: {words})'

const frames = new WeakMap<Said, Frame | undefined>()

/** The clause in which a token stands. */
export function clauseAt({ tokens }: Line.Line, at: number): Range {
  const start = tokens.findLastIndex((token, index) => index < at && separates(token)) + 1
  const next = tokens.findIndex((token, index) => index > at && separates(token))
  return { start, end: next < 0 ? tokens.length : next }
}

/**
 * A correction's finders pass over strangers' names, and over clauses that have no figure: "Dana dropped out, so 3
 * ways". This slot is looked for in all of it, provided that it is `wanted` for what is being corrected.
 */
export function fromAnyClause<Value>(
  slot: Slot<Value>,
  wanted = (_: Record<string, unknown>): boolean => true,
): Slot<Value> {
  return {
    ...slot,
    read(said, name) {
      const { line, scene } = said
      const isSought = scene.amended && wanted(scene.amended) && (slot.scattered || !said.has(name))
      const found = isSought ? matchesOf(line, [{ start: 0, end: line.tokens.length }], name, slot) : []
      return slot.read(
        found[0]
          ? new Said(
              line,
              found.flatMap(({ captures }) => captures),
              scene,
            )
          : said,
        name,
      )
    },
  }
}

/** With no amount, a memo that holds figures is a story too: "Acme owes me for 3 days at 450". */
function storyOf(said: Said): Capture[] {
  const hidesSum = said.has('worded') && !said.has('amount') && /\d/.test(said.text('memo'))
  return said.captures.filter(({ name }) => name === (hidesSum ? 'memo' : 'story'))
}

/** The amount and the date of an invoice that was pasted in quotation marks. */
function pastedIn(said: Said, { amount, due }: Slots): Frame | undefined {
  const isQuote = said.line.tokens[said.range('memo')?.start ?? -1]?.type === 'quote'
  if (
    !isQuote ||
    !amount ||
    !due ||
    said.has('amount') ||
    said.scene.amended ||
    !/\d\.\d\d|\$|usd/i.test(said.text('memo'))
  )
    return undefined
  const line = Line.of(said.text('memo'), said.line.context)
  said.unsure = true
  const intent = { slots: { due, amount } as Slots, acts: true } as Intent
  return find(intent, line, [{ start: 0, end: line.tokens.length }], said.scene).frames[0]
}

function frameOf(said: Said, slots: Slots): Frame | undefined {
  const intent = { slots, acts: true } as Intent
  if (!frames.has(said)) frames.set(said, find(intent, said.line, storyOf(said), said.scene).frames[0])
  said.unsure = true
  return frames.get(said)
}

/** Lets a pattern hold a `STORY`, which fills whichever of these slots the pattern itself does not. */
export function withStory<S extends Slots>(slots: S): S {
  const wrapped = Object.entries(slots).map(([name, slot]) => {
    const read = (said: Said): unknown => {
      const told = said.has(name) ? undefined : storyOf(said)[0] ? frameOf(said, slots) : pastedIn(said, slots)
      const fault = told?.faults[name]
      if (fault) throw new BursarError(fault.code, fault.message)
      return told?.slots[name] ?? slot.read(said, name)
    }
    return [name, { ...slot, read }]
  })
  return Object.fromEntries(wrapped)
}
