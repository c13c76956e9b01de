import type { Goal } from '../../../shared/api/ledger.ts'
import type { Overview } from '../../../shared/api/vault.ts'
import * as Calendar from '../../../shared/calendar.ts'
import { DAY } from '../../../shared/time.ts'
import { overview } from '../../actions/overview.ts'
import type { Core } from '../../core.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import * as Balance from '../ledger/balance.ts'
import * as Goals from '../ledger/goals.ts'
import type { Answer, Filter, Shape } from '../query/query.ts'
import { run } from '../query/run.ts'
import { deniedRuns, overdueLead } from '../recall/missed.ts'
import * as Schedules from '../schedules/schedules.ts'
import { dueBy } from './upcoming.ts'

/** Advice looks this many days back, and as many ahead. */
export const DAYS = 30

const MAX_CATEGORIES = 50

/** All that advice is computed from. */
export type Figures = {
  overview: Overview
  /** Spending by category in the last 30 days, and in the 30 before those. */
  spent: Answer
  spentBefore: Answer
  /** Income by payer in the last 30 days. */
  income: Answer
  /** The days that `spent` covers: fewer than 30 if the records began later. */
  days: number
  /** The ledger's balance, if it means anything. */
  ledger: bigint | undefined
  scheduled: bigint
  goals: Goal[]
  /** What was spent on each category that a habit names. */
  habits: { text: string; category: string; total: bigint }[]
  /** Sentences about a scheduled payment that was denied, and a lead that is overdue. */
  missed: string[]
}

export async function figuresOf(core: Core, at: Scope): Promise<Figures> {
  const today = await localDate(at)
  const span = { first: Calendar.addDays(today, 1 - DAYS), last: today }
  const before = { first: Calendar.addDays(span.first, -DAYS), last: Calendar.addDays(span.first, -1) }
  const ask = (filter: Partial<Filter>, shape: Shape): Promise<Answer> =>
    run(at, { filter: { direction: 'out', span, ...filter }, shape })
  const byCategory = { type: 'groups', by: 'category', limit: MAX_CATEGORIES } as const

  const spentBefore = await ask({ span: before }, byCategory)
  const [firstDay] = (await ask({}, { type: 'groups', by: 'day', limit: DAYS })).groups
  const habits = []
  for (const { value } of await Memories.list(at, ['habit'])) {
    if (value.trigger.on !== 'category') continue
    const { category } = value.trigger
    habits.push({ text: value.text, category, total: (await ask({ category }, { type: 'total' })).total })
  }
  const leads = (await Memories.list(at, ['lead'])).map(({ value }) => value)
  return {
    overview: await overview(core, at),
    spent: await ask({}, byCategory),
    spentBefore,
    income: await ask({ direction: 'in' }, { type: 'groups', by: 'party', limit: 2 }),
    days: spentBefore.count > 0 || !firstDay ? DAYS : Calendar.daysBetween(firstDay.label, today) + 1,
    ledger: await Balance.known(at),
    scheduled: dueBy(await Schedules.list(at), at.now + DAYS * DAY),
    goals: await Goals.list(at, today),
    habits,
    missed: [await deniedRuns(at, at.now - DAYS * DAY), overdueLead(leads, today)].filter((text) => text !== undefined),
  }
}
