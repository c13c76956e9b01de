import type { Memory } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import type { Changed, Core } from '../../core.ts'
import type { Store } from '../../db/migrations/columns.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as SearchIndex from '../../memory/search-index.ts'

const MAX_FOUND = 200
const MAX_EARLIER = 100

/** Updates the search index for a changed memory, which is found by its kind, its subject and its description. */
export async function index(_: Core, tx: Tx, change: Changed): Promise<void> {
  const { kind, subject, old, value } = change
  if (old) await SearchIndex.remove(tx, kind, subject)
  if (value) await SearchIndex.add(tx, kind, [{ ref: subject, text: `${kind} ${subject} ${Kinds.describe(change)}` }])
}

export type Search = { search: string; kind?: string[] | undefined }

/** The memories that match every word of the search as a prefix, latest first. */
export async function find(at: Scope, store: Store, { search, kind }: Search): Promise<Memory[]> {
  const query = at.sql
    .selectFrom(SearchIndex.matching(at, store, search).as('found'))
    .innerJoin('memories', (join) => join.onRef('kind', '=', 'shelf').onRef('subject', '=', 'ref'))
    .selectAll('memories')
    .where('owner', '=', at.owner)
    .where('value', 'is not', null)
  const rows = await (kind ? query.where('kind', 'in', kind) : query)
    .orderBy('version', 'desc')
    .limit(MAX_FOUND)
    .execute()
  return rows.map(Memories.present)
}

/** The values that a subject had before, latest first. */
export async function earlier({ sql, owner }: Scope, kind: string, subject: string): Promise<Memory[]> {
  const rows = await sql
    .selectFrom('earlierMemories')
    .selectAll()
    .where((eb) => eb.and({ owner, kind, subject }))
    .orderBy('version', 'desc')
    .limit(MAX_EARLIER)
    .execute()
  return rows.map(Memories.present)
}
