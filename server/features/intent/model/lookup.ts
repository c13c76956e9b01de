import { z } from 'zod'
import * as Money from '../../../../shared/money.ts'
import * as Amount from '../../../../shared/reading/amount.ts'
import * as Categories from '../../ledger/categories.ts'
import { Filter, Query, Shape, type Span } from '../../query/query.ts'
import * as Contacts from '../grammar/contacts.ts'
import * as Line from '../grammar/line.ts'
import { readSpan } from '../grammar/spans.ts'
import { terms } from '../grammar/terms.ts'
import { type Range, without } from '../grammar/tokens.ts'
import type { Intent } from '../intent.ts'
import { named } from '../request.ts'
import { orNothing } from '../slot.ts'
import { unusedWords } from '../unused.ts'
import { locate } from './quotes.ts'

const MAX_LINES = 12

/** Reads the words of one part of a filter. Undefined if they are no such thing. */
type Read = (line: Line.Line, range: Range) => unknown

const figure: Read = (line, range) =>
  orNothing(() => Money.format(Amount.parse(Line.written(line, range), { zero: true })))

/** The words may begin with a preposition, but the span must reach their end. */
function span(line: Line.Line, range: Range): Span | undefined {
  const starts = [range.start, range.start + 1].filter((start) => start < range.end)
  const start = starts.find((at) => terms.span?.(line, at)[0]?.end === range.end)
  return start === undefined ? undefined : orNothing(() => readSpan(line, { start, end: range.end }))
}

/** The one contact that the words mean, or else the words. A pronoun or a shared name would give a wrong figure. */
const party: Read = (line, range) => {
  const typed = Line.written(line, range)
  const [only, another] = Contacts.find(typed, line.context.memories).fits
  if (another || terms.pronoun?.(line, range.start)[0]) return undefined
  return only?.name ?? typed
}

/** The parts of a filter that a model points at in the message, and how code reads each. */
const PARTS = {
  party,
  agent: Line.written,
  category: (line, range) => Categories.named(Line.written(line, range)) ?? Line.written(line, range),
  words: Line.written,
  except: Line.written,
  amount: figure,
  over: figure,
  under: figure,
  span,
} satisfies Record<Exclude<keyof Filter, 'direction' | 'source'>, Read>

type Part = keyof typeof PARTS
const NAMES = Object.keys(PARTS) as Part[]
const WHEN = 'The words that say when, such as "last month".'

function quote(name: Part): z.ZodType<string | null> {
  const description = name === 'span' ? WHEN : Filter.shape[name].description
  return z
    .string()
    .nullable()
    .default(null)
    .describe(description ?? '')
}

/** The read-only query as a model asks for it. Strict providers want every field present, and `anyOf` for a union. */
export const Lookup = z.object({
  direction: Filter.shape.direction,
  ...(Object.fromEntries(NAMES.map((name) => [name, quote(name)])) as Record<Part, z.ZodType<string | null>>),
  shape: z.union(
    Shape.options.map((option) =>
      option.shape.type.value === 'compared'
        ? z.strictObject({ type: z.literal('compared'), with: z.string().describe(WHEN) })
        : option,
    ),
  ),
})
export type Lookup = z.infer<typeof Lookup>

/** `unused` is the words that may have narrowed the question, and that the query leaves out. */
export type Checked = { query: Query; unused: string[] }

/**
 * The query that a model asked for. Its answer repeats the filter in Bursar's voice, so every name, date and amount is
 * read by code from the message. Undefined if one is not there, or if the query has nothing to do with the message.
 */
export function toQuery(lookup: Lookup, line: Line.Line, intents: readonly Intent[]): Checked | undefined {
  const used: Range[] = []
  /** `lead` is a word that counts as used if it comes just before: the "over" of "over 20". */
  function take(words: string, read: Read, lead?: string): unknown {
    const range = locate(line, words)
    if (range) used.push((lead && locate(line, `${lead} ${words}`)) || range)
    return range && read(line, range)
  }

  const filter: Record<string, unknown> = { direction: lookup.direction }
  for (const name of NAMES) {
    const words = lookup[name]
    if (!words) continue
    const isAnyAgent = name === 'agent' && words === '*'
    filter[name] = isAnyAgent ? words : take(words, PARTS[name], name)
    if (name === 'category') filter[name] ??= Categories.named(words)
    if (!filter[name]) return undefined
  }
  const shape: Record<string, unknown> = { ...lookup.shape }
  if ('limit' in lookup.shape) shape.limit = Math.min(lookup.shape.limit, MAX_LINES)
  if ('with' in lookup.shape) shape.with = typeof shape.with === 'string' && take(shape.with, span)

  const query = Query.safeParse({ filter, shape }).data
  const intent = named(intents, lookup.direction === 'out' ? 'history' : 'income')
  if (!query || !intent) return undefined
  const unused = unusedWords(intent, line, without([{ start: 0, end: line.tokens.length }], used))
  return unused[0] && !used[0] ? undefined : { query, unused }
}
