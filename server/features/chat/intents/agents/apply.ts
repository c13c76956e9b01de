import type { Change } from '../../../../../shared/api/changes.ts'
import { changeIn } from '../../../../memory/change.ts'
import type { Acting, Outcome } from '../../definition.ts'

/** Makes the changes. What is said depends on whether they took effect or wait for a signature. */
export function apply(turn: Acting, changes: Change[], words: { done: string; proposed?: string }): Promise<Outcome> {
  return turn.once(async (tx) => {
    const { proposals } = await changeIn(turn.context, tx, changes, { via: 'chat', words: turn.text })
    if (!proposals[0]) return { reply: words.done }
    return { reply: `This needs your signature: ${words.proposed}`, proposals: proposals.map(({ id }) => id) }
  })
}
