import type { Goal } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import { describeUncovered, savedFor } from '../../../shared/goals.ts'
import type { Value } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY } from '../../../shared/time.ts'
import { fundsOf } from '../../actions/funds.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { available, earning } from '../../policy/balances.ts'

type Remembered = { subject: string; value: Value<'goal'> }

/**
 * How much of each goal's money the vault does not hold, by subject. The reserve is covered first, and then the goals,
 * from the smallest amount up. An owner with no vault keeps their money elsewhere, so their word is taken.
 */
async function uncoveredOf(at: Scope, goals: Remembered[]): Promise<Map<string, bigint>> {
  const uncovered = new Map<string, bigint>()
  const funds = goals.length > 0 ? await fundsOf(at) : undefined
  if (!funds?.vault) return uncovered
  const reserve = Money.from((await Memories.get(at, 'reserve'))?.amount ?? '0')
  let free = Money.left(available(funds) + Money.toCents(earning(funds.vault)), reserve)
  const claims = goals.map(({ subject, value }) => ({ subject, amount: Money.from(value.setAside) }))
  for (const { subject, amount } of claims.sort((a, b) => Number(a.amount - b.amount))) {
    uncovered.set(subject, amount <= free ? 0n : amount - Money.downToCents(free))
    free = Money.left(free, amount)
  }
  return uncovered
}

function progress({ subject, value }: Remembered, uncovered: bigint, today: string): Goal {
  const goal = { ...value, ...(uncovered > 0n && { uncovered: Money.format(uncovered) }) }
  if (!goal.target) return { subject, ...goal }
  const [target, saved] = [Money.from(goal.target), savedFor(goal)]
  const left = Money.left(target, saved)
  const days = goal.date ? Calendar.daysBetween(today, goal.date) : 0
  const step = BigInt(Math.ceil(days / 7)) * Money.CENT
  return {
    subject,
    ...goal,
    percent: Number((Money.min(saved, target) * 100n) / target),
    left: Money.format(left),
    ...(days > 0 && left > 0n && { perWeek: Money.format(((left + step - 1n) / step) * Money.CENT) }),
  }
}

/** The goals with their progress: unfinished ones first, then by the nearest date, then the most recently changed. */
export async function list(at: Scope, today: string): Promise<Goal[]> {
  const due = (goal: Goal): string => (goal.date && goal.date >= today ? goal.date : '9999')
  const goals = await Memories.list(at, ['goal'])
  const uncovered = await uncoveredOf(at, goals)
  return goals
    .sort((a, b) => b.version - a.version)
    .map((goal) => progress(goal, uncovered.get(goal.subject) ?? 0n, today))
    .sort((a, b) => Number(a.left === '0') - Number(b.left === '0') || due(a).localeCompare(due(b)))
}

/** How much a week has been set aside since the goal was made. Undefined if nothing has, or it is under a week old. */
export async function weeklyPace(at: Scope, { subject, setAside }: Goal): Promise<bigint | undefined> {
  const first = await at.sql
    .selectFrom('earlierMemories')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, kind: 'goal', subject }))
    .orderBy('version')
    .limit(1)
    .executeTakeFirst()
  const days = first ? Math.floor((at.now - first.updatedAt) / DAY) : 0
  const added = Money.left(Money.from(setAside), Money.from(String(first?.value?.setAside ?? '0')))
  return (days >= 7 && Money.toCents((added * 7n) / BigInt(days))) || undefined
}

/** A goal's progress in words. */
export function describe(goal: Goal): string {
  return [describeProgress(goal), describeUncovered(goal) ?? []].flat().join(' ')
}

function describeProgress(goal: Goal): string {
  const { name, target, date, percent, left, perWeek } = goal
  const kept = Money.display(savedFor(goal))
  if (!target) return `${name}: ${kept} USDC set aside.`
  if (left === '0') return `${name}: all ${Money.usdc(target)} is set aside. You made it.`
  const pace = perWeek && date ? ` ${Money.usdc(perWeek)} a week gets you there by ${Dates.format(date)}.` : ''
  return `${name}: ${kept} of ${Money.usdc(target)} set aside (${percent}%).${pace}`
}
