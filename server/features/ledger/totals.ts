import type { Flow } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import type { EntryRow, TotalRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'

/**
 * Two totals are not of a day: `visit` counts the entries made since the owner's previous visit ended, and `seen`
 * those made since the opening line was last asked for.
 */
const VISIT_TOTALS = ['visit', 'seen'] as const

const ZERO = { openingAmount: 0n, inAmount: 0n, outAmount: 0n }
export const COLUMNS = { opening: 'openingAmount', income: 'inAmount', expense: 'outAmount' } as const

/** Keeps every sum inside a 64-bit column. */
const MAX_TOTAL = 1000n * Money.MAX

export function blank({ owner }: Scope, period: string): TotalRow {
  return { owner, period, after: 0, at: null, ...ZERO }
}

export async function get(at: Scope, period = 'all'): Promise<TotalRow> {
  const query = at.sql.selectFrom('ledgerTotals').selectAll()
  return (await query.where((eb) => eb.and({ owner: at.owner, period })).executeTakeFirst()) ?? blank(at, period)
}

export async function set({ sql }: Tx, row: TotalRow): Promise<void> {
  await sql
    .insertInto('ledgerTotals')
    .values(row)
    .onConflict((conflict) => conflict.columns(['owner', 'period']).doUpdateSet(row))
    .execute()
}

export function assertFits({ inAmount, outAmount }: TotalRow): void {
  if (inAmount > MAX_TOTAL || outAmount > MAX_TOTAL)
    throw new BursarError('TOO_LARGE', `A ledger can add up to at most ${Money.usdc(MAX_TOTAL)}.`, 409)
}

/** The part of an entry that is income or spending. */
export function counted({ amount, excludedAmount }: EntryRow): bigint {
  return Money.left(amount, excludedAmount)
}

/** Subtracts the entries in `out` from the running totals, and adds those in `into`. */
export async function update(tx: Tx, { out, into }: { out: EntryRow[]; into: EntryRow[] }): Promise<void> {
  const rows = new Map<string, TotalRow>()
  for (const [entries, sign] of [[out, -1n] as const, [into, 1n] as const])
    for (const entry of entries.filter(({ state }) => state === 'live'))
      for (const period of [entry.date, 'all', ...VISIT_TOTALS]) {
        const row = rows.get(period) ?? (await get(tx, period))
        rows.set(period, row)
        if (entry.seq > row.after) row[COLUMNS[entry.type]] += sign * counted(entry)
      }
  for (const row of rows.values()) {
    assertFits(row)
    await set(tx, row)
  }
}

export async function balance(at: Scope): Promise<bigint> {
  const { openingAmount, inAmount, outAmount } = await get(at)
  return openingAmount + inAmount - outAmount
}

/** The balance at the end of a day: today's, less all that is dated later. */
export async function balanceOn(at: Scope, date: string): Promise<bigint> {
  const later = await byDay(at, { first: Calendar.addDays(date, 1), last: '9999' })
  return (await balance(at)) - Money.sum(later.map((day) => day.openingAmount + day.inAmount - day.outAmount))
}

/** The totals of each day in the span that has entries, earliest first. */
export function byDay({ sql, owner }: Scope, { first, last }: Calendar.Days): Promise<TotalRow[]> {
  return sql
    .selectFrom('ledgerTotals')
    .selectAll()
    .where('owner', '=', owner)
    .where((eb) => eb.between('period', first, last))
    .orderBy('period')
    .execute()
}

export function flow(rows: TotalRow[]): Flow {
  const sum = (column: 'inAmount' | 'outAmount'): string => Money.format(Money.sum(rows.map((row) => row[column])))
  return { income: sum('inAmount'), spent: sum('outAmount') }
}
