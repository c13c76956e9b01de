import { BursarError } from '../../../../../shared/errors.ts'
import { find } from '../../../intent/finders.ts'
import type { Frame } from '../../../intent/frame.ts'
import type { Line } from '../../../intent/grammar/line.ts'
import type { Capture } from '../../../intent/grammar/pattern.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { separates } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'
import type { Intent } from '../../../intent/intent.ts'
import type { Slots } from '../../../intent/slot.ts'

// Some wordings say what is asked for, and leave its parts to stand in any order: "…, same split", "another one, …".

/** Any words, in which the slots are looked for as those of a guess are. */
export const STORY = '(story: {words})'

const frames = new WeakMap<Said, Frame | undefined>()

/** The clause in which a token stands. */
export function clauseAt({ tokens }: Line, at: number): Range {
  const start = tokens.findLastIndex((token, index) => index < at && separates(token)) + 1
  const next = tokens.findIndex((token, index) => index > at && separates(token))
  return { start, end: next < 0 ? tokens.length : next }
}

/** With no amount, a memo that holds figures is a story too: "Acme owes me for 3 days at 450". */
function storyOf(said: Said): Capture[] {
  const hidesSum = said.has('worded') && !said.has('amount') && /\d/.test(said.text('memo'))
  return said.captures.filter(({ name }) => name === (hidesSum ? 'memo' : 'story'))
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
      const told = storyOf(said)[0] && !said.has(name) ? frameOf(said, slots) : undefined
      const fault = told?.faults[name]
      if (fault) throw new BursarError(fault.code, fault.message)
      return told?.slots[name] ?? slot.read(said, name)
    }
    return [name, { ...slot, read }]
  })
  return Object.fromEntries(wrapped)
}
