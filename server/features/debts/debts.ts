import { createHash } from 'node:crypto'
import * as Dates from '../../../shared/dates.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import type { DebtRow, RepaymentRow } from '../../db/tables/debts.ts'
import type { Scope, Tx } from '../../journal/journal.ts'

/** How many debts an owner may have open. */
const MAX_OPEN = 500

export type Fields = Omit<DebtRow, 'owner' | 'seq'>

/** An id that is the same whenever, and on whichever server, it is made from the same parts. */
export function idFrom(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32)
}

/** The debts that have this value in a column, deleted ones too, in the order that they were recorded. */
export function having(
  { sql, owner }: Scope,
  match: Partial<Pick<DebtRow, 'id' | 'batch' | 'source' | 'payment'>>,
): Promise<DebtRow[]> {
  return sql
    .selectFrom('debts')
    .selectAll()
    .where((eb) => eb.and({ owner, ...match }))
    .orderBy('seq')
    .execute()
}

export async function get(at: Scope, id: string): Promise<DebtRow> {
  const [debt] = await having(at, { id })
  if (!debt || debt.state === 'deleted') throw new BursarError('NOT_FOUND', 'There is no such debt.', 404)
  return debt
}

export function lastClosed({ sql, owner }: Scope): Promise<DebtRow[]> {
  return sql
    .selectFrom('debts')
    .selectAll()
    .where((eb) => eb.and({ owner, state: 'closed' }))
    .orderBy('updatedAt', 'desc')
    .orderBy('seq', 'desc')
    .limit(50)
    .execute()
}

/** The repayments of these debts, in any state, oldest first. */
export async function repaymentsOf({ sql, owner }: Scope, debts: Pick<DebtRow, 'id'>[]): Promise<RepaymentRow[]> {
  if (debts.length === 0) return []
  const ids = debts.map(({ id }) => id)
  const all = sql.selectFrom('repayments').selectAll().where('owner', '=', owner)
  return all.where('debt', 'in', ids).orderBy('createdAt').orderBy('id').execute()
}

/** The repayments that came of one ledger entry, in any state. */
export function repaymentsFrom({ sql, owner }: Scope, entry: string): Promise<RepaymentRow[]> {
  return sql
    .selectFrom('repayments')
    .selectAll()
    .where((eb) => eb.and({ owner, entry }))
    .execute()
}

export function isLive({ state }: RepaymentRow): boolean {
  return state === 'live'
}

export function totalLeft(debts: DebtRow[], direction: DebtRow['direction']): bigint {
  return Money.sum(debts.filter((debt) => debt.direction === direction).map(({ leftAmount }) => leftAmount))
}

export async function assertRoom({ sql, owner }: Scope, adding: number): Promise<void> {
  const { count } = await sql
    .selectFrom('debts')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ owner, state: 'open' }))
    .executeTakeFirstOrThrow()
  if (adding > 0 && count + adding > MAX_OPEN)
    throw new BursarError('TOO_MANY', `Bursar keeps at most ${MAX_OPEN} open debts. Close or delete some.`, 409)
}

/** One more than the highest value in a column. */
export async function next({ sql, owner }: Scope, column: 'seq' | 'number'): Promise<number> {
  const { last } = await sql
    .selectFrom('debts')
    .select((eb) => eb.fn.max(column).as('last'))
    .where('owner', '=', owner)
    .executeTakeFirstOrThrow()
  return (last ?? 0) + 1
}

export async function insert(tx: Tx, fields: Fields): Promise<DebtRow> {
  const row = { ...fields, owner: tx.owner, seq: await next(tx, 'seq') }
  await tx.sql.insertInto('debts').values(row).execute()
  return row
}

/** Changes a debt, and works out again what is left of it. Call it after any change to its repayments. */
export async function update(tx: Tx, id: string, patch: Partial<Fields> = {}): Promise<DebtRow> {
  const debt = { ...((await having(tx, { id }))[0] as DebtRow), updatedAt: tx.now, ...patch }
  const repaid = (await repaymentsOf(tx, [debt])).filter(isLive).map(({ amount }) => amount)
  debt.leftAmount = Money.left(debt.amount, Money.sum(repaid))
  if (debt.state !== 'deleted') debt.state = debt.leftAmount > 0n ? 'open' : 'closed'
  await tx.sql
    .updateTable('debts')
    .set(debt)
    .where((eb) => eb.and({ owner: tx.owner, id }))
    .execute()
  return debt
}

export async function putRepayment({ sql }: Tx, row: RepaymentRow): Promise<void> {
  await sql
    .insertInto('repayments')
    .values(row)
    .onConflict((conflict) => conflict.columns(['owner', 'id']).doUpdateSet(row))
    .execute()
}

/** "Acme owes you 2,400 USDC for the website, due Jan 10, 2027" */
export function describe(debt: Pick<DebtRow, 'direction' | 'name' | 'amount' | 'memo' | 'due'>): string {
  const { direction, name, amount, memo, due } = debt
  const who = direction === 'in' ? `${name} owes you` : `You owe ${name}`
  return `${who} ${Money.usdc(amount)}${memo && ` for ${memo}`}${due ? `, due ${Dates.format(due)}` : ''}`
}

/** Journals what happened to a debt, as `debt.<what>`. */
export function journal(tx: Tx, what: string, debt: DebtRow, summary: string): Promise<number> {
  const { id, direction, kind, name } = debt
  const data = { direction, kind, name, amount: Money.format(debt.amount), left: Money.format(debt.leftAmount) }
  return tx.record({ type: `debt.${what}`, subject: id, summary, data })
}
