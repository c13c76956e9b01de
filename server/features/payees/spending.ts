import { sql } from 'kysely'
import type { Spending } from '../../../shared/api/payees.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { MINUTE } from '../../../shared/time.ts'
import { payeeCards } from '../../actions/present.ts'
import type { Scope } from '../../journal/journal.ts'
import { timeZoneOf } from '../../memory/local-time.ts'

const TOP = 5

/** Every time zone's midnight falls on a quarter of an hour, so no such slot lies in two days. */
const SLOT = 15 * MINUTE

/** What was paid in the last `length` days of the owner's calendar, by day and by payee. */
export async function spending(at: Scope, length: number): Promise<Spending> {
  const zone = await timeZoneOf(at)
  const today = Calendar.dateAt(at.now, zone)
  const days = Array.from({ length }, (_, index) => {
    const date = Calendar.addDays(today, index + 1 - length)
    return { date, start: Calendar.startOf(date, zone), amount: 0n }
  })
  const paid = at.sql
    .selectFrom('actions')
    .select(sql<bigint>`cast(sum(amount) as bigint)`.as('amount'))
    .where((eb) => eb.and({ owner: at.owner, status: 'confirmed' }))
    .where('kind', 'in', ['payment', 'x402'])
    .where('countedAt', '>=', days[0]?.start ?? at.now)

  const top = await paid.select('to').groupBy('to').orderBy('amount', 'desc').orderBy('to').limit(TOP).execute()
  const slots = await paid
    .select((eb) => [
      sql<number>`${eb.ref('countedAt')} / ${sql.lit(SLOT)}`.as('slot'),
      eb.fn.countAll<number>().as('count'),
    ])
    .groupBy('slot')
    .execute()
  for (const { slot, amount } of slots) {
    const day = days.findLast(({ start }) => start <= slot * SLOT)
    if (day) day.amount += amount
  }

  const total = Money.sum(days.map(({ amount }) => amount))
  const cardOf = await payeeCards(
    at,
    top.map(({ to }) => to),
  )
  return {
    total: Money.format(total),
    count: slots.reduce((all, { count }) => all + count, 0),
    days: days.map(({ date, amount }) => ({ date, amount: Money.format(amount) })),
    payees: top.map(({ to, amount }) => ({ address: to, name: cardOf(to).name, amount: Money.format(amount) })),
    others: Money.format(Money.left(total, Money.sum(top.map(({ amount }) => amount)))),
  }
}
