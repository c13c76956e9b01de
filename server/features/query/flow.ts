import type { Flow } from '../../../shared/api/ledger.ts'
import * as Money from '../../../shared/money.ts'
import type { Scope } from '../../journal/journal.ts'
import type { Filter } from './query.ts'
import { run } from './run.ts'

/** What came in and what went out. */
export async function flow(at: Scope, filter: Omit<Filter, 'direction'>): Promise<Flow> {
  const total = async (direction: Filter['direction']): Promise<string> =>
    Money.format((await run(at, { filter: { ...filter, direction }, shape: { type: 'total' } })).total)
  return { income: await total('in'), spent: await total('out') }
}
