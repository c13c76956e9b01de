import * as Schema from '../../../shared/schema.ts'
import type { Scope } from '../../journal/journal.ts'
import { GROUPINGS, merge } from './groups.ts'
import { itemsOf } from './items.ts'
import { type Answer, type Filter, Query } from './query.ts'
import { sourcesOf } from './sources.ts'
import { type Column, type Sum, sumsOf, tally } from './sums.ts'

async function sumsFor(at: Scope, filter: Filter, columns: Column[] = []): Promise<Sum[]> {
  const sums = []
  for (const source of await sourcesOf(at, filter)) {
    const noted = columns.includes('party') && source.notesName !== 'none'
    sums.push(await sumsOf(at, source, filter, noted ? [...columns, 'note'] : columns))
  }
  return sums.flat()
}

/**
 * Answers a question about the past. It only reads, and only the rows within the span that was asked for.
 * @example run(at, { filter: { direction: 'out', party: 'Raj' }, shape: { type: 'largest', limit: 3 } })
 */
export async function run(at: Scope, query: Query): Promise<Answer> {
  const { filter, shape } = Schema.parse(Query, query)
  if (shape.type === 'groups' && shape.by === 'agent') filter.agent ??= '*'
  const sums = await sumsFor(at, filter, shape.type === 'groups' ? GROUPINGS[shape.by].columns : [])
  const counted = filter.category ? merge(sums, ({ word = '' }) => ({ label: word })).map(({ label }) => label) : []
  const answer: Answer = { ...tally(sums), items: [], groups: [], counted }

  switch (shape.type) {
    case 'total':
    case 'count':
      return answer
    case 'any':
      return { ...answer, items: await itemsOf(at, sums, 'latest', 1) }
    case 'list':
      return { ...answer, items: await itemsOf(at, sums, 'latest', shape.limit) }
    case 'largest':
      return { ...answer, items: await itemsOf(at, sums, 'largest', shape.limit) }
    case 'groups': {
      const { columns, group } = GROUPINGS[shape.by]
      const groups = await group(at, sums)
      return {
        ...answer,
        groups: columns.includes('period') ? groups.slice(-shape.limit) : groups.slice(0, shape.limit),
      }
    }
    case 'compared': {
      const other = await run(at, { filter: { ...filter, span: shape.with }, shape: { type: 'total' } })
      return { ...answer, other: tally([other]), counted: [...new Set([...counted, ...other.counted])] }
    }
  }
}
