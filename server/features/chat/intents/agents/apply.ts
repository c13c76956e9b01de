import type { Change } from '../../../../../shared/api/changes.ts'
import { changeIn } from '../../../../memory/change.ts'
import type { Acting, Outcome } from '../../definition.ts'

/** `partly` is for when some of the changes took effect, and the rest wait. */
type Words = { done: string; proposed?: string; partly?: string }

/** Makes the changes. What is said depends on whether they took effect or wait for a signature. */
export function apply(turn: Acting, changes: Change[], words: Words): Promise<Outcome> {
  return turn.once(async (tx) => {
    const { applied, proposals } = await changeIn(turn.context, tx, changes, { via: 'chat', words: turn.text })
    if (!proposals[0]) return { reply: words.done }
    const reply = (applied[0] && words.partly) ?? `This needs your signature: ${words.proposed}`
    return { reply, proposals: proposals.map(({ id }) => id) }
  })
}
