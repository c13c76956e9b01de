import { agentId } from '../../shared/actor.ts'
import { MINUTE } from '../../shared/time.ts'
import * as Calls from '../chain/calls.ts'
import type { Core } from '../core.ts'
import type { ActionRow, SignedApproval } from '../db/tables/core.ts'
import type { Tx } from '../journal/journal.ts'
import { agentExpiry } from './deadline.ts'
import { kindOf } from './kinds/index.ts'
import type { Patch } from './order.ts'
import { snapshotOf } from './snapshot.ts'

/** How long an action may stay queued or unmined. Sent any later, it would come as a surprise. */
const QUEUED_FOR = 30 * MINUTE

export const NO_AGENT = 'This server has no agent key, so it judges payments but sends none.'

/** What an action is given when it joins the queue. */
export function queued({ chain }: Core, now: number, signed?: SignedApproval): Patch {
  const validUntil = signed ? (signed.dueTimes[signed.index] ?? 0) + signed.validFor : Infinity
  return {
    expiresAt: Math.min(now + QUEUED_FOR, validUntil - MINUTE),
    approval: signed ?? null,
    note: chain.agent ? null : NO_AGENT,
  }
}

/** Hands the queued actions of one order to the sender, as one call if their kind can be batched. */
export async function deliver(core: Core, tx: Tx, actions: ActionRow[]): Promise<void> {
  const groups = actions.every((action) => kindOf(action).batched) ? [actions] : actions.map((action) => [action])
  for (const group of groups) await enqueue(core, tx, group)
}

async function enqueue({ chain }: Core, tx: Tx, [first, ...rest]: ActionRow[]): Promise<void> {
  if (!first) return
  const actions = [first, ...rest]
  const vault = await snapshotOf(tx)
  if (!vault) throw new Error(`This ${first.kind} cannot be delivered.`)
  const call = kindOf(first).encode([first, ...rest], chain, vault.address)
  const expiresAt = Math.min(first.expiresAt ?? tx.now, call.expiresAt ?? Infinity, await agentExpiry(tx, first))
  const forAgent = agentId(first.actor) !== undefined
  const callId = await Calls.enqueue(tx, { ...call, to: vault.address, expiresAt, forAgent })
  const ids = actions.map(({ id }) => id)
  await tx.sql.updateTable('actions').set({ callId }).where('id', 'in', ids).execute()
}
