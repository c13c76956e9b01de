import { createHash } from 'node:crypto'
import type { Address } from 'viem'
import type { Db, Sql } from '../db/db.ts'
import type { CoreTables } from '../db/tables/core.ts'

export type Clock = { now(): number }

export type Entry = { type: string; subject?: string; summary: string; data?: Record<string, unknown> }

/** What a read of one owner's data needs: the database or a transaction, the owner, and the time. */
export type Scope = { sql: Sql; store: Db['store']; owner: Address; now: number }

/** One owner's transaction. No other runs for that owner meanwhile, on any server, so make no network call in it. */
export type Tx = Scope & {
  /** Appends to the journal, and returns the new position. */
  record(entry: Entry): Promise<number>
  /** Publishes a topic once the transaction has committed. */
  announce(topic: string): void
  /** Runs `work` after everything else in the transaction, once however often this name is given. */
  beforeCommit(name: string, work: () => Promise<void>): void
  /** Deletes the journal and begins a new chain. Positions keep rising, so that cursors stay valid. */
  restart(): Promise<void>
}

/** Published after any owner's journal grows; the owner's address is published too. */
export const TOPIC = 'journal'

/** The hash before a chain's first row. */
export const GENESIS = ''

/** Links a row to the one before it. `json` is the row's data as it is stored. */
export function hash(previous: string, row: Omit<CoreTables['journal'], 'hash' | 'data'>, json: string): string {
  const fields = [previous, row.owner, row.seq, row.at, row.type, row.subject, row.summary, json]
  return createHash('sha256').update(JSON.stringify(fields)).digest('hex')
}

/** Reads outside any transaction. */
export function scope({ db, clock }: { db: Db; clock: Clock }, owner: Address): Scope {
  return { sql: db.sql, store: db.store, owner, now: clock.now() }
}

async function lock(sql: Sql, db: Db, owner: Address): Promise<{ seq: number; head: string }> {
  const query = sql.selectFrom('owners').select(['seq', 'head']).where('address', '=', owner)
  const row = await (db.store === 'postgres' ? query.forUpdate() : query).executeTakeFirst()
  if (row) return row
  await sql
    .insertInto('owners')
    .values({ address: owner, seq: 0, head: GENESIS })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
  return lock(sql, db, owner)
}

/** Runs `work` as the only transaction of this owner. State and journal commit together or not at all. */
export async function transact<T>(
  { db, clock }: { db: Db; clock: Clock },
  owner: Address,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  const topics = new Set<string>()
  const result = await db.sql.transaction().execute(async (sql) => {
    const start = await lock(sql, db, owner)
    let { seq, head } = start
    const now = clock.now()
    const deferred = new Map<string, () => Promise<void>>()
    const value = await work({
      sql,
      store: db.store,
      owner,
      now,
      announce: (topic) => void topics.add(topic),
      beforeCommit: (name, work) => void deferred.set(name, work),
      async record({ type, subject = '', summary, data = {} }) {
        const row = { owner, seq: ++seq, at: now, type, subject, summary, data }
        head = hash(head, row, JSON.stringify(data))
        await sql
          .insertInto('journal')
          .values({ ...row, hash: head })
          .execute()
        return row.seq
      },
      async restart() {
        await sql.deleteFrom('journal').where('owner', '=', owner).execute()
        head = GENESIS
      },
    })
    for (const work of deferred.values()) await work()
    if (seq !== start.seq) {
      await sql.updateTable('owners').set({ seq, head }).where('address', '=', owner).execute()
      topics.add(TOPIC).add(owner)
    }
    return value
  })
  for (const topic of topics) db.publish(topic)
  return result
}
