import { z } from 'zod'
import type { Address } from '../address.ts'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import { defineRule, lowers, single } from './kind.ts'

const value = z.strictObject({ amount: f.amountOrZero })

/** With no limit every payment is held, so setting the first one loosens and forgetting it tightens. */
export const limit = defineRule({
  subject: single,
  value,
  describe: (next) =>
    next ? `Pay up to ${Money.usdc(next.amount)} at a time without asking` : 'Ask before every payment',
  tightens: (old, next) => next === undefined || (old !== undefined && lowers(old, next)),
  form: {
    section: 'How much',
    input: 'amount',
    title: () => 'Limit per payment',
    about: () => 'A payment up to this is paid without asking. A larger one waits for your signature.',
    unset: 'Always ask',
  },
})

/** Whether a payee's own limit counts for nothing: it lost its signature, and would not lower the general limit. */
export function hasLapsed(own: { amount: string; signed: boolean }, general: { amount: string } | undefined): boolean {
  return !own.signed && (!general || Money.from(own.amount) > Money.from(general.amount))
}

/** A payee's own limit. Only a signed one can be higher than the general limit. */
export const payeeLimit = defineRule({
  subject: f.address,
  value,
  address: (_, subject) => subject as Address,
  describe: (next, payee) =>
    next
      ? `Pay ${payee} up to ${Money.usdc(next.amount)} at a time without asking`
      : `Use the general limit for ${payee}`,
  tightens(old, next, { limit, signed }) {
    if (next === undefined) return old === undefined || limit === undefined || limit <= Money.from(old.amount)
    return (
      lowers(old, next) && ((old !== undefined && signed) || (limit !== undefined && Money.from(next.amount) <= limit))
    )
  },
  form: 'elsewhere',
})
