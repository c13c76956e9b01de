import { randomUUID } from 'node:crypto'
import type { Address } from 'viem'
import type { Db } from '../../db/db.ts'
import { type Clock, type Tx, transact } from '../../journal/journal.ts'

const KEY = 'sender'

export class LeaseLostError extends Error {
  override name = 'LeaseLostError'
  override message = 'Another server has become the sender.'
}

/** One server's right to act as the sender. Everything that the sender writes goes through it. */
export type Lease = {
  /** An owner's transaction, which commits only if no later lease has begun. */
  transact<T>(owner: Address, work: (tx: Tx) => Promise<T>): Promise<T>
  current(): Promise<boolean>
}

/**
 * Ends every earlier lease. A server can lose its lock without knowing, so the lock alone is not enough. Acquiring
 * the lease waits for the old sender's open transactions, and none of its later ones can commit.
 */
export async function acquireLease(core: { db: Db; clock: Clock }): Promise<Lease> {
  const { db } = core
  const value = randomUUID()
  await db.sql
    .insertInto('meta')
    .values({ key: KEY, value })
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ value }))
    .execute()

  async function holds(sql: Db['sql'], { lock }: { lock: boolean }): Promise<boolean> {
    const query = sql.selectFrom('meta').select('value').where('key', '=', KEY)
    const row = await (lock && db.store === 'postgres' ? query.forShare() : query).executeTakeFirst()
    return row?.value === value
  }

  return {
    current: () => holds(db.sql, { lock: false }),
    transact: (owner, work) =>
      transact(core, owner, async (tx) => {
        if (!(await holds(tx.sql, { lock: true }))) throw new LeaseLostError()
        return work(tx)
      }),
  }
}
