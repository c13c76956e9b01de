import { get } from '../../actions/list.ts'
import { stop } from '../../actions/stop.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import * as Proposals from '../../memory/proposals.ts'
import type { Understood } from '../intent/intent.ts'
import { carryOut } from './confirm.ts'
import type { Cards } from './conversation.ts'
import * as Drafts from './drafts.ts'
import type { Acting, Outcome } from './handler.ts'

/** "Yes" is as good as a tap, but only in so many words, and only when there is one thing that it can mean. */
export async function yes(turn: Acting, { certainty }: Understood, { drafts: [id, ...more] }: Cards): Promise<Outcome> {
  if (!id) return { reply: 'There’s no draft waiting for a yes. Whatever waits for you has its own button.' }
  if (certainty !== 'exact' || more.length > 0) return { reply: 'To be sure, tap Confirm on the draft that you mean.' }
  return carryOut(turn, id)
}

/** Takes back what the last reply left waiting: its drafts, held payments and proposals. */
export function neverMind(turn: Acting, { drafts, payments, proposals }: Cards): Promise<Outcome> {
  return turn.once(async (tx) => {
    let dropped = 0
    for (const id of drafts) dropped += Number(await Drafts.withdraw(tx, id))
    for (const row of (await Proposals.open(tx)).filter(({ id }) => proposals.includes(id))) {
      await Proposals.close(tx, row, 'dismissed')
      dropped++
    }
    for (const id of payments) dropped += Number((await get(tx, id)).status === 'held')
    const where = ({ id }: ActionRow): boolean => payments.includes(id)
    await stop(turn.context, tx, { statuses: ['held'], where, note: 'You cancelled it.' })
    if (dropped === 0) return { reply: 'Okay. Anything that I had already done stands.' }
    const whole = dropped === drafts.length + payments.length + proposals.length
    return { reply: whole ? 'Okay, I dropped that.' : 'I dropped what was still waiting. The rest was already done.' }
  })
}
