import { type RawBuilder, sql } from 'kysely'
import type { Address } from 'viem'
import type { Sql } from '../server/db/db.ts'
import { open } from '../server/db/open.ts'
import { DAY } from '../shared/time.ts'

const PAYEES = 200
const SPAN = 30 * DAY

/** How many payments the month of the statement has. The rest of the history lies both before and after it. */
export const STATED = 100

/** That month's 30 days. */
export function statedDays(now: number): { from: string; to: string } {
  const daysAgo = (days: number): string => new Date(now - days * DAY).toISOString().slice(0, 10)
  return { from: daysAgo(70), to: daysAgo(41) }
}

type Changes = Record<string, RawBuilder<unknown>>

/** Copies the `model` rows of a table once for each `n` from 0, with some columns changed. */
async function multiply(
  db: Sql,
  table: string,
  model: RawBuilder<unknown>,
  times: number,
  changes: Changes,
): Promise<void> {
  const columns = (await db.introspection.getTables()).find(({ name }) => name === table)?.columns ?? []
  await sql`
    with recursive numbers (n) as (select 0 union all select n + 1 from numbers where n + 1 < ${times}),
      model as materialized (select * from ${sql.table(table)} where ${model})
    insert or replace into ${sql.table(table)}
    select ${sql.join(columns.map(({ name }) => changes[name] ?? sql.ref(name)))} from numbers cross join model`.execute(
    db,
  )
}

/** Repeats the payment's movement in the last month, in the year before the statement's month, and in that month. */
async function seedMovements(
  db: Sql,
  { times, now, ...changes }: { times: number; now: number; entry: RawBuilder<unknown>; party: RawBuilder<unknown> },
): Promise<void> {
  const stretches = [
    { name: 'later', count: times, begins: now - SPAN, span: SPAN },
    { name: 'earlier', count: times, begins: now - 440 * DAY, span: 365 * DAY },
    { name: 'stated', count: STATED, begins: now - 69 * DAY, span: 27 * DAY },
  ]
  for (const { name, count, begins, span } of stretches) {
    const at = sql`${sql.lit(begins)} + n * ${sql.lit(Math.floor(span / count))}`
    const model = sql`kind = 'payment' and key like '0x%'`
    await multiply(db, 'movements', model, count, { ...changes, at, key: sql`${name} || n`, block: sql`0` })
  }
  // The first deposit grows by what the copies paid, so that the movements still add up to the vault's balance.
  await sql`update movements set at = ${sql.lit(now - 441 * DAY)} where kind != 'payment'`.execute(db)
  await sql`update movements set amount = amount - (select sum(amount) from movements where block = 0) where kind = 'deposit'`.execute(
    db,
  )
  await db.deleteFrom('movementTotals').execute()
  await sql`insert into ${sql.table('movementTotals')} select owner, at / ${sql.lit(DAY)}, sum(amount) from movements group by 1, 2`.execute(
    db,
  )
}

/**
 * Repeats an owner's one confirmed payment, evenly over the last month, until their journal has this many events. Rows
 * are copied in SQL, so the journal's hashes do not chain; nothing that is measured reads them.
 */
export async function seed(folder: string, owner: Address, events: number): Promise<void> {
  const { sql: db, close } = await open({ folder })
  await sql`pragma journal_mode = off`.execute(db)
  await sql`pragma cache_size = -500000`.execute(db)
  const payment = await db.selectFrom('actions').selectAll().executeTakeFirstOrThrow()
  const { seq: last } = await db.selectFrom('owners').select('seq').executeTakeFirstOrThrow()
  const each = last - payment.seq + 1
  const times = Math.ceil((events - last) / each)

  const int = (value: number): RawBuilder<unknown> => sql.lit(Math.floor(value))
  const id = sql`printf('0x%064x', n)`
  const at = sql`${int(payment.createdAt - SPAN)} + n * ${int(SPAN / times)}`
  const day = sql`date((${at}) / 1000, 'unixepoch')`
  const seq = sql`seq + (n + 1) * ${int(each)}`
  const payee = sql`printf('0x%04d%032d%04d', n % ${int(PAYEES)}, 7, n % ${int(PAYEES)})`
  const end = sql`printf('%04d', n)`
  const all = sql`owner = ${owner}`
  await multiply(db, 'journal', sql`seq >= ${payment.seq}`, times, { seq, at, subject: id })
  const moments = { createdAt: at, updatedAt: at, countedAt: at }
  await multiply(db, 'actions', all, times, { id, key: id, callId: id, seq, to: payee, ...moments })
  await multiply(db, 'calls', all, times, {
    id,
    status: sql`'succeeded'`,
    lane: sql`'earlier'`,
    createdAt: at,
    signedAt: at,
  })
  await multiply(db, 'payees', all, PAYEES, { address: payee, head: end, tail: end })
  await multiply(db, 'ledger', all, times, { id, seq: sql`seq + n + 1`, date: day })
  await seedMovements(db, { times, now: payment.createdAt, entry: id, party: payee })
  await db
    .updateTable('spending')
    .set((eb) => ({ amount: eb('amount', '+', BigInt(times) * payment.amount), count: eb('count', '+', times) }))
    .execute()
  const totals = { at, amount: sql`(n + 1) * ${payment.amount}`, count: sql`n + 1` }
  await multiply(db, 'spending', sql`at = ${payment.countedAt}`, times, totals)
  for (const table of ['owners', 'cursors'] as const)
    await db
      .updateTable(table)
      .set({ seq: last + times * each })
      .execute()
  await close()
}
