import type { Address } from 'viem'
import type { Core } from '../../core.ts'
import { type Tx, transact } from '../../journal/journal.ts'
import { takeTurns } from '../../slices.ts'
import * as Totals from '../ledger/totals.ts'
import { shrinkLargeIndex } from './large-index.ts'
import { KEPT_KINDS } from './wipe.ts'

/** Deletes a slice of an owner's rows, and returns how many there were. */
type Eraser = (tx: Tx) => Promise<number>

/** One statement for the slice, since SQLite's full-text index is written out after each statement. */
const searchIndex: Eraser = async ({ sql, owner }) => {
  const slice = sql
    .selectFrom('words')
    .select(['owner', 'shelf', 'ref'])
    .where('owner', '=', owner)
    .where('shelf', 'not in', KEPT_KINDS)
    .limit(200)
    .$asTuple('owner', 'shelf', 'ref')
  const result = await sql
    .deleteFrom('words')
    .where((eb) => eb(eb.refTuple('owner', 'shelf', 'ref'), 'in', slice))
    .executeTakeFirst()
  return Number(result.numDeletedRows)
}

const ledger: Eraser = async (tx) => {
  const { sql, owner } = tx
  const rows = await sql.selectFrom('ledger').selectAll().where('owner', '=', owner).orderBy('seq').limit(200).execute()
  await Totals.update(tx, { out: rows, into: [] })
  await sql.deleteFrom('ledgerSteps').where('owner', '=', owner).execute()
  await sql
    .deleteFrom('ledger')
    .where('owner', '=', owner)
    .where('seq', '<=', rows.at(-1)?.seq ?? 0)
    .execute()
  return rows.length
}

const archive: Eraser = async ({ sql, owner }) => {
  const slice = sql.selectFrom('archive').select('position').where('owner', '=', owner).limit(1000)
  const result = await sql
    .deleteFrom('archive')
    .where('owner', '=', owner)
    .where('position', 'in', slice)
    .executeTakeFirst()
  return Number(result.numDeletedRows)
}

/** Only an import can add many earlier values. They have negative versions, and an agent's are part of its identity. */
const importedValues: Eraser = async ({ sql, owner }) => {
  const slice = sql
    .selectFrom('earlierMemories')
    .select(['kind', 'subject', 'version'])
    .where('owner', '=', owner)
    .where('kind', '!=', 'agent')
    .where('version', '<', 0)
    .limit(2000)
    .$asTuple('kind', 'subject', 'version')
  const result = await sql
    .deleteFrom('earlierMemories')
    .where('owner', '=', owner)
    .where((eb) => eb(eb.refTuple('kind', 'subject', 'version'), 'in', slice))
    .executeTakeFirst()
  return Number(result.numDeletedRows)
}

/**
 * Deletes the bulk of what a wipe will delete, in short transactions that keep no other owner waiting. No verdict reads
 * any of it, so the rules still change all at once, in the wipe's own transaction.
 */
export async function eraseBulk(core: Core, owner: Address): Promise<void> {
  await shrinkLargeIndex(core, owner)
  for (const erase of [searchIndex, ledger, archive, importedValues])
    while ((await transact(core, owner, erase)) > 0) await takeTurns()
}
