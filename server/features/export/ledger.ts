import type { Address } from 'viem'
import type { Row } from '../../../shared/api/export.ts'
import * as Money from '../../../shared/money.ts'
import type { Core } from '../../core.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'
import { inSlices } from '../../slices.ts'
import * as Entries from '../ledger/entries.ts'
import * as Totals from '../ledger/totals.ts'
import { unnoticed } from '../recall/visit.ts'
import * as Conflicts from './conflicts.ts'

const ENTRIES_AT_ONCE = 100

/** An entry from a file, the one with the same id that this server has, and what becomes of them if they differ. */
type Pair = { fields: Entries.Fields } & (
  | { step: 'add'; here?: undefined }
  | { step: 'none' | 'keep' | 'take'; here: EntryRow }
)

function keyOf({ id }: Entries.Fields): string {
  return `ledger:${id}`
}

/** Only an entry's note, its category and whether it counts are the owner's to edit, unless they typed it. */
function differ(here: EntryRow, fields: Entries.Fields): boolean {
  if (here.state === 'reverted' || (here.state === 'deleted' && fields.state === 'deleted')) return false
  const typed = here.origin === 'typed' ? (['type', 'amount', 'date'] as const) : []
  return (['note', 'category', 'state', ...typed] as const).some((field) => here[field] !== fields[field])
}

/** Whether this server saw an entry on chain, and the owner has done nothing to it here. */
async function isBare({ sql, owner }: Scope, { id, origin, state, note }: EntryRow): Promise<boolean> {
  if (origin === 'typed' || state !== 'live' || note) return false
  const edit = await sql
    .selectFrom('journal')
    .select('seq')
    .where((eb) => eb.and({ owner, subject: id }))
    .where('type', 'in', ['ledger.corrected', 'ledger.deleted'])
    .executeTakeFirst()
  return edit === undefined
}

async function stepFor(
  at: Scope,
  here: EntryRow,
  fields: Entries.Fields,
  choices: Conflicts.Choices,
): Promise<'none' | 'keep' | 'take'> {
  if (!differ(here, fields)) return here.date !== fields.date && (await isBare(at, here)) ? 'take' : 'none'
  if (await isBare(at, here)) return 'take'
  if (choices.keepNewer) return choices.overwrite.has(keyOf(fields)) ? 'take' : 'keep'
  return here.origin === 'typed' && here.state === 'deleted' ? 'take' : 'keep'
}

async function pair(at: Scope, rows: Row<'ledger'>[], choices: Conflicts.Choices): Promise<Pair[]> {
  const known = await Entries.findAll(
    at,
    rows.map(({ id }) => id),
  )
  const pairs: Pair[] = []
  for (const { deleted, amount, party = null, txHash = null, twin = null, ...row } of rows) {
    const { category = null, categorisedAt = null } = row
    const state = deleted ? 'deleted' : 'live'
    const fields = { ...row, amount: Money.from(amount), party, txHash, twin, state, category, categorisedAt } as const
    const here = known.get(row.id)
    pairs.push(here ? { fields, here, step: await stepFor(at, here, fields, choices) } : { fields, step: 'add' })
  }
  return pairs
}

/** The entry that results from taking the file's. One from the chain keeps the chain's own figures. */
function taken(here: EntryRow, fields: Entries.Fields): Partial<Entries.Fields> {
  const { type, amount, note, date, state, twin, category = null, categorisedAt = null } = fields
  const owners = { note, date, state, category, categorisedAt }
  return here.origin === 'typed' ? { ...owners, type, amount, twin } : { ...owners, twin: twin ?? here.twin }
}

function isImported({ step }: Pair): boolean {
  return step === 'add' || step === 'take'
}

/** How many entries an import would add or change, and those that it would leave as they are here. */
export type Plan = { count: number; conflicts: Conflicts.Conflicts }

/** Sorts a file's entries, and refuses them if the ledger could not add them up. It changes nothing. */
export async function plan(at: Scope, rows: Row<'ledger'>[], choices: Conflicts.Choices): Promise<Plan> {
  const planned: Plan = { count: 0, conflicts: { count: 0, listed: [] } }
  const totals = await Totals.get(at)
  function tally({ type, amount, state }: Entries.Fields, sign: bigint): void {
    if (state === 'live') totals[Totals.COLUMNS[type]] += sign * amount
  }
  await inSlices(rows, 500, async (slice) => {
    for (const one of await pair(at, slice, choices)) {
      const { fields, here, step } = one
      if (step === 'keep')
        Conflicts.note(planned.conflicts, () => ({
          key: keyOf(fields),
          file: `${fields.state === 'live' ? '' : 'Deleted: '}${Entries.describe(fields)}`,
          here: here.state === 'live' ? Entries.describe(here) : null,
        }))
      if (!isImported(one)) continue
      planned.count++
      if (here) tally(here, -1n)
      tally(here ? { ...here, ...taken(here, fields) } : fields, 1n)
    }
  })
  Totals.assertFits(totals)
  return planned
}

async function addSlice(tx: Tx, rows: Row<'ledger'>[], choices: Conflicts.Choices): Promise<number> {
  const pairs = (await pair(tx, rows, choices)).filter(isImported)
  for (const { fields, here } of pairs) if (here) await Entries.replace(tx, here, taken(here, fields))
  await Entries.insert(
    tx,
    pairs.flatMap(({ fields, here }) => (here ? [] : fields)),
  )
  return pairs.length
}

/** Adds the entries that are missing. One that this server saw on chain takes the owner's note and date from the file. */
export async function add(
  core: Core,
  owner: Address,
  rows: Row<'ledger'>[],
  choices: Conflicts.Choices,
): Promise<number> {
  let added = 0
  await inSlices(rows, ENTRIES_AT_ONCE, async (slice) => {
    added += await transact(core, owner, (tx) => unnoticed(tx, () => addSlice(tx, slice, choices)))
  })
  return added
}
