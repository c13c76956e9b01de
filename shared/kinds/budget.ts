import { z } from 'zod'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import { PERIOD_WORDS, type Period } from '../time.ts'
import { defineRule, lowers } from './kind.ts'

/** Budgets slide: a day is any 24 hours, a week any 7 days and a month any 30. */
export const budget = defineRule({
  subject: z.enum(['day', 'week', 'month']),
  value: z.strictObject({ amount: f.amountOrZero }),
  describe: (next, period) =>
    next ? `Spend at most ${Money.usdc(next.amount)} a ${period}` : `Remove the budget per ${period}`,
  tightens: lowers,
  form: {
    section: 'How much',
    input: 'amount',
    title: (period) => `Budget per ${period}`,
    about: (period) =>
      `The most that is paid without asking in any ${PERIOD_WORDS[period as Period]}. What you sign for does not count.`,
    unset: 'None',
  },
})
