import type { Hex } from 'viem'
import type { CategoryBudget } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { SPENDING_KINDS } from '../../actions/kinds/index.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import * as Categories from '../ledger/categories.ts'
import * as Corrections from '../ledger/corrections.ts'
import * as Entries from '../ledger/entries.ts'
import { run } from '../query/run.ts'

/** A budget warns from this share on, in percent. */
const NEAR = 80n
/** The most payments on their way that are counted. */
const MAX_UNDER_WAY = 200
const UNDER_WAY = ['queued', 'submitted'] as const

export type Budget = Pick<Memories.Typed<'categoryBudget'>, 'subject' | 'value'>
type Expense = Pick<EntryRow, 'amount' | 'note' | 'party' | 'category' | 'date'>

function spanOf({ value: { period } }: Budget, today: string): Calendar.Days {
  return period === 'week' ? Calendar.weekUpTo(today) : Calendar.monthUpTo(today)
}

async function within(at: Scope, { subject }: Budget, expenses: Expense[]): Promise<Expense[]> {
  const belongs = Categories.matcher(subject)
  return (await Entries.withNames(at, expenses)).filter((expense) => belongs(expense))
}

function warningFor({ subject, value: { amount, period } }: Budget, spent: bigint): string | undefined {
  const left = Money.from(amount) - spent
  if (spent * 100n < Money.from(amount) * NEAR) return undefined
  const budget = `your ${subject} budget of ${Money.usdc(amount)} this ${period}`
  if (left === 0n) return `You have used all of ${budget}.`
  return left < 0n
    ? `You are ${Money.display(-left)} over ${budget}.`
    : `Only ${Money.display(left)} is left of ${budget}.`
}

export async function measure(at: Scope, budget: Budget, underWay: Expense[] = []): Promise<CategoryBudget> {
  const filter = { direction: 'out', category: budget.subject, span: spanOf(budget, await localDate(at)) } as const
  const { total } = await run(at, { filter, shape: { type: 'total' } })
  const spent = total + Money.sum((await within(at, budget, underWay)).map(({ amount }) => amount))
  return { category: budget.subject, ...budget.value, spent: Money.format(spent), warning: warningFor(budget, spent) }
}

/** Each category's budget, with what was paid or typed in for it this week or month. */
export async function list(at: Scope): Promise<CategoryBudget[]> {
  const measured = []
  for (const budget of await Memories.list(at, ['categoryBudget'])) measured.push(await measure(at, budget))
  return measured
}

async function warnings(at: Scope, budgets: Budget[], added: Expense[], underWay?: Expense[]): Promise<string[]> {
  const today = await localDate(at)
  const found = []
  for (const budget of budgets) {
    const counted = (await within(at, budget, added)).some(({ date }) => date >= spanOf(budget, today).first)
    if (counted) found.push((await measure(at, budget, underWay)).warning)
  }
  return found.filter((warning) => warning !== undefined)
}

/** A sentence for each budget that these entries count in, and that is nearly or wholly used. */
export async function afterEntries(at: Scope, entries: EntryRow[]): Promise<string[]> {
  const expenses = entries.filter(({ type, state }) => type === 'expense' && state === 'live')
  return warnings(at, await Memories.list(at, ['categoryBudget']), expenses)
}

/** The same for payments that were just ordered. Those on their way count as spent, and those that are held do not. */
export async function afterPayments(at: Scope, ids: string[]): Promise<string[]> {
  const budgets = await Memories.list(at, ['categoryBudget'])
  if (budgets.length === 0 || ids.length === 0) return []
  const date = await localDate(at)
  const spending = at.sql
    .selectFrom('actions')
    .select(['amount', 'memo', 'to'])
    .where('owner', '=', at.owner)
    .where('to', '!=', at.owner)
    .where('kind', 'in', SPENDING_KINDS)
  async function expensesOf(query: typeof spending): Promise<Expense[]> {
    const expenses = []
    for (const { amount, memo, to } of await query.limit(MAX_UNDER_WAY).execute()) {
      const described = { type: 'expense', note: memo ?? '', party: to } as const
      expenses.push({ ...described, amount, date, category: await Corrections.recall(at, described) })
    }
    return expenses
  }
  const ordered = spending.where('id', 'in', ids as Hex[]).where('status', 'in', [...UNDER_WAY, 'confirmed'])
  return warnings(at, budgets, await expensesOf(ordered), await expensesOf(spending.where('status', 'in', UNDER_WAY)))
}
