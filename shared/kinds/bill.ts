import { z } from 'zod'
import * as f from '../api/fields.ts'
import { When } from '../api/when.ts'
import * as Dates from '../dates.ts'
import * as Money from '../money.ts'
import { always, define, named } from './kind.ts'
import { rhythm } from './schedule.ts'

/** "every month on the 3rd", or for a bill that is due once "on Mar 3, 2027". */
export function describeDue(when: When): string {
  if (!when.every) return `on ${Dates.format(when.date)}`
  const times = when.times ? `, ${when.times} in all` : ''
  return `${rhythm(when)}${times}${when.until ? `, until ${Dates.format(when.until)}` : ''}`
}

/** A bill or a subscription that is paid elsewhere. It names no payee, so nothing can ever pay it. */
export const bill = define({
  subject: named,
  value: z.strictObject({
    name: f.line(80),
    amount: f.amount,
    when: When,
    /** The latest due date that the owner has marked as paid. */
    paidUntil: z.iso.date().optional(),
  }),
  describe(next, subject) {
    if (!next) return `Forget the bill "${subject}"`
    const paid = next.paidUntil ? `, paid for ${Dates.format(next.paidUntil)}` : ''
    return `${next.name}: ${Money.usdc(next.amount)} ${describeDue(next.when)}${paid}`
  },
  problemWith: ({ when }) =>
    when.date < '1970'
      ? 'That is before 1970.'
      : when.until !== undefined && when.until < when.date && 'A bill cannot end before its first date.',
  tightens: always,
})
