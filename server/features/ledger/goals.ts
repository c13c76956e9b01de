import type { Goal } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import type { Value } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY } from '../../../shared/time.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'

function progress(subject: string, goal: Value<'goal'>, today: string): Goal {
  if (!goal.target) return { subject, ...goal }
  const [target, setAside] = [Money.from(goal.target), Money.from(goal.setAside)]
  const left = Money.left(target, setAside)
  const days = goal.date ? Calendar.daysBetween(today, goal.date) : 0
  const step = BigInt(Math.ceil(days / 7)) * Money.CENT
  return {
    subject,
    ...goal,
    percent: Number((Money.min(setAside, target) * 100n) / target),
    left: Money.format(left),
    ...(days > 0 && left > 0n && { perWeek: Money.format(((left + step - 1n) / step) * Money.CENT) }),
  }
}

/** The goals with their progress: unfinished ones first, then by the nearest date, then the most recently changed. */
export async function list(at: Scope, today: string): Promise<Goal[]> {
  const due = (goal: Goal): string => (goal.date && goal.date >= today ? goal.date : '9999')
  return (await Memories.list(at, ['goal']))
    .sort((a, b) => b.version - a.version)
    .map(({ subject, value }) => progress(subject, value, today))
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

/** A goal's progress in a sentence. */
export function describe({ name, target, date, setAside, percent, left, perWeek }: Goal): string {
  const kept = Money.display(setAside)
  if (!target) return `${name}: ${kept} USDC set aside.`
  if (left === '0') return `${name}: all ${Money.usdc(target)} is set aside. You made it.`
  const pace = perWeek && date ? ` ${Money.usdc(perWeek)} a week gets you there by ${Dates.format(date)}.` : ''
  return `${name}: ${kept} of ${Money.usdc(target)} set aside (${percent}%).${pace}`
}
