import type { Snapshot } from '../../../shared/api/vault.ts'
import { lookAgain } from '../../actions/judge.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Turn } from './definition.ts'

/** The owner's vault. One that was just created may not have been read yet, so the chain is asked before saying none. */
export async function vaultOf({ context, at }: Turn): Promise<Snapshot | null> {
  const known = await snapshotOf(at)
  if (known) return known
  await lookAgain(context, at.owner)
  return snapshotOf(at)
}
