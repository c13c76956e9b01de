import type { DebtRow } from '../../db/tables/debts.ts'
import type { Scope } from '../../journal/journal.ts'

/** The debts of which something is left, oldest first. `leftAmount` is what is still owed, and `due` may be null. */
export function openDebts({ sql, owner }: Scope): Promise<DebtRow[]> {
  return sql
    .selectFrom('debts')
    .selectAll()
    .where((eb) => eb.and({ owner, state: 'open' }))
    .orderBy('date')
    .orderBy('seq')
    .execute()
}
