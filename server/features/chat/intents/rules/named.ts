import { isAddress } from 'viem'
import { payeeCards } from '../../../../actions/present.ts'
import { type Changes, changing } from '../../changes.ts'
import type { Acting, Card, Outcome, Turn } from '../../definition.ts'

/** A rule's own words give a payee's address only, and the owner knows them by name. */
async function withName({ at }: Turn, { changes: [first] }: Changes, text: string): Promise<string> {
  const to = first?.subject ?? ''
  const name = isAddress(to) && (await payeeCards(at, [to]))(to).name
  return name ? text.replace(to, () => `${to} (${name})`) : text
}

/** `changing`, for a rule that may be about one payee. */
export const changingByName = {
  ...changing,

  async describe(turn: Turn, args: Changes): Promise<Card> {
    return { summary: await withName(turn, args, (await changing.describe(turn, args)).summary) }
  },

  async act(turn: Acting, args: Changes): Promise<Outcome> {
    const outcome = await changing.act(turn, args)
    return { ...outcome, reply: await withName(turn, args, outcome.reply) }
  },
} as const
