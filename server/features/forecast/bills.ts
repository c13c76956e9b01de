import type { Bill } from '../../../shared/api/forecast.ts'
import * as Calendar from '../../../shared/calendar.ts'
import type { Value } from '../../../shared/kinds/index.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { dueAfter } from '../schedules/dates.ts'

/** A bill's dates from today on, without those that are marked as paid. An earlier date is taken to have been paid. */
export function* datesOf({ when, paidUntil }: Value<'bill'>, today: string): Generator<string, undefined> {
  // A bill has dates and no times, so any one time zone gives the same dates.
  const rule = { when: { ...when, time: '12:00' }, timeZone: 'UTC' }
  const after = paidUntil && paidUntil >= today ? `${paidUntil}T12:00Z` : today
  for (const due of dueAfter(rule, Date.parse(after))) {
    const date = Calendar.dateAt(due, 'UTC')
    if (date.startsWith('+')) return
    yield date
  }
}

/** The bills, the soonest first, and those that have ended last. */
export async function list(at: Scope, today: string): Promise<Bill[]> {
  return (await Memories.list(at, ['bill']))
    .map(({ subject, value }) => ({ subject, ...value, next: datesOf(value, today).next().value }))
    .sort((a, b) => (a.next ?? '9999').localeCompare(b.next ?? '9999'))
}
