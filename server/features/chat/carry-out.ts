import type { DraftContent } from '../../db/tables/chat.ts'
import { transact } from '../../journal/journal.ts'
import type { Turn } from './definition.ts'
import * as Drafts from './drafts.ts'
import { once, stored } from './once.ts'
import * as ReleaseOne from './release-1.ts'
import { type Merged, merge } from './reply.ts'
import { acting, afterwards, perform } from './steps.ts'

/** Does what a draft says, once. The draft's id is the key of its order, by whichever door it is confirmed. */
export async function carryOut(turn: Turn, id: string, check?: (content: DraftContent) => void): Promise<Merged> {
  const { context, at } = turn
  const { intent, text, names } = await transact(context, at.owner, async (tx) => {
    const content = await Drafts.claim(tx, id)
    check?.(content)
    return content
  })
  const earlier = await stored<Merged>(at, `reply:${id}`)
  if (earlier) return earlier
  const original = { ...turn, text, names: new Map(names) }
  const done = await perform(acting(original, id), ReleaseOne.understood(intent))
  const ordered = done.kind === 'pay' ? done.outcome.payments : undefined
  const outcome = merge([{ ...done.outcome, ordered }, ...(await afterwards(original, id, [done]))])
  return once(context, at.owner, `reply:${id}`, async () => outcome)
}
