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
 * An imported schedule as it can be signed here. A stop or a wipe used up its id for good, so it then takes the next
 * of a fixed line of ids, and only the dates to come, since under a new id a past one could be paid again.
 */
export async function revive(core: Core, at: Scope, change: Change): Promise<Change> {
  const series = seriesIn([change])
  if (!series || series.vault !== (await snapshotOf(at))?.address) return change
  let { id } = series
  while (await isUsed(core, series.vault, id)) id = keccak256(id)
  const dueTimes = series.dueTimes.filter((due) => due > at.now)
  return id === series.id || !dueTimes[0] ? change : { ...change, subject: id, value: { ...change.value, dueTimes } }
}
