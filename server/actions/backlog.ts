import { agentId } from '../../shared/actor.ts'
import type { Verdict } from '../../shared/api/payments.ts'
import { BursarError } from '../../shared/errors.ts'
import { DAY } from '../../shared/time.ts'
import type { Scope } from '../journal/journal.ts'
import type { Actor } from './order.ts'

/** How long a held action waits for the owner. A scheduled run waits for as long as its approval lasts. */
export const HELD_FOR = DAY

/** How many of one agent's payments may wait for the owner, so that they cannot bury the owner's own. */
export const MAX_HELD_PER_AGENT = 20
/** How many of one agent's payments may wait to be sent, so that a freeze can end them all quickly. */
export const MAX_QUEUED_PER_AGENT = 200

/** How many actions are waiting in a status: all of them, or one actor's. */
export async function countWaiting(at: Scope, status: 'held' | 'queued', actor?: string): Promise<number> {
  const { count } = await at.sql
    .selectFrom('actions')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ owner: at.owner, status, actor }))
    .where('expiresAt', '>', at.now)
    .executeTakeFirstOrThrow()
  return count
}

/**
 * The error for an agent whose order would wait behind too many of its own. It is a refusal and not a denial, so
 * nothing is stored, and the order's idempotency key can be used later.
 */
export async function backlogRefusal(at: Scope, actor: Actor, verdict: Verdict): Promise<BursarError | undefined> {
  if (agentId(actor.id) === undefined) return undefined
  if (verdict === 'hold' && (await countWaiting(at, 'held', actor.id)) >= MAX_HELD_PER_AGENT) {
    const message = `This agent already has ${MAX_HELD_PER_AGENT} payments waiting for the owner, and cannot add another. Order it again when the owner has answered some, or they have expired.`
    return new BursarError('TOO_MANY_HELD', message, 409)
  }
  if (verdict === 'approve' && (await countWaiting(at, 'queued', actor.id)) >= MAX_QUEUED_PER_AGENT) {
    const message = `This agent already has ${MAX_QUEUED_PER_AGENT} payments waiting to be sent, and cannot add another. Order it again when some have gone.`
    return new BursarError('TOO_MANY_QUEUED', message, 409)
  }
  return undefined
}
