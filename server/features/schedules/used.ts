import { type Address, type Hex, keccak256 } from 'viem'
import type { Change } from '../../../shared/api/changes.ts'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { seriesIn } from '../../../shared/kinds/schedule.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { Scope } from '../../journal/journal.ts'

/** Whether the vault has paid or voided an id. A restored backup or an export may not know. */
export function isUsed({ chain }: Core, vault: Address, id: Hex): Promise<boolean> {
  return chain.client.readContract({ address: vault, abi: vaultAbi, functionName: 'used', args: [id] })
}

/**
 * Makes an imported schedule signable here. If a stop or a wipe voided its id, the id is hashed until an unused one is
 * found. It then keeps only its future dates, because under a new id a past date could be paid again.
 */
export async function withUnusedId(core: Core, at: Scope, change: Change): Promise<Change> {
  const series = seriesIn([change])
  if (!series || series.vault !== (await snapshotOf(at))?.address) return change
  let { id } = series
  while (await isUsed(core, series.vault, id)) id = keccak256(id)
  const dueTimes = series.dueTimes.filter((due) => due > at.now)
  return id === series.id || !dueTimes[0] ? change : { ...change, subject: id, value: { ...change.value, dueTimes } }
}
