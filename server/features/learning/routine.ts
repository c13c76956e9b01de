import type { Address } from 'viem'
import type { When } from '../../../shared/api/when.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import * as Money from '../../../shared/money.ts'
import { kindsWhere } from '../../actions/kinds/index.ts'
import { payeeCards } from '../../actions/present.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import { draw } from '../schedules/propose.ts'
import * as Schedules from '../schedules/schedules.ts'
import type { Learner } from './learner.ts'

/** A schedule can repeat only spending that the vault's own call completes, with no seller to collect it. */
const REPEATABLE_KINDS = kindsWhere(({ isSpending, confirmedLater }) => isSpending && !confirmedLater)

/**
 * The schedule that continues three dates, starting at the next one. Weekly and fortnightly gaps may be off by a day,
 * and monthly ones by four.
 */
export function rhythmOf([first = '', second = '', last = '']: string[]): When | undefined {
  const gaps = [Calendar.daysBetween(first, second), Calendar.daysBetween(second, last)]
  const near = (days: number, slack: number): boolean => gaps.every((gap) => Math.abs(gap - days) <= slack)
  if (near(7, 1)) return { date: Calendar.addDays(last, 7), every: 'week' }
  if (near(14, 1)) return { date: Calendar.addDays(last, 14), every: 'week', interval: 2 }
  if (!near(30, 4)) return undefined
  return { date: Calendar.addMonths(last, 1), every: 'month', day: Number(last.slice(8)) }
}

/** Proposes a schedule after the owner has made the same payment three times, a week, a fortnight or a month apart. */
export const routine: Learner = {
  on: ['action.confirmed'],
  async suggest(at, { data }) {
    // A sheet is run again as a whole, and a schedule for one of its rows would pay that row twice.
    if (data.run) return undefined
    if (data.actor !== 'owner' || !REPEATABLE_KINDS.some((kind) => kind === data.kind)) return undefined
    const [to, amount] = [data.to as Address, Money.from(String(data.amount))]
    const latest = await at.sql
      .selectFrom('actions')
      .select(['createdAt', 'memo'])
      .where((eb) => eb.and({ owner: at.owner, to, amount, actor: 'owner', status: 'confirmed' }))
      .orderBy('createdAt', 'desc')
      .limit(3)
      .execute()
    const [newest, , oldest] = latest
    if (!newest || !oldest) return undefined
    const dates = (await Promise.all(latest.map(({ createdAt }) => localDate(at, createdAt)))).reverse()
    const when = rhythmOf(dates)
    if (!when || when.date <= (await localDate(at)) || (await Memories.get(at, 'block', to))) return undefined
    if ((await Schedules.all(at)).some((one) => one.to === to && one.amount === data.amount)) return undefined
    const whom = (await payeeCards(at, [to]))(to).name ?? 'this payee'
    return {
      topic: `schedule:${to}:${data.amount}`,
      changes: [await draw(at, { to, amount, memo: newest.memo ?? undefined }, when)],
      evidence: dates.map((date) => `You paid ${whom} ${Money.usdc(amount)} on ${Dates.format(date)}.`),
      from: oldest.createdAt,
    }
  },
}
