import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { findNewcomers, rebuild } from '../../actions/rebuild.ts'
import { noteUnmined } from '../../actions/unmined.ts'
import type { Core } from '../../core.ts'
import type { Sql } from '../../db/db.ts'
import * as Webhooks from '../../features/alerts/webhooks.ts'
import { markOpenPurchases } from '../../features/x402/purchase.ts'
import { transact } from '../../journal/journal.ts'
import { changeIn } from '../../memory/change.ts'

const KEY = 'restoring'

/** Marks the database so that no server starts on it until `recover` has run to its end. */
export async function quarantine(sql: Sql): Promise<void> {
  await sql
    .insertInto('meta')
    .values({ key: KEY, value: '' })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

export async function assertRecovered(sql: Sql): Promise<void> {
  if (await sql.selectFrom('meta').select('key').where('key', '=', KEY).executeTakeFirst())
    throw new BursarError('RESTORING', 'A restore of this database has not finished. Run "bursar restore --in-place".')
}

/**
 * Makes an old copy of the database safe to serve. Since it was made, any token in it may have been revoked, any webhook
 * removed, any rule tightened, any proposal signed and undone, and any order paid. Returns the block that it reached.
 */
export async function recover(core: Core): Promise<number> {
  const { sql } = core.db
  await quarantine(sql)
  for (const table of ['sessions', 'nonces'] as const) await sql.deleteFrom(table).execute()
  await sql.updateTable('proposals').set({ status: 'expired' }).where('status', '=', 'open').execute()
  await noteUnmined(core)
  await findNewcomers(core)
  for (const { address } of await sql.selectFrom('owners').select('address').execute())
    await transact(core, address, async (tx) => {
      await markOpenPurchases(tx)
      await Webhooks.suspend(tx)
      await changeIn(core, tx, [Kinds.change('review', '', {})], { via: 'form' })
    })
  const block = await rebuild(core)
  await sql.deleteFrom('meta').where('key', '=', KEY).execute()
  return block
}
