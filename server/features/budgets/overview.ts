import type { CategoryOverview } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Categories from '../ledger/categories.ts'
import { run } from '../query/run.ts'
import * as Budgets from './budgets.ts'

const MAX_CATEGORIES = 100

/** Where this month's money went, and how the budgets stand. */
export async function categoryOverview(at: Scope): Promise<CategoryOverview> {
  const filter = { direction: 'out', span: Calendar.monthUpTo(await localDate(at)) } as const
  const { groups, total } = await run(at, { filter, shape: { type: 'groups', by: 'category', limit: MAX_CATEGORIES } })
  const spent = groups.filter(({ label, isCategory }) => isCategory && label !== Categories.OTHER)
  const rest = total - Money.sum(spent.map((group) => group.total))
  if (rest > 0n) spent.push({ label: Categories.OTHER, total: rest, count: 0 })
  const budgets = await Budgets.list(at)
  const own = [...spent.map(({ label }) => label), ...budgets.map(({ category }) => category)]
  return {
    spent: spent.map(({ label, total: amount }) => ({ category: label, amount: Money.format(amount) })),
    budgets,
    names: [...new Set([...Categories.NAMES, ...own])].sort(),
  }
}
