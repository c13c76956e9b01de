import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import { Span } from '../../../query/query.ts'
import { Unit } from '../money/conversions.ts'

/** A sum of money, with what it is and how often it repeats. */
const Figure = z.object({
  amount: f.amountOrZero,
  /** Shown beside the amount, so that the owner sees which figure was taken. */
  name: z.string().optional(),
  period: Unit.optional(),
  /** Set for the price of one of something: "220 a piece". */
  each: z.literal(true).optional(),
  /** What it was called, for a later "the laptop". */
  words: z.string().optional(),
})
export type Figure = z.infer<typeof Figure>

/** A figure that is only named, and that the ledger or the vault must supply. */
const Lookup = z.object({
  of: z.enum(['balance', 'in', 'out', 'net', 'either']),
  party: z.string().optional(),
  words: z.string().optional(),
  span: Span.optional(),
})
export type Lookup = z.infer<typeof Lookup>

/** A length of time. Hours need not be whole. */
const Length = z.object({ count: f.amount, unit: Unit })
export type Length = z.infer<typeof Length>

/** One part of a sum. It is a figure, a lookup or a percentage. */
const Operand = z.object({
  sign: z.enum(['+', '-']).optional(),
  figure: Figure.optional(),
  lookup: Lookup.optional(),
  percent: z.number().positive().max(100_000).optional(),
  /** The "three months" of "three months of rent". */
  length: Length.optional(),
})
export type Operand = z.infer<typeof Operand>

export const Calculation = z.object({
  operation: z.enum(['difference', 'share', 'count', 'average', 'left', 'total', 'spread']),
  operands: z.array(Operand),
  /** The period that the answer is wanted in. */
  per: Unit.optional(),
  /** How often a figure is said to repeat, apart from the figure itself. */
  often: Unit.optional(),
  /** The time that the answer is wanted for. */
  length: Length.optional(),
  /** What "how many" counts. */
  noun: z.string().optional(),
})
export type Calculation = z.infer<typeof Calculation>
export type Operation = Calculation['operation']
