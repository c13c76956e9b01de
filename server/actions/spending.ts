import type { Scope, Tx } from '../journal/journal.ts'
import type { Ceiling } from '../policy/ceiling.ts'
import type { Tally } from '../policy/input.ts'

async function upTo({ sql, owner }: Scope, scope: string, at: number): Promise<Tally> {
  const row = await sql
    .selectFrom('spending')
    .select(['amount', 'count'])
    .where((eb) => eb.and({ owner, scope }))
    .where('at', '<=', at)
    .orderBy('at', 'desc')
    .limit(1)
    .executeTakeFirst()
  return row ?? { amount: 0n, count: 0 }
}

/** Adds to a running total at a given time. Negative figures take an earlier addition back. */
export async function add(tx: Tx, scope: string, at: number, { amount, count }: Tally): Promise<void> {
  const { sql, owner } = tx
  await sql
    .insertInto('spending')
    .values({ owner, scope, at, ...(await upTo(tx, scope, at)) })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
  await sql
    .updateTable('spending')
    .set((eb) => ({ amount: eb('amount', '+', amount), count: eb('count', '+', count) }))
    .where((eb) => eb.and({ owner, scope }))
    .where('at', '>=', at)
    .execute()
}

/** Reads what a running total counted after a time. It takes two look-ups, however long the history is. */
export function reader(at: Scope): (scope: string, time: number) => Promise<Tally> {
  const totals: Record<string, Tally> = {}
  return async (scope, time) => {
    totals[scope] ??= await upTo(at, scope, Number.MAX_SAFE_INTEGER)
    const before = await upTo(at, scope, time)
    return { amount: totals[scope].amount - before.amount, count: totals[scope].count - before.count }
  }
}

/** When enough spending will have left a ceiling's window for the room under it to grow. */
export async function nextRise(at: Scope, { on, max, window, risesAt }: Ceiling): Promise<number | undefined> {
  if (!window) return risesAt
  const { scope, span } = window
  const column = on === 'count' ? 'count' : 'amount'
  const before = BigInt((await upTo(at, scope, at.now - span))[column])
  const latest = BigInt((await upTo(at, scope, Number.MAX_SAFE_INTEGER))[column])
  // A ceiling may have been lowered below what is spent. That excess has to leave the window first.
  const threshold = latest - max > before ? latest - max : before
  const row = await at.sql
    .selectFrom('spending')
    .select('at')
    .where((eb) => eb.and({ owner: at.owner, scope }))
    .where('at', '>', at.now - span)
    .where(column, '>', threshold)
    .orderBy('at')
    .limit(1)
    .executeTakeFirst()
  return row && row.at + span
}
