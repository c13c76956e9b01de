import type { Address, Hex, TypedDataDefinition } from 'viem'
import { APPROVAL_SECONDS } from '../../shared/api/payments.ts'
import type { Snapshot } from '../../shared/api/vault.ts'
import { MINUTE, SECOND } from '../../shared/time.ts'
import { allocation } from '../../shared/typed-data/allocation.ts'
import { approval } from '../../shared/typed-data/approval.ts'
import type { Chain } from '../chain/chain.ts'
import { type ActionRow, SignedApproval } from '../db/tables/core.ts'

/** A held payment's due time moves on in steps, so that the server knows which ones a signature may be over. */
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
  const { kind, to: payee, amount } = action
  const message = kind === 'allocation' ? allocation : approval
  return message({
    chainId: chain.id,
    vault: vault.address,
    token: chain.token,
    payee,
    amount,
    ...termsOf(vault, action, due),
  }) as TypedDataDefinition
}

/** An approved action, as the vault takes it: the approval, which of its due times, and the signature. */
export function approvalArguments(
  { id: chainId, token }: Chain,
  vault: Address,
  { to: payee, amount, approval: stored }: ActionRow,
): [ReturnType<typeof approval>['message'], bigint, Hex] {
  const { index, signature, ...terms } = SignedApproval.parse(stored)
  return [approval({ ...terms, chainId, vault, token, payee, amount }).message, BigInt(index), signature]
}
