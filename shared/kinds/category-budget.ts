import { z } from 'zod'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import * as Name from '../reading/name.ts'
import { always, define } from './kind.ts'

/** It only warns. Anyone with a session can change an entry's category, so no verdict may read it. */
export const categoryBudget = define({
  subject: f.line(40).transform(Name.key).pipe(z.string().min(1, 'This needs a category.')),
  value: z.strictObject({ amount: f.amount, period: z.enum(['week', 'month']).default('month') }),
  describe: (next, category) =>
    next
      ? `Warn when spending on "${category}" nears ${Money.usdc(next.amount)} a ${next.period}`
      : `Remove the budget for "${category}"`,
  tightens: always,
})
