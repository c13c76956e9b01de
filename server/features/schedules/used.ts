import type { Hex } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { Scope } from '../../journal/journal.ts'

/**
 * Whether the owner's vault has paid or voided an id. A restored backup or an export may not know. It asks the present
 * vault, whichever one a schedule was signed for, since only that one answers for both. Read the vault first.
 */
export async function isUsed({ chain }: Core, at: Scope, id: Hex): Promise<boolean> {
  const vault = await snapshotOf(at)
  if (!vault) return false
  return chain.client.readContract({ address: vault.address, abi: vaultAbi, functionName: 'used', args: [id] })
}
