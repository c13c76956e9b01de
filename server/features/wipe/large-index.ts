import { sql } from 'kysely'
import type { Address } from 'viem'
import type { Core } from '../../core.ts'
import { type Tx, transact } from '../../journal/journal.ts'
import { takeTurns } from '../../slices.ts'
import { KEPT_KINDS } from './wipe.ts'

// SQLite erases a row from its full-text index by reading through the lists of that row's words, so erasing n rows
// takes time in n squared. It is quicker to mark them as deleted, and then to rewrite the index without them.

/**
 * How many rows are left to be erased one by one. An owner with fewer causes no rewrite. Leaving them also means that
 * a wipe which was cut short rewrites the index when it is tried again.
 */
export const FEW_ROWS = 2000

const PAGES_AT_ONCE = 200

/** The owner's rows in the index, after the first `skipped`. */
function rowsAfter({ owner }: Tx, skipped: number, limit: number): ReturnType<typeof sql> {
  return sql`select id from words where owner = ${owner} and shelf not in (${sql.join(KEPT_KINDS)})
    limit ${limit} offset ${skipped}`
}

async function command(tx: Tx, name: string, value: number): Promise<void> {
  await sql`insert into words_fts (words_fts, rank) values (${name}, ${sql.lit(value)})`.execute(tx.sql)
}

async function countChanges(tx: Tx): Promise<number> {
  const { rows } = await sql<{ total: number }>`select total_changes() as total`.execute(tx.sql)
  return Number(rows[0]?.total)
}

async function isLarge(tx: Tx): Promise<boolean> {
  return (await rowsAfter(tx, FEW_ROWS - 1, 1).execute(tx.sql)).rows.length > 0
}

/** Marks a slice of rows as deleted, and returns whether there were any. Their words are still in the file. */
async function markSlice(tx: Tx): Promise<boolean> {
  await command(tx, 'secure-delete', 0)
  const { numAffectedRows } = await sql`delete from words where id in (${rowsAfter(tx, FEW_ROWS, 1000)})`.execute(
    tx.sql,
  )
  await command(tx, 'secure-delete', 1)
  return Number(numAffectedRows) > 0
}

/** Rewrites some pages, and returns whether there were any. A negative number starts a rewrite of the whole index. */
async function rewrite(tx: Tx, pages: number): Promise<boolean> {
  const before = await countChanges(tx)
  await command(tx, 'merge', pages)
  // The command itself counts as one change.
  return (await countChanges(tx)) - before > 1
}

/** Erases all but a few of an owner's rows from SQLite's full-text index, in short transactions. */
export async function shrinkLargeIndex(core: Core, owner: Address): Promise<void> {
  if (core.db.store !== 'sqlite' || !(await transact(core, owner, isLarge))) return
  while (await transact(core, owner, markSlice)) await takeTurns()
  await transact(core, owner, (tx) => rewrite(tx, -PAGES_AT_ONCE))
  while (await transact(core, owner, (tx) => rewrite(tx, PAGES_AT_ONCE))) await takeTurns()
}
