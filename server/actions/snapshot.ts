import { Snapshot, type SnapshotJson } from '../../shared/api/vault.ts'
import type { Scope } from '../journal/journal.ts'

/** The snapshot as it is stored, for a caller that needs none of its amounts. */
export async function storedSnapshot({ sql, owner }: Scope): Promise<SnapshotJson | null> {
  const row = await sql.selectFrom('owners').select('snapshot').where('address', '=', owner).executeTakeFirst()
  return JSON.parse(row?.snapshot ?? 'null')
}

/** The vault as the chain last showed it. */
export async function snapshotOf(at: Scope): Promise<Snapshot | null> {
  const stored = await storedSnapshot(at)
  return stored && Snapshot.decode(stored)
}
