import { type Address, getAbiItem, toFunctionSelector } from 'viem'
import { vaultAbi } from '../../shared/generated/abi.ts'
import * as Calls from '../chain/calls.ts'
import type { Core } from '../core.ts'
import type { CallRow } from '../db/tables/chain.ts'
import type { Tx } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import { pause } from './freeze.ts'
import { carriedBy, sendAgain } from './stop.ts'

const VOID = toFunctionSelector(getAbiItem({ abi: vaultAbi, name: 'void' }))

export function isVoid({ data }: CallRow): boolean {
  return data.startsWith(VOID)
}

/** Sends a `void`, or the pause of a freeze that still stands, to the vault that it missed. */
export async function repeatStop(tx: Tx, call: CallRow, to: Address): Promise<void> {
  if (isVoid(call)) await Calls.enqueue(tx, { to, data: call.data, expiresAt: call.expiresAt })
  if (call.urgent && (await Memories.get(tx, 'freeze'))) await pause(tx)
}

/**
 * Sends what the agent had under way to the owner's other vault, after a move or a reorg of one. The actions of a signed
 * call wait until its nonce is spent: should the old vault be given a mandate again, it could pay them a second time.
 */
export async function redirect(core: Core, tx: Tx, { from, to }: { from: Address; to: Address }): Promise<void> {
  const calls = await tx.sql
    .selectFrom('calls')
    .selectAll()
    .where('status', 'in', ['queued', 'signed'])
    .where((eb) => eb.and({ owner: tx.owner, to: from }))
    .where('withdrawnAt', 'is', null)
    .orderBy('id')
    .execute()
  for (const call of calls) {
    const actions = await carriedBy(tx, call.id)
    // The rest, such as a form that the owner signed, are meant for that very address.
    if (actions.length === 0 && !call.urgent && !isVoid(call)) continue
    if (await Calls.withdraw(tx, call.id)) await sendAgain(core, tx, actions)
    await repeatStop(tx, call, to)
  }
  if (await Memories.get(tx, 'freeze')) await pause(tx)
}
