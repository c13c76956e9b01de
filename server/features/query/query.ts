import type { Address } from 'viem'
import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { Day, type Entry } from '../../../shared/api/ledger.ts'

/** The most items or groups that one answer holds. */
export const MAX_LIMIT = 1000

/** No entry is older, so a span that begins on this day has no beginning. */
export const EARLIEST = '1970-01-01'

/** Days in the owner's time zone, from `first` to `last`, both included. */
export const Span = z
  .strictObject({ first: Day, last: Day })
  .refine(({ first, last }) => first <= last, 'A span cannot end before it begins.')
  .refine(({ last }) => last < '9999', 'That is too far ahead.')
export type Span = z.infer<typeof Span>

/** Which money a question is about. Everything that is given must hold. */
export const Filter = z.strictObject({
  direction: z.enum(['out', 'in']).describe('"out" is spending, and "in" is income.'),
  source: z
    .enum(['ledger', 'vault'])
    .optional()
    .describe('"vault" is only what the vault paid, and "ledger" only what the ledger holds. Leave it out for both.'),
  party: f.line(80).optional().describe('Who was paid, or who paid: a name or an address.'),
  agent: f.line(60).optional().describe('The name of the connected agent that made the payments, or "*" for any.'),
  category: f.line(80).optional().describe('Such as "food" or "transport".'),
  words: f.line(200).optional().describe('Words that the note or memo must all hold.'),
  except: f.line(80).optional().describe('A category, or words of a note, to leave out. Join several with "and".'),
  amount: f.amount.optional().describe('Only exactly this amount.'),
  over: f.amountOrZero.optional().describe('Only amounts above this.'),
  under: f.amount.optional().describe('Only amounts below this.'),
  span: Span.optional().describe('Leave it out for all time.'),
})
export type Filter = z.infer<typeof Filter>

export const Grouping = z.enum(['party', 'category', 'agent', 'day', 'week', 'month', 'year'])
export type Grouping = z.infer<typeof Grouping>

const limit = z.number().int().min(1).max(MAX_LIMIT)

/** What is wanted of the money that fits. */
export const Shape = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('total') }),
  z.strictObject({ type: z.literal('count') }),
  z.strictObject({ type: z.literal('list'), limit }).describe('The latest first.'),
  z.strictObject({ type: z.literal('largest'), limit }),
  z.strictObject({ type: z.literal('groups'), by: Grouping, limit }),
  z.strictObject({ type: z.literal('compared'), with: Span }).describe('The same filter over another span.'),
  z.strictObject({ type: z.literal('any') }).describe('Yes or no, with the latest item.'),
])
export type Shape = z.infer<typeof Shape>

/** A question about the past. Answering it only reads. */
export const Query = z.strictObject({ filter: Filter, shape: Shape })
export type Query = z.infer<typeof Query>

export type Tally = { total: bigint; count: number }

/** One entry of the ledger, or one payment. What the vault paid has its payment's id. */
export type Item = Pick<Entry, 'id' | 'note' | 'date' | 'origin' | 'party' | 'name'> & { amount: bigint }

/** `label` is a name, or for a day, week, month or year its first date. */
export type Group = Tally & {
  label: string
  address?: Address | undefined
  name?: string | undefined
  /** By category: set unless it stands for a payee or a note that is in none. */
  isCategory?: boolean
}

/** Every answer has the total and count of all that fits. The other fields are empty unless the shape asks for them. */
export type Answer = Tally & {
  items: Item[]
  /** By date for days, weeks, months and years, and otherwise the largest first. */
  groups: Group[]
  /** The tally of the span that was compared with. */
  other?: Tally
  /** For a category, the words by which notes were counted, the largest sum first. */
  counted: string[]
}
