import type { Hex } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import { get } from '../../actions/list.ts'
import type { Actor, Request } from '../../actions/order.ts'
import { byKey, conflict, submit } from '../../actions/submit.ts'
import type { Core } from '../../core.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { Watcher } from '../watcher.ts'
import { move } from './moves.ts'

export type GoalOrder = { key: string; goal: string; request: Request }

/** Orders a payment that names a goal. It is judged like any other: naming a goal lifts no hold. */
export async function payFromGoal(core: Core, owner: Actor, { key, goal, request }: GoalOrder): Promise<ActionRow[]> {
  const at = scope(core, owner.owner)
  const subject = Name.key(goal)
  const [earlier] = await byKey(at, owner, key)
  if (earlier && earlier.detail?.goal?.subject !== subject) throw conflict()
  const name = earlier?.detail?.goal?.name ?? (await Memories.get(at, 'goal', subject))?.name
  if (!name) throw new BursarError('NOT_FOUND', `You have no goal "${goal}".`, 404)
  return submit(core, owner, { key, requests: [{ ...request, detail: { goal: { subject, name } } }] })
}

/**
 * Lowers a goal once a payment from it is confirmed, and raises it again if a reorg takes that back. Only a payment that
 * the owner signed lowers it at once: otherwise small payments within the rules could empty a goal with no signature.
 */
export const goalPayments: Watcher = {
  on: ['action.confirmed', 'action.submitted'],
  async run(core, tx, event) {
    const { id, detail, status, amount, to, approval } = await get(tx, event.subject as Hex)
    if (!detail?.goal) return
    const isPaid = status === 'confirmed'
    await move(core, tx, {
      subject: detail.goal.subject,
      cause: `payment:${id}`,
      why: `your payment of ${Money.usdc(amount)} to ${to}${isPaid ? '' : ', which the chain took back'}`,
      wanted: isPaid ? -amount : 0n,
      mayLower: approval !== null,
    })
  },
}
