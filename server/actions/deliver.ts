import { type Address, encodeFunctionData, type Hex } from 'viem'
import type { ActionKind } from '../../shared/api/payments.ts'
import { vaultAbi } from '../../shared/generated/abi.ts'
import { MINUTE } from '../../shared/time.ts'
import * as Calls from '../chain/calls.ts'
import type { Chain } from '../chain/chain.ts'
import type { Core } from '../core.ts'
import type { ActionRow, SignedApproval } from '../db/tables/core.ts'
import type { Tx } from '../journal/journal.ts'
import { approvalArguments } from './approval.ts'
import { authorize } from './authorization.ts'
import { snapshotOf } from './snapshot.ts'
import { isTrade, trade } from './trades.ts'
import type { Patch } from './transition.ts'

/** How long an action may stay queued. Sent any later, it would come as a surprise. */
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

/** The call to the vault for the actions of one order. `gas` bounds it, so that sending needs no estimate. */
export type Encode = (
  actions: [ActionRow, ...ActionRow[]],
  chain: Chain,
  vault: Address,
) => { data: Hex; gas?: number; expiresAt?: number }

const payment: Encode = (actions, chain, vault) => {
  const [first] = actions
  const { id, to, amount } = first
  const { token } = chain
  const abi = vaultAbi
  // A smart wallet's own check of the signature may cost any amount.
  if (first.approval)
    return {
      data: encodeFunctionData({ abi, functionName: 'payApproved', args: approvalArguments(chain, vault, first) }),
    }
  const gas = 200_000 + 100_000 * actions.length
  if (actions.length === 1)
    return { data: encodeFunctionData({ abi, functionName: 'pay', args: [id, token, to, amount] }), gas }
  return { data: encodeFunctionData({ abi, functionName: 'payBatch', args: [token, actions] }), gas }
}

const encoders: Record<ActionKind, Encode> = { payment, x402: authorize, allocation: trade, redemption: trade }

/** Hands the queued actions of one order to the sender, as one call. The vault takes no batch of trades. */
export async function deliver(core: Core, tx: Tx, actions: ActionRow[]): Promise<void> {
  for (const group of actions.some(isTrade) ? actions.map((one) => [one]) : [actions]) await enqueue(core, tx, group)
}

async function enqueue({ chain }: Core, tx: Tx, [first, ...rest]: ActionRow[]): Promise<void> {
  if (!first) return
  const actions = [first, ...rest]
  const vault = await snapshotOf(tx)
  const encode = encoders[first.kind]
  if (!vault) throw new Error(`This ${first.kind} cannot be delivered.`)
  const call = encode([first, ...rest], chain, vault.address)
  const expiresAt = Math.min(first.expiresAt ?? tx.now, call.expiresAt ?? Infinity)
  const callId = await Calls.enqueue(tx, { ...call, to: vault.address, expiresAt })
  const ids = actions.map(({ id }) => id)
  await tx.sql.updateTable('actions').set({ callId }).where('id', 'in', ids).execute()
}
