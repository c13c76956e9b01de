import type { Address } from 'viem'
import type { Spending } from '../../../shared/api/payees.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import { run } from '../query/run.ts'

const TOP_PAYEES = 5

/** What the vault paid in the last `length` days of the owner's calendar, by day and by payee. */
export async function spending(at: Scope, length: number): Promise<Spending> {
  const today = await localDate(at)
  const first = Calendar.addDays(today, 1 - length)
  const filter = { direction: 'out', source: 'vault', span: { first, last: today } } as const
  const byDay = await run(at, { filter, shape: { type: 'groups', by: 'day', limit: length } })
  const { groups: top } = await run(at, { filter, shape: { type: 'groups', by: 'party', limit: TOP_PAYEES } })
  const totals = new Map(byDay.groups.map(({ label, total }) => [label, total]))
  const dates = Array.from({ length }, (_, index) => Calendar.addDays(first, index))
  return {
    total: Money.format(byDay.total),
    count: byDay.count,
    days: dates.map((date) => ({ date, amount: Money.format(totals.get(date) ?? 0n) })),
    payees: top.map(({ address, name, total }) => ({ address: address as Address, name, amount: Money.format(total) })),
    others: Money.format(Money.left(byDay.total, Money.sum(top.map(({ total }) => total)))),
  }
}
