import { z } from 'zod'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import * as Name from '../reading/name.ts'
import { define, named } from './kind.ts'

const Standing = z.strictObject({
  /** The goal's name, by which the goal is made again if it is missing. */
  name: f.line(80),
  /** The share of each income. */
  percent: z.number().min(0.01).max(100).multipleOf(0.01).optional(),
  /** The amount for each Monday. */
  weekly: f.amount.optional(),
  /** Nothing is added while the goal holds this much. It is kept here since a goal's target can be lowered unsigned. */
  upTo: f.amount.optional(),
})
export type Standing = z.infer<typeof Standing>

/** "25% of each income and 20 USDC each week" */
export function describeRate({ percent, weekly }: Standing): string {
  return [percent && `${percent}% of each income`, weekly && `${Money.usdc(weekly)} each week`]
    .filter(Boolean)
    .join(' and ')
}

function savesAsMuch(old: Standing, next: Standing): boolean {
  const lastsAsLong = !next.upTo || (old.upTo !== undefined && Money.from(next.upTo) >= Money.from(old.upTo))
  return (
    lastsAsLong &&
    (next.percent ?? 0) >= (old.percent ?? 0) &&
    Money.from(next.weekly ?? '0') >= Money.from(old.weekly ?? '0')
  )
}

/** A standing set-aside for the goal with the same subject. Saving less makes later verdicts milder. */
export const standing = define({
  subject: named,
  value: Standing,
  describe(next, subject) {
    if (!next) return `Stop setting money aside regularly for "${subject}"`
    const was = Name.key(next.name) === Name.key(subject) ? '' : ` (first named "${subject}")`
    const end = next.upTo ? `, until it holds ${Money.usdc(next.upTo)}` : ''
    return `Set aside ${describeRate(next)} for "${next.name}"${was}${end}`
  },
  problemWith: ({ percent, weekly }) => !percent && !weekly && 'Give a share of each income, or an amount a week.',
  tightens: (old, next) => next !== undefined && (old === undefined || savesAsMuch(old, next)),
})
