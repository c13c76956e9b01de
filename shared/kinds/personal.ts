import { z } from 'zod'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import { always, define, type Kind, named, single } from './kind.ts'

const words = f.line(500)

function saying(noun: string): Kind<{ text: string }> {
  return define({
    subject: named,
    value: z.strictObject({ text: words }),
    describe: (next, subject) => next?.text ?? `Forget the ${noun} "${subject}"`,
    tightens: always,
  })
}

/** The subject is the trait: `name`, `work`, `home`… */
export const identity = define({
  subject: named,
  value: z.strictObject({ text: words }),
  describe: (next, trait) => (next ? `Your ${trait}: ${next.text}` : `Forget your ${trait}`),
  tightens: always,
})

export const preference = saying('preference')

export const note = saying('note')

/** What makes a habit worth a nudge; code, never a model, watches for it. */
export const Trigger = z.discriminatedUnion('on', [
  z.strictObject({ on: z.literal('income'), days: z.number().int().min(1).max(31) }),
  z.strictObject({ on: z.literal('weekend') }),
  z.strictObject({ on: z.literal('night') }),
  z.strictObject({ on: z.literal('category'), category: f.line(80) }),
  z.strictObject({ on: z.literal('none') }),
])
export type Trigger = z.infer<typeof Trigger>

export const habit = define({
  subject: named,
  value: z.strictObject({ text: words, trigger: Trigger }),
  describe: (next, subject) => next?.text ?? `Retire the habit "${subject}"`,
  tightens: always,
})

/** Money that may come: a gig, a scholarship. */
export const lead = define({
  subject: named,
  value: z.strictObject({ name: f.line(200), amount: f.amount.optional(), deadline: z.iso.date().optional() }),
  describe(next, subject) {
    if (!next) return `Forget the lead "${subject}"`
    const worth = next.amount ? `, worth ${Money.usdc(next.amount)}` : ''
    return `${next.name}${worth}${next.deadline ? `, due ${next.deadline}` : ''}`
  },
  tightens: always,
})

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }))
  } catch {
    return false
  }
}

export const zoneName = f.line(60).refine(isTimeZone, 'Give an IANA time zone, such as "Europe/Lisbon".')

/** The zone in which "yesterday" and "on Friday" are read; UTC until it is set. */
export const timeZone = define({
  subject: single,
  value: z.strictObject({ name: zoneName }),
  describe: (next) => `Your time zone is ${next?.name ?? 'UTC'}`,
  tightens: always,
  survivesWipe: true,
})
