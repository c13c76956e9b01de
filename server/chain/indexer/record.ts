import type { Address } from 'viem'
import type { ChainLog, LogRow } from '../../db/tables/chain.ts'
import type { Tx } from '../../journal/journal.ts'
import type { Filter, ReadOptions } from './logs.ts'

/** A log, and an owner whom it concerns. */
export type Found = { owner: Address; log: ChainLog }

/** A range of blocks, by its first one, and the way to ask for its logs. */
export type Search = { from: number; query(filter: Filter, options?: ReadOptions): Promise<ChainLog[]> }

export type IndexerHooks = {
  /** Runs at the start of every round, and may move the cursor back. */
  begin?(head: number): Promise<void>
  /** Picks the logs that matter from a range of blocks, in the chain's order, with as many queries as it needs. */
  find(search: Search): Promise<Found[]>
  /** Runs in every round, outside any transaction, before these owners' logs up to `block` are acted on. */
  prepare(owners: Address[], block: number): Promise<void>
  /** Runs when a log is in the chain. `again` is true if it has come back after a reorg. */
  seen(tx: Tx, log: ChainLog, options: { again: boolean }): Promise<void>
  /** Runs when a reorg removes a log. It usually comes back. */
  unseen(tx: Tx, log: ChainLog): Promise<void>
  /** Runs when a removed log has not come back in time. */
  lost(tx: Tx, log: ChainLog): Promise<void>
}

function stored({ sql, owner }: Tx, key: string): Promise<LogRow | undefined> {
  return sql.selectFrom('logs').selectAll().where('owner', '=', owner).where('key', '=', key).executeTakeFirst()
}

/** Stores a log and acts on it. A log that is already stored is acted on again only if it moved to another block. */
export async function admit(tx: Tx, log: ChainLog, hooks: IndexerHooks): Promise<void> {
  const before = await stored(tx, log.key)
  if (before && !before.orphaned) {
    if (before.blockHash === log.blockHash) return
    await hooks.unseen(tx, before.log)
  }
  const row = { block: log.block, blockHash: log.blockHash, log, orphaned: 0, booked: 0 } as const
  await tx.sql
    .insertInto('logs')
    .values({ owner: tx.owner, key: log.key, ...row })
    .onConflict((conflict) => conflict.columns(['owner', 'key']).doUpdateSet(row))
    .execute()
  await hooks.seen(tx, log, { again: Boolean(before) })
}

/** Marks a log that a reorg removed. Its `block` becomes the current one, from which its grace period is counted. */
export async function orphan(tx: Tx, row: LogRow, { hooks, at }: { hooks: IndexerHooks; at: number }): Promise<void> {
  const now = await stored(tx, row.key)
  if (!now || now.orphaned || now.blockHash !== row.blockHash) return
  await tx.sql
    .updateTable('logs')
    .set({ orphaned: 1, block: at })
    .where('owner', '=', tx.owner)
    .where('key', '=', row.key)
    .execute()
  await hooks.unseen(tx, row.log)
}

export async function discard(tx: Tx, row: LogRow, hooks: IndexerHooks): Promise<void> {
  if (!(await stored(tx, row.key))?.orphaned) return
  await tx.sql.deleteFrom('logs').where('owner', '=', tx.owner).where('key', '=', row.key).execute()
  await hooks.lost(tx, row.log)
}
