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

const ENTRIES_AT_ONCE = 100

/** An entry from a file, and the one with the same id that this server has. */
type Pair = { fields: Entries.Fields; here: EntryRow | undefined }

async function pair(at: Scope, rows: Row<'ledger'>[]): Promise<Pair[]> {
  const known = await Entries.findAll(
    at,
    rows.map(({ id }) => id),
  )
  return rows.map(({ deleted, amount, party = null, txHash = null, twin = null, ...row }) => ({
    fields: { ...row, amount: Money.from(amount), party, txHash, twin, state: deleted ? 'deleted' : 'live' },
    here: known.get(row.id),
  }))
}

function comesBack({ fields, here }: Pair): boolean {
  return here?.origin === 'typed' && here.state === 'deleted' && fields.state === 'live'
}

/** Refuses entries that would take the ledger past the most that it can add up to. It changes nothing. */
export async function assertRoom(at: Scope, rows: Row<'ledger'>[]): Promise<void> {
  const totals = await Totals.get(at)
  await inSlices(rows, 500, async (slice) => {
    for (const one of await pair(at, slice)) {
      const { type, amount, state } = one.fields
      if (state === 'live' && (!one.here || comesBack(one))) totals[Totals.COLUMNS[type]] += amount
    }
  })
  Totals.assertFits(totals)
}

async function addSlice(tx: Tx, rows: Row<'ledger'>[]): Promise<number> {
  const pairs = await pair(tx, rows)
  for (const { fields, here } of pairs) {
    if (!here) continue
    const { note, date, state, twin } = fields
    if (comesBack({ fields, here })) await Entries.replace(tx, here, fields)
    else if (here.origin !== 'typed' && here.state === 'live' && !here.note)
      await Entries.replace(tx, here, { note, date, state, twin: twin ?? here.twin })
  }
  const fresh = pairs.filter(({ here }) => !here).map(({ fields }) => fields)
  await Entries.insert(tx, fresh)
  return fresh.length + pairs.filter(comesBack).length
}

/** Adds the entries that are missing. One that this server saw on chain takes the owner's note and date from the file. */
export async function add(core: Core, owner: Address, rows: Row<'ledger'>[]): Promise<number> {
  let added = 0
  await inSlices(rows, ENTRIES_AT_ONCE, async (slice) => {
    added += await transact(core, owner, (tx) => unnoticed(tx, () => addSlice(tx, slice)))
  })
  return added
}
