import type { Address } from 'viem'
import type { Entry } from '../../../shared/api/ledger.ts'
import * as Dates from '../../../shared/dates.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as SearchIndex from '../../memory/search-index.ts'
import * as Categories from './categories.ts'
import * as Totals from './totals.ts'

type Categorised = Pick<EntryRow, 'category' | 'categorisedAt'>

export type Fields = Omit<EntryRow, 'owner' | 'seq' | 'excludedAmount' | keyof Categorised> & Partial<Categorised>

/** Smaller transfers are left out: scammers send such dust to get a lookalike address into the owner's history. */
export const DUST = Money.UNIT / 10n

/** How many rows one statement takes, to stay within both databases' limits on parameters. */
const BATCH = 500

export function find({ sql, owner }: Scope, id: string): Promise<EntryRow | undefined> {
  return sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner, id }))
    .executeTakeFirst()
}

export async function findAll({ sql, owner }: Scope, ids: string[]): Promise<Map<string, EntryRow>> {
  const found = new Map<string, EntryRow>()
  const entries = sql.selectFrom('ledger').selectAll().where('owner', '=', owner)
  for (let start = 0; start < ids.length; start += BATCH)
    for (const row of await entries.where('id', 'in', ids.slice(start, start + BATCH)).execute()) found.set(row.id, row)
  return found
}

export async function get(at: Scope, id: string): Promise<EntryRow> {
  const entry = await find(at, id)
  if (entry?.state !== 'live') throw new BursarError('NOT_FOUND', 'There is no such entry in your ledger.', 404)
  return entry
}

export async function lastSeq({ sql, owner }: Scope): Promise<number> {
  const query = sql.selectFrom('ledger').select('seq').where('owner', '=', owner)
  return (await query.orderBy('seq', 'desc').limit(1).executeTakeFirst())?.seq ?? 0
}

function index(tx: Tx, entries: EntryRow[]): Promise<void> {
  const live = entries.filter(({ state }) => state === 'live')
  const texts = live.map(({ id, note, amount, party }) => ({
    ref: id,
    text: `${note} ${Money.display(amount)} ${party ?? ''}`,
  }))
  return SearchIndex.add(tx, 'ledger', texts)
}

/** Stores new entries. Only this and `replace` write to the ledger, and both update the totals and the search index. */
export async function insert(tx: Tx, entries: Fields[]): Promise<EntryRow[]> {
  const last = await lastSeq(tx)
  const rows = entries.map((fields, position) => ({
    category: null,
    categorisedAt: null,
    ...fields,
    owner: tx.owner,
    seq: last + position + 1,
    excludedAmount: 0n,
  }))
  await Totals.update(tx, { out: [], into: rows })
  for (let start = 0; start < rows.length; start += BATCH) {
    const batch = rows.slice(start, start + BATCH)
    await tx.sql.insertInto('ledger').values(batch).execute()
    await index(tx, batch)
  }
  return rows
}

export async function replace(
  tx: Tx,
  old: EntryRow,
  patch: Partial<Omit<EntryRow, 'owner' | 'seq'>>,
): Promise<EntryRow> {
  const next = { ...old, ...patch }
  await Totals.update(tx, { out: [old], into: [next] })
  await tx.sql
    .updateTable('ledger')
    .set(patch)
    .where((eb) => eb.and({ owner: tx.owner, id: old.id }))
    .execute()
  await SearchIndex.remove(tx, 'ledger', old.id)
  await index(tx, [next])
  return next
}

/** Adds the name that each row's party has among the contacts. */
export async function withNames<Row extends { party?: Address | null }>(
  at: Scope,
  rows: Row[],
): Promise<(Row & { name: string | undefined })[]> {
  const parties = [...new Set(rows.flatMap(({ party }) => party ?? []))]
  const names = new Map<unknown, string>()
  for (let start = 0; start < parties.length; start += BATCH)
    for (const { kind, address, value } of await Memories.about(at, parties.slice(start, start + BATCH)))
      if (kind === 'contact') names.set(address, String(value.name))
  return rows.map((row) => ({ ...row, name: names.get(row.party) }))
}

export async function present(at: Scope, rows: EntryRow[]): Promise<Entry[]> {
  const named = await withNames(at, rows)
  return named.map(({ id, type, amount, excludedAmount, note, category, date, origin, party, name, txHash }) => ({
    id,
    type,
    amount: Money.format(amount),
    ...(excludedAmount > 0n && { excluded: Money.format(Money.min(excludedAmount, amount)) }),
    note,
    ...(type !== 'opening' && { category: Categories.shown(type, { note, category, name }) }),
    date,
    origin,
    ...(party && { party, name }),
    ...(txHash && { txHash }),
  }))
}

/** "12 USDC spent (lunch) on Mar 3, 2027" */
export function describe({ type, amount, note, date }: Pick<EntryRow, 'type' | 'amount' | 'note' | 'date'>): string {
  if (type === 'opening') return `a starting balance of ${Money.usdc(amount)}`
  const what = `${Money.usdc(amount)} ${type === 'income' ? 'received' : 'spent'}`
  return `${what}${note && ` (${note})`} on ${Dates.format(date)}`
}

/** Journals what happened to an entry, as `ledger.<what>`. */
export function journal(tx: Tx, what: string, entry: EntryRow, summary: string): Promise<number> {
  const { id, type, note, date, origin } = entry
  const data = { type, amount: Money.format(entry.amount), note, date, origin }
  return tx.record({ type: `ledger.${what}`, subject: id, summary, data })
}
