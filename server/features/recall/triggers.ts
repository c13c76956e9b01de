import * as Calendar from '../../../shared/calendar.ts'
import type { Trigger } from '../../../shared/kinds/personal.ts'
import * as Money from '../../../shared/money.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import * as Categories from '../ledger/categories.ts'

/** A smaller income is taken to be a refund or a shared bill, and not a pay day. */
export const MIN_INCOME = 20n * Money.UNIT

/** The owner's own date and hour. */
export type Moment = { today: string; hour: number }

/** Whether a new entry triggers a habit. An entry that is dated well in the past never does. */
export function matches(
  trigger: Trigger,
  entry: Pick<EntryRow, 'type' | 'amount' | 'date' | 'note'> & Categories.Clues,
  now: Moment,
): boolean {
  const age = Calendar.daysBetween(entry.date, now.today)
  if (trigger.on === 'income') return entry.type === 'income' && entry.amount >= MIN_INCOME && age < trigger.days
  if (entry.type !== 'expense' || age > 1) return false
  if (trigger.on === 'category') return Categories.matcher(trigger.category)(entry) !== undefined
  if (trigger.on === 'weekend') return age === 0 && Calendar.weekday(entry.date) >= 6
  return trigger.on === 'night' && age === 0 && (now.hour >= 22 || now.hour < 5)
}

/** For how many days after a nudge the habit gives no other. */
export function quietDays(trigger: Trigger): number {
  return trigger.on === 'income' ? trigger.days : 6
}
