import * as Money from '../../../shared/money.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Categories from '../ledger/categories.ts'
import * as Entries from '../ledger/entries.ts'
import type { Filter, Tally } from './query.ts'
import type { Row, Source } from './sources.ts'

export type Column = 'note' | 'category' | 'period' | 'party' | 'agent'

/** The rows of one source that agree in the columns asked for. The other columns are absent. */
export type Sum = Tally &
  Partial<Pick<Row, Column>> & {
    source: Source
    largest: bigint
    latest: Row['period']
    word?: string | undefined
    name?: string | undefined
  }

type Named<Found> = Found & Pick<Sum, 'name'>

/** The things that a filter leaves out, from a list such as "rent, coffee, and Dana". */
export function exceptionsIn(except: string | undefined): string[] {
  return except ? except.split(/,? and |, /) : []
}

/** Returns a test of whether a row is among what is left out. */
export function excluding(except: string | undefined): (row: Categories.Clues) => boolean {
  const names = [except, ...exceptionsIn(except)]
  const tests = exceptionsIn(except).map((one) => Categories.matcher(one))
  return (row) => Boolean(row.name && names.includes(row.name)) || tests.some((test) => test(row))
}

/** Whether the notes must be read to tell what fits. */
function readsNotes(source: Source, { words, category, except }: Filter): boolean {
  return Boolean(source.accepts ?? words ?? category ?? except)
}

/**
 * Adds up what fits in one source, apart for each value of `columns`. The database adds up the rows, and the words are
 * tested here, once for each distinct note, so that both databases and a habit's trigger all read a note alike.
 */
export async function sumsOf(at: Scope, source: Source, filter: Filter, columns: Column[]): Promise<Sum[]> {
  const wanted = new Set(columns)
  if (readsNotes(source, filter)) wanted.add('note')
  if (filter.category ?? filter.except) wanted.add('category').add('party')
  if (filter.words) wanted.add('category')
  const keys = [...wanted]
  const found = await source.rows
    .select(keys)
    .select(({ fn }) => [
      fn.sum<bigint | null>('amount').as('totalAmount'),
      fn.max('amount').as('largestAmount'),
      fn.max('period').as('latest'),
      fn.countAll<number>().as('count'),
    ])
    .$if(keys.length > 0, (query) => query.groupBy(keys))
    .$if(keys.includes('period'), (query) => query.orderBy('period'))
    .execute()
  const rows: Named<(typeof found)[number]>[] = wanted.has('category') ? await Entries.withNames(at, found) : found

  const mentions = filter.words ? Categories.mentioning(filter.words) : undefined
  const categorised = filter.category ? Categories.matcher(filter.category) : undefined
  const excluded = excluding(filter.except)
  return rows.flatMap(({ totalAmount, largestAmount, ...row }) => {
    if (
      totalAmount === null ||
      source.accepts?.(row.note) === false ||
      mentions?.(`${row.note} ${row.category ?? ''}`) === false
    )
      return []
    if (excluded(row)) return []
    const word = categorised?.(row)
    return categorised && !word ? [] : { ...row, total: totalAmount, largest: largestAmount, source, word }
  })
}

export function tally(parts: Tally[]): Tally {
  return {
    total: Money.sum(parts.map(({ total }) => total)),
    count: parts.reduce((all, { count }) => all + count, 0),
  }
}

/** Orders amounts, dates or slots from the highest down. */
export function descending<Value extends bigint | number | string>(a: Value, b: Value): number {
  return a === b ? 0 : a > b ? -1 : 1
}
