import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'

export const Period = z.enum(['day', 'week', 'month', 'year'])
export type Period = z.infer<typeof Period>

export const IN_A_YEAR = { day: 365n, week: 52n, month: 12n, year: 1n }

/** What a year's amount is in each other period: "7.84 a day, 238.33 a month, and 2,860 a year". */
export function describeRates(yearly: bigint, except?: Period): string {
  const others = Period.options.filter((period) => period !== except)
  return list(others.map((period) => `${Money.display(Money.toCents(yearly / IN_A_YEAR[period]))} a ${period}`))
}
