import { agentId } from '../../shared/actor.ts'
import { BursarError } from '../../shared/errors.ts'
import type { Scope } from '../journal/journal.ts'
import type { Actor } from './order.ts'

/** How many of one agent's payments may wait for the owner, so that they cannot bury the owner's own. */
export const MAX_HELD_PER_AGENT = 20

export const TOO_MANY_HELD = `This agent already has ${MAX_HELD_PER_AGENT} payments waiting for the owner, and may not add another. Order it again when the owner has answered some, or they have expired.`

/** How many actions wait for the owner: all of them, or one actor's. */
export async function countHeld({ sql, owner, now }: Scope, actor?: string): Promise<number> {
  const { count } = await sql
    .selectFrom('actions')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ owner, status: 'held', actor }))
    .where('expiresAt', '>', now)
    .executeTakeFirstOrThrow()
  return count
}

export async function hasRoomToHold(at: Scope, actor: Actor): Promise<boolean> {
  return agentId(actor.id) === undefined || (await countHeld(at, actor.id)) < MAX_HELD_PER_AGENT
}

/** Refuses the order instead of denying it, so that nothing is stored and its idempotency key can be used later. */
export async function assertRoomToHold(at: Scope, actor: Actor): Promise<void> {
  if (!(await hasRoomToHold(at, actor))) throw new BursarError('TOO_MANY_HELD', TOO_MANY_HELD, 409)
}
