import { encodeFunctionData } from 'viem'
import { vaultAbi } from '../../shared/generated/abi.ts'
import { SECOND, toSeconds } from '../../shared/time.ts'
import { approvalArguments } from './approval.ts'
import type { Encode } from './deliver.ts'

/** Seconds. The vault allows 15 minutes, of which two are left for the clocks to differ. */
const [SHORTEST, LONGEST] = [120, 780]

/** Has the vault record a transfer. One that the owner approved lasts longest, since the agent has yet to return. */
export const authorize: Encode = ([action], chain, vault) => {
  const { id, to, amount, approval, updatedAt } = action
  const wanted = approval ? LONGEST : Math.ceil(action.detail?.seconds ?? 0)
  const validBefore = toSeconds(updatedAt) + Math.min(Math.max(wanted, SHORTEST), LONGEST)
  const span = [0n, BigInt(validBefore)] as const
  const expiresAt = (validBefore - SHORTEST / 2) * SECOND
  const abi = vaultAbi
  if (!approval) {
    const args = [id, chain.token, to, amount, ...span] as const
    return { data: encodeFunctionData({ abi, functionName: 'authorize', args }), gas: 400_000, expiresAt }
  }
  const args = [...approvalArguments(chain, vault, action), ...span] as const
  return { data: encodeFunctionData({ abi, functionName: 'authorizeApproved', args }), expiresAt }
}
