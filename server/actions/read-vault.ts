import { type Address, BaseError, ContractFunctionZeroDataError, type Hex, zeroAddress } from 'viem'
import type { Snapshot } from '../../shared/api/vault.ts'
import { vault2Abi, vaultAbi } from '../../shared/generated/abi.ts'
import type { Chain } from '../chain/chain.ts'
import { addressesOf } from '../chain/vaults.ts'
import type { Status } from './holdings.ts'

type Identity = Pick<Snapshot, 'address' | 'version' | 'predecessor' | 'predecessorBalance' | 'takesOldApprovals'>

export type Reading = Identity & { status: Status }

function unlessMissing(error: unknown): null {
  if (error instanceof BaseError && error.walk((cause) => cause instanceof ContractFunctionZeroDataError)) return null
  throw error
}

/** Reads an owner's newest vault, and which of `ids` it has used. Null if they have none. `known` is its last state. */
export async function readVault(
  chain: Chain,
  owner: Address,
  { ids, known }: { ids: Hex[]; known: Snapshot | null },
): Promise<Reading | null> {
  const { client } = chain
  const { version1, version2 } = addressesOf(chain, owner)

  async function statusOf(address: Address | null, blockNumber?: bigint): Promise<Status | null> {
    const args = [chain.agent ?? zeroAddress, chain.token, ids] as const
    const read = { abi: vaultAbi, functionName: 'status', args, blockNumber } as const
    return address && client.readContract({ ...read, address }).catch(unlessMissing)
  }

  let [old, status] = await Promise.all([statusOf(version1), statusOf(version2)])
  // The two answers may be from either side of a move, which would show an empty vault and no new one.
  if (old && !status && (old.mandate.expiry === 0 || known?.version === 2))
    status = await statusOf(version2, old.blockNumber)
  if (!status || !version2) return old && version1 && { address: version1, version: 1, predecessor: null, status: old }

  const address = version2
  const fresh = { address, version: 2, predecessor: null, status } as const
  if (!version1) return fresh
  const predecessor =
    known?.predecessor ?? (await client.readContract({ address, abi: vault2Abi, functionName: 'predecessor' }))
  if (predecessor === zeroAddress) return fresh
  if (old?.blockNumber !== status.blockNumber) old = await statusOf(predecessor, status.blockNumber)
  if (!old) throw new Error(`The node shows no vault at ${predecessor}.`)
  // A move copies the old epoch and then raises it there, by revoking the mandates that it has carried over.
  // A later revocation there would look the same, and a vault that has once refused those approvals always will.
  const takesOldApprovals = old.epoch > status.epoch && known?.takesOldApprovals !== false
  return { ...fresh, predecessor, predecessorBalance: old.balance, takesOldApprovals }
}
