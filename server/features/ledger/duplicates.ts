import * as Calendar from '../../../shared/calendar.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Entries from './entries.ts'

/** How far apart a typed entry and one from the chain may be dated, and still be the same money. */
const DAYS = 3
const MAX_OFFERS = 20

export type Pair = { typed: EntryRow; seen: EntryRow }

/** Pairs an entry with the nearest one from the other side, typed or on chain, that seems to be the same money. */
export async function match(tx: Tx, entry: EntryRow): Promise<EntryRow> {
  const { owner, type, amount, date } = entry
  const near = await tx.sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner, state: 'live', type, amount }))
    .where('origin', 'in', entry.origin === 'typed' ? ['vault', 'wallet'] : ['typed'])
    .where('twin', 'is', null)
    .where((eb) => eb.between('date', Calendar.addDays(date, -DAYS), Calendar.addDays(date, DAYS)))
    .limit(100)
    .execute()
  const gap = (other: EntryRow): number => Math.abs(Calendar.daysBetween(date, other.date))
  const [twin] = near.sort((a, b) => gap(a) - gap(b) || a.seq - b.seq)
  if (!twin) return entry
  await Entries.replace(tx, twin, { twin: entry.id })
  return Entries.replace(tx, entry, { twin: twin.id })
}

/** The pair that a typed entry is offered in. */
export async function pairOf(at: Scope, typed: EntryRow): Promise<Pair | undefined> {
  const seen = typed.origin === 'typed' && typed.twin ? await Entries.find(at, typed.twin) : undefined
  return seen?.state === 'live' ? { typed, seen } : undefined
}

/** The merges that wait for an answer, latest first. */
export async function offers(at: Scope): Promise<Pair[]> {
  const typed = await at.sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, state: 'live', origin: 'typed' }))
    .where('twin', '>', '')
    .limit(MAX_OFFERS)
    .execute()
  const pairs = []
  for (const entry of typed.sort((a, b) => b.seq - a.seq)) pairs.push(await pairOf(at, entry))
  return pairs.filter((pair) => pair !== undefined)
}
