import type { Hex } from 'viem'
import { agentId } from '../../shared/actor.ts'
import { MINUTE } from '../../shared/time.ts'
import * as Calls from '../chain/calls.ts'
import type { Core } from '../core.ts'
import type { ActionRow, OwnerApproval } from '../db/tables/core.ts'
import type { Tx } from '../journal/journal.ts'
import { agentExpiry } from './deadline.ts'
import { kindOf } from './kinds/index.ts'
import type { Patch } from './order.ts'
import { sheetApprovalOf, sheetCalls } from './sheet.ts'
import { snapshotOf } from './snapshot.ts'
import { transition } from './transition.ts'

/** How long an action may stay queued or unmined. Sent any later, it would come as a surprise. */
const QUEUED_FOR = 30 * MINUTE

export const NO_AGENT = 'This server has no agent key, so it judges payments but sends none.'

const MOVE_UNDONE = 'It was signed for your version 2 vault, and a reorg of the chain has undone the move to it.'

/** When the vault stops taking an approval. */
export function validUntil(approval: OwnerApproval): number {
  return 'run' in approval ? approval.expiresAt : (approval.dueTimes[approval.index] ?? 0) + approval.validFor
}

/** What an action is given when it joins the queue. */
export function queued({ chain }: Core, now: number, signed?: OwnerApproval): Patch {
  return {
    expiresAt: Math.min(now + QUEUED_FOR, signed ? validUntil(signed) - MINUTE : Infinity),
    approval: signed ?? null,
    note: chain.agent ? null : NO_AGENT,
  }
}

/** Hands the queued actions of one order to the sender, as one call if they can be batched, and a sheet's in parts. */
export async function deliver(core: Core, tx: Tx, actions: ActionRow[]): Promise<void> {
  const run = actions[0] && sheetApprovalOf(actions[0])?.run
  if (run) return enqueueSheet(core, tx, run, actions)
  const isBatch = actions.every((action) => kindOf(action).batched && !action.approval)
  for (const group of isBatch ? [actions] : actions.map((action) => [action])) await enqueue(core, tx, group)
}

async function assign({ sql }: Tx, actions: ActionRow[], callId: string): Promise<void> {
  const ids = actions.map(({ id }) => id)
  await sql.updateTable('actions').set({ callId }).where('id', 'in', ids).execute()
}

async function enqueueSheet({ chain }: Core, tx: Tx, run: Hex, actions: ActionRow[]): Promise<void> {
  const calls = await sheetCalls(chain, tx, run, actions)
  // A call to an address with no code succeeds and pays nothing, so it would be sent again and again.
  if (calls[0]?.to !== (await snapshotOf(tx))?.address || calls.length === 0) {
    const note = calls.length === 0 ? 'Its run was wiped.' : MOVE_UNDONE
    for (const action of actions) await transition(tx, action, 'cancelled', { note })
    return
  }
  for (const { to, data, actions: rows } of calls) {
    let expiresAt = Infinity
    for (const row of rows) expiresAt = Math.min(expiresAt, row.expiresAt ?? tx.now, await agentExpiry(tx, row))
    // No bound on gas, since a smart wallet's own check of the signature may cost any amount.
    await assign(tx, rows, await Calls.enqueue(tx, { to, data, expiresAt }))
  }
}

async function enqueue({ chain }: Core, tx: Tx, [first, ...rest]: ActionRow[]): Promise<void> {
  if (!first) return
  const actions = [first, ...rest]
  const vault = await snapshotOf(tx)
  if (!vault) throw new Error(`This ${first.kind} cannot be delivered.`)
  const call = kindOf(first).encode([first, ...rest], chain, vault.address)
  const expiresAt = Math.min(first.expiresAt ?? tx.now, call.expiresAt ?? Infinity, await agentExpiry(tx, first))
  const forAgent = agentId(first.actor) !== undefined
  await assign(tx, actions, await Calls.enqueue(tx, { ...call, to: vault.address, expiresAt, forAgent }))
}
