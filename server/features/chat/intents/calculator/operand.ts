import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import { Span } from '../../../query/query.ts'
import { Unit } from '../money/conversions.ts'

/** A sum of money, with what it is and how often it repeats. */
export const Figure = z.object({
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
export const Lookup = z.object({
  of: z.enum(['balance', 'in', 'out', 'net', 'either']),
  party: z.string().optional(),
  words: z.string().optional(),
  span: Span.optional(),
})
export type Lookup = z.infer<typeof Lookup>

/** A length of time. Hours need not be whole. */
export const Length = z.object({ count: f.amount, unit: Unit })
export type Length = z.infer<typeof Length>

/** One part of a sum. It is a figure, a lookup or a percentage. */
export const Operand = z.object({
  /** The word that joins it to the rest: "than", "minus", "of". */
  lead: z.string(),
  /** Whether its own words add it or take it off. */
  sign: z.enum(['+', '-']).optional(),
  figure: Figure.optional(),
  lookup: Lookup.optional(),
  percent: z.number().positive().max(100_000).optional(),
  /** Set where the figure is from an earlier turn, or from earlier in the message. */
  pointed: z.literal(true).optional(),
  /** The "three months" of "three months of rent". */
  length: Length.optional(),
})
export type Operand = z.infer<typeof Operand>
