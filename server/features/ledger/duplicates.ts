import * as Calendar from '../../../shared/calendar.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Entries from './entries.ts'

/** A typed entry and one from the chain can be duplicates if their dates are at most this many days apart. */
export const MAX_DAYS_APART = 3
const MAX_OFFERS = 20

/** `seen` is the entry that came from the chain. */
export type Pair = { typed: EntryRow; seen: EntryRow }

/**
 * Looks for a likely duplicate: an entry of the same type and amount, from the chain if this one was typed and typed if
 * it is from the chain. The one with the nearest date becomes its `twin`.
 */
export async function match(tx: Tx, entry: EntryRow): Promise<EntryRow> {
  const { owner, type, amount, date } = entry
  const near = await tx.sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner, state: 'live', type, amount }))
    .where('origin', 'in', entry.origin === 'typed' ? ['vault', 'wallet'] : ['typed'])
    .where('twin', 'is', null)
    .where((eb) => eb.between('date', Calendar.addDays(date, -MAX_DAYS_APART), Calendar.addDays(date, MAX_DAYS_APART)))
    .limit(100)
    .execute()
  const gap = (other: EntryRow): number => Math.abs(Calendar.daysBetween(date, other.date))
  const [twin] = near.sort((a, b) => gap(a) - gap(b) || a.seq - b.seq)
  if (!twin) return entry
  await Entries.replace(tx, twin, { twin: entry.id })
  return Entries.replace(tx, entry, { twin: twin.id })
}

/** A typed entry together with its likely duplicate from the chain, if it has one. */
export async function pairOf(at: Scope, typed: EntryRow): Promise<Pair | undefined> {
  const seen = typed.origin === 'typed' && typed.twin ? await Entries.find(at, typed.twin) : undefined
  return seen?.state === 'live' ? { typed, seen } : undefined
}

/** The likely duplicates that the owner has neither merged nor kept apart, latest first. */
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
