import { z } from 'zod'
import * as Money from '../../../../shared/money.ts'
import * as Amount from '../../../../shared/reading/amount.ts'
import * as Categories from '../../ledger/categories.ts'
import { Filter, Query, Shape } from '../../query/query.ts'
import * as Line from '../grammar/line.ts'
import { orNothing } from '../slot.ts'
import { locate } from './quotes.ts'

const MAX_LINES = 12

/** The parts of a filter that are the owner's own words. */
const QUOTED = ['party', 'agent', 'category', 'words', 'over', 'under'] as const

const quotes = QUOTED.map((name) => [
  name,
  z
    .string()
    .nullable()
    .default(null)
    .describe(Filter.shape[name].description ?? ''),
])

/** The read-only query as a model asks for it. Strict providers want every field present, and `anyOf` for a union. */
export const Lookup = z.object({
  direction: Filter.shape.direction,
  ...(Object.fromEntries(quotes) as Record<(typeof QUOTED)[number], z.ZodType<string | null>>),
  span: z.object({ first: z.string(), last: z.string() }).nullable().default(null).describe('Dates, as YYYY-MM-DD.'),
  shape: z.union(Shape.options),
})
export type Lookup = z.infer<typeof Lookup>

/**
 * The query that a model asked for. Its answer repeats the filter in Bursar's voice, so every name, word and amount in
 * it must be in the message, or be a category of the ledger. Undefined if one is not, or the query makes no sense.
 */
export function toQuery(lookup: Lookup, line: Line.Line): Query | undefined {
  const filter: Record<string, unknown> = { direction: lookup.direction, span: lookup.span ?? undefined }
  for (const name of QUOTED) {
    const words = lookup[name]
    if (!words) continue
    const range = locate(line, words)
    const typed = range && Line.written(line, range)
    if (name === 'over' || name === 'under')
      filter[name] = typed && orNothing(() => Money.format(Amount.parse(typed, { zero: true })))
    else if (name === 'category') filter[name] = Categories.named(words) ?? typed
    else filter[name] = name === 'agent' && words === '*' ? words : typed
    if (!filter[name]) return undefined
  }
  const { shape } = lookup
  const limited = 'limit' in shape ? { ...shape, limit: Math.min(shape.limit, MAX_LINES) } : shape
  return Query.safeParse({ filter, shape: limited }).data
}
