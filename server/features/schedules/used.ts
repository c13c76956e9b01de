import type { Address, Hex } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import type { Core } from '../../core.ts'

/** Whether the vault has paid or voided an id. A restored backup or an export may not know. */
export function isUsed({ chain }: Core, vault: Address, id: Hex): Promise<boolean> {
  return chain.client.readContract({ address: vault, abi: vaultAbi, functionName: 'used', args: [id] })
}
