import { z } from 'zod'
import { newest } from '../chain/blocks.ts'
import { indexed } from '../chain/indexer/indexer.ts'
import type { Core } from '../core.ts'
import type { Sql } from '../db/db.ts'
import * as Meta from '../db/meta.ts'

// A restored database knows nothing of what was signed after its backup. A node may still hold such a transaction and
// mine it later, so until its nonce is spent nobody can tell whether an agent's order repeats it.

/** The agent's nonces below this one may belong to such transactions. It is null once they are all spent. */
const unknownBelow = Meta.define('unminedAtRestore', z.number().nullable())

/** Records what may still be mined. A restore calls this before it reads the logs. */
export async function noteUnmined({ db, chain: { client, transport } }: Core): Promise<void> {
  if (!transport) return
  const spent = await transport.spent((await newest(client)).number)
  // A bundler does not say what it holds, so every nonce that it could hold counts.
  const next = (await transport.pending?.()) ?? spent + transport.capacity
  await unknownBelow.set(db.sql, next > spent ? next : null)
}

export async function anyUnmined(sql: Sql): Promise<boolean> {
  return Boolean(await unknownBelow.get(sql))
}

/** Clears that record once those nonces are spent in a block whose logs have been read. */
export async function clearUnmined({ db, chain: { transport } }: Core): Promise<void> {
  const below = await unknownBelow.get(db.sql)
  const block = below ? await indexed(db) : undefined
  if (below && block && transport && (await transport.spent(block)) >= below) await unknownBelow.set(db.sql, null)
}
