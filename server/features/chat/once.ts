import type { Address } from 'viem'
import type { Core } from '../../core.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'

/** What `once` stored under a key. */
export async function stored<T>({ sql, owner }: Scope, key: string): Promise<T | undefined> {
  const row = await sql
    .selectFrom('chatSteps')
    .select('result')
    .where((eb) => eb.and({ owner, key }))
    .executeTakeFirst()
  return row?.result as T | undefined
}

/** Commits `work` together with its result, so that a second caller, at once or after a crash, gets the first's. */
export function once<T extends object>(
  core: Core,
  owner: Address,
  key: string,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  return transact(core, owner, async (tx) => {
    const earlier = await stored<T>(tx, key)
    if (earlier) return earlier
    const result = await work(tx)
    await tx.sql
      .insertInto('chatSteps')
      .values({ owner, key, result: result as Record<string, unknown>, createdAt: tx.now })
      .execute()
    return result
  })
}
