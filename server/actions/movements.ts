import type { Selectable, SelectQueryBuilder } from 'kysely'
import type { StoredKind } from '../../shared/api/statement.ts'
import { DAY } from '../../shared/time.ts'
import type { Tables } from '../db/tables/index.ts'
import type { MovementRow } from '../db/tables/movements.ts'
import type { Scope, Tx } from '../journal/journal.ts'

export type Movement = Omit<MovementRow, 'owner'>

/** These come from no log. Each is what the balance at its block differed by from all that was known up to there. */
export const DIFFERENCES: StoredKind[] = ['carried', 'unlisted']

export function select({ sql, owner }: Scope): SelectQueryBuilder<Tables, 'movements', Selectable<MovementRow>> {
  return sql.selectFrom('movements').selectAll().where('owner', '=', owner)
}

async function addToTotals({ sql, owner }: Tx, rows: Movement[], sign: bigint): Promise<void> {
  const days = new Map<number, bigint>()
  for (const { at, amount } of rows) {
    const day = Math.floor(at / DAY)
    days.set(day, (days.get(day) ?? 0n) + sign * amount)
  }
  for (const [day, amount] of days)
    await sql
      .insertInto('movementTotals')
      .values({ owner, day, amount })
      .onConflict((conflict) =>
        conflict.columns(['owner', 'day']).doUpdateSet((eb) => ({ amount: eb('movementTotals.amount', '+', amount) })),
      )
      .execute()
}

/** The differences from a block on no longer hold once a movement there comes or goes. They are worked out again. */
async function dropDifferences(tx: Tx, fromBlock: number): Promise<void> {
  const dropped = await tx.sql
    .deleteFrom('movements')
    .where('owner', '=', tx.owner)
    .where('kind', 'in', DIFFERENCES)
    .where('block', '>=', fromBlock)
    .returningAll()
    .execute()
  await addToTotals(tx, dropped, -1n)
}

/** Stores those of a few hundred movements that are not stored yet. */
export async function add(tx: Tx, movements: Movement[]): Promise<void> {
  const fresh = new Map(movements.map((movement) => [movement.key, { ...movement, owner: tx.owner }]))
  if (fresh.size === 0) return
  for (const { key } of await select(tx)
    .where('key', 'in', [...fresh.keys()])
    .execute())
    fresh.delete(key)
  const rows = [...fresh.values()]
  if (rows.length === 0) return
  await dropDifferences(tx, Math.min(...rows.map(({ block }) => block)))
  await tx.sql.insertInto('movements').values(rows).execute()
  await addToTotals(tx, rows, 1n)
}

export async function remove(tx: Tx, keys: string[]): Promise<void> {
  const removed = await tx.sql
    .deleteFrom('movements')
    .where('owner', '=', tx.owner)
    .where('key', 'in', keys)
    .returningAll()
    .execute()
  await addToTotals(tx, removed, -1n)
  if (removed[0]) await dropDifferences(tx, removed[0].block)
}

/** The key of the movement that sums the dust which came after a log. */
export function dustKey(logKey: string): string {
  return `${logKey}:dust`
}

/** The sum of all movements before a time. It reads the days' totals, and the rows of one day at most. */
export async function totalBefore({ sql, owner }: Scope, time: number): Promise<bigint> {
  const day = Math.floor(time / DAY)
  const days = sql.selectFrom('movementTotals').select('amount').where('owner', '=', owner).where('day', '<', day)
  const rest = sql
    .selectFrom('movements')
    .select('amount')
    .where('owner', '=', owner)
    .where('at', '>=', day * DAY)
    .where('at', '<', time)
  return sumOf(sql, days, rest)
}

/** The sum of all movements up to and including a recent block. */
export async function totalAt({ sql, owner }: Scope, block: number): Promise<bigint> {
  const all = sql.selectFrom('movementTotals').select('amount').where('owner', '=', owner)
  const later = sql
    .selectFrom('movements')
    .select((eb) => eb.neg('amount').as('amount'))
    .where('owner', '=', owner)
    .where('block', '>', block)
  return sumOf(sql, all, later)
}

type Amounts<Table extends keyof Tables> = SelectQueryBuilder<Tables, Table, { amount: bigint }>

async function sumOf(
  sql: Scope['sql'],
  totals: Amounts<'movementTotals'>,
  rows: Amounts<'movements'>,
): Promise<bigint> {
  const { totalAmount } = await sql
    .selectFrom(totals.unionAll(rows).as('parts'))
    .select(({ fn }) => fn.sum<bigint | null>('amount').as('totalAmount'))
    .executeTakeFirstOrThrow()
  return totalAmount ?? 0n
}

/** The movement with which the records begin: the vault's creation, or the balance that was carried in. */
export function start(at: Scope): Promise<MovementRow | undefined> {
  return select(at).where('kind', 'in', ['created', 'carried']).executeTakeFirst()
}
