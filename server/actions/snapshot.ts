import type { Snapshot } from '../../shared/api/vault.ts'
import type { Scope } from '../journal/journal.ts'

/** The vault as the chain last showed it. */
export async function snapshotOf({ sql, owner }: Scope): Promise<Snapshot | null> {
  const row = await sql.selectFrom('owners').select('snapshot').where('address', '=', owner).executeTakeFirst()
  return row?.snapshot ?? null
}
