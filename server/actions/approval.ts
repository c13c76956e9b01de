import type { TypedDataDefinition } from 'viem'
import { APPROVAL_SECONDS } from '../../shared/api/payments.ts'
import type { Snapshot } from '../../shared/api/vault.ts'
import { MINUTE, SECOND } from '../../shared/time.ts'
import type { Chain } from '../chain/chain.ts'
import type { ActionRow, SignedApproval } from '../db/tables/core.ts'
import { kindOf } from './kinds/index.ts'

/** The due time in a held payment's approval advances in steps, so the server knows which times may have been signed. */
const STEP = 15 * MINUTE
/** The chain's clock may be behind the server's. */
const SKEW = 2 * MINUTE

export function currentDue(now: number): number {
  return Math.floor((now - SKEW) / STEP) * STEP
}

/** The due times that were current in the last half hour. */
export function recentDues(now: number): number[] {
  return [0, 1, 2].map((steps) => currentDue(now) - steps * STEP)
}

export function termsOf(
  { epoch }: Snapshot,
  { id }: ActionRow,
  due: number,
): Omit<SignedApproval, 'signature' | 'index'> {
  return { id, dueTimes: [due], validFor: APPROVAL_SECONDS * SECOND, series: false, epoch }
}

/** What the owner signs to let a held action through. */
export function approvalOf(chain: Chain, vault: Snapshot, action: ActionRow, due: number): TypedDataDefinition {
  const { to: payee, amount } = action
  return kindOf(action).approval({
    chainId: chain.id,
    vault: vault.address,
    token: chain.token,
    payee,
    amount,
    ...termsOf(vault, action, due),
  }) as TypedDataDefinition
}
