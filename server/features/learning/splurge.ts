import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { contains } from '../../db/search.ts'
import type { TotalRow } from '../../db/tables/memory.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Totals from '../ledger/totals.ts'
import { MIN_INCOME } from '../recall/triggers.ts'
import type { Learner } from './learner.ts'

const LOOK_BACK_DAYS = 120
const WEEK = 7

type Day = Pick<TotalRow, 'period' | 'inAmount' | 'outAmount'>
type PayWeek = { date: string; income: bigint; spent: bigint }

/**
 * The last two weeks that began with an income, if spending in each was at least 1.5 times `usual`, which is the
 * weekly average of all the other days.
 */
export function jump(days: Day[], today: string): { weeks: PayWeek[]; usual: bigint } | undefined {
  const payWeeks: PayWeek[] = []
  let spentOnOtherDays = 0n
  for (const { period: date, inAmount, outAmount } of days) {
    const week = payWeeks.at(-1)
    if (week && Calendar.daysBetween(week.date, date) < WEEK) week.spent += outAmount
    else if (inAmount >= MIN_INCOME) payWeeks.push({ date, income: inAmount, spent: outAmount })
    else spentOnOtherDays += outAmount
  }
  const daysSince = (date = today): number => Calendar.daysBetween(date, today) + 1
  const otherDays = payWeeks.reduce(
    (left, { date }) => left - Math.min(WEEK, daysSince(date)),
    daysSince(days[0]?.period),
  )
  if (payWeeks.length < 2 || otherDays < WEEK) return undefined
  const usual = (spentOnOtherDays * BigInt(WEEK)) / BigInt(otherDays)
  const weeks = payWeeks.slice(-2)
  return weeks.every(({ spent }) => spent >= MIN_INCOME && 2n * spent >= 3n * usual) ? { weeks, usual } : undefined
}

/** Whether the owner has, or once had, a habit that is triggered by income. */
async function hasIncomeHabit({ sql, owner }: Scope): Promise<boolean> {
  const [now, before] = (['memories', 'earlierMemories'] as const).map((table) =>
    sql
      .selectFrom(table)
      .select('subject')
      .where((eb) => eb.and({ owner, kind: 'habit' }))
      .where(contains('value', '"on":"income"'))
      .limit(1),
  )
  return Boolean((await now?.executeTakeFirst()) ?? (await before?.executeTakeFirst()))
}

/** Proposes to remember the habit of overspending after income, once the ledger shows it. */
export const splurge: Learner = {
  on: ['ledger.added'],
  async suggest(at) {
    const today = await localDate(at)
    const days = await Totals.byDay(at, { first: Calendar.addDays(today, -LOOK_BACK_DAYS), last: today })
    const found = jump(
      days.filter(({ inAmount, outAmount }) => inAmount + outAmount > 0n),
      today,
    )
    if (!found || (await hasIncomeHabit(at))) return undefined
    const text = 'I overspend the week after getting paid'
    return {
      topic: 'habit:income',
      changes: [Kinds.change('habit', 'overspend after income', { text, trigger: { on: 'income', days: WEEK } })],
      evidence: [
        ...found.weeks.map(
          ({ date, income, spent }) =>
            `${Money.usdc(income)} came in on ${Dates.format(date)}, and you spent ${Money.usdc(spent)} within a week.`,
        ),
        `In other weeks you spend about ${Money.usdc((found.usual / Money.CENT) * Money.CENT)}.`,
      ],
      from: Math.min(...found.weeks.map(({ date }) => Date.parse(date))),
    }
  },
}
