import { createHash } from 'node:crypto'
import type { Correction, EntryRequest } from '../../../shared/api/ledger.ts'
import * as Dates from '../../../shared/dates.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import type { EarlierFields, EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import { OPENING, startedOn } from './balance.ts'
import * as Categories from './categories.ts'
import * as Corrections from './corrections.ts'
import * as Duplicates from './duplicates.ts'
import * as Entries from './entries.ts'
import * as Steps from './steps.ts'
import * as Totals from './totals.ts'

const TYPED = { origin: 'typed', party: null, txHash: null, state: 'live', twin: null } as const

type Typed = Pick<EntryRow, 'type' | 'amount' | 'note' | 'date'>

async function validate(at: Scope, entry: Typed): Promise<Typed> {
  if (entry.amount === 0n && entry.type !== 'opening')
    throw new Money.InvalidAmountError('An amount must be more than 0.')
  if (entry.date > (await localDate(at)))
    throw new BursarError(
      'INVALID_DATE',
      `${Dates.format(entry.date)} has not come yet. The ledger holds what has happened.`,
    )
  return entry
}

/** The edit that unlinks an entry's likely duplicate, so that it can be matched with another entry. */
async function unpair(at: Scope, entry: EntryRow): Promise<Steps.Edit[]> {
  const twin = entry.twin ? await Entries.find(at, entry.twin) : undefined
  return twin?.state === 'live' && twin.twin === entry.id ? [[twin, { twin: null }]] : []
}

function idFor(key: string): string {
  return createHash('sha256').update(key).digest('hex').slice(0, 32)
}

/** The income or expense that was recorded under a key. */
export function findRecorded(at: Scope, key: string): Promise<EntryRow | undefined> {
  return Entries.find(at, idFor(key))
}

/** Records an entry that the owner typed. A retry with the same `key` records nothing more. */
export async function record(tx: Tx, key: string, request: EntryRequest): Promise<Steps.Edited> {
  const { type, note = '', date = await localDate(tx) } = request
  const fields = await validate(tx, { type, amount: Money.from(request.amount), note, date })
  const categorised = await categorise(tx, { type, note, party: null }, request.category)
  const summary = `Recorded ${Entries.describe(fields)}`
  const id = type === 'opening' ? OPENING : idFor(key)
  const old = await Entries.find(tx, id)
  if (old) {
    const same =
      old.type === type && old.amount === fields.amount && old.note === note && old.date === (request.date ?? old.date)
    if (same && (type !== 'opening' || old.state === 'live')) return { summary, entry: old }
    if (type !== 'opening')
      throw new BursarError('IDEMPOTENCY_CONFLICT', 'This Idempotency-Key was already used for another entry.', 409)
    const instead = old.state === 'live' ? `, in place of ${Money.usdc(old.amount)}` : ''
    return Steps.apply(tx, 'added', summary + instead, [[old, { amount: fields.amount, note, date, state: 'live' }]])
  }
  const [added] = await Entries.insert(tx, [{ id, ...fields, ...categorised, ...TYPED }])
  const entry = await Duplicates.match(tx, added as EntryRow)
  const paired = entry.twin ? [{ id: entry.twin, twin: null }] : []
  await Steps.record(tx, 'added', { summary, entry }, [{ id, state: 'deleted' }, ...paired])
  return { summary, entry }
}

/** Brings the balance to what the owner says they have, by one entry for the difference, or by none if there is none. */
export async function adjust(tx: Tx, key: string, wanted: bigint): Promise<Steps.Edited[]> {
  const gap = wanted - (await Totals.balance(tx))
  const amount = Money.format(Money.parse(Money.format(gap < 0n ? -gap : gap), { zero: true }))
  const started = await startedOn(tx)
  // Money that the ledger lacks was most likely there from the start, unless the owner has said what was.
  if (!started && gap >= 0n) return [await record(tx, key, { type: 'opening', amount })]
  if (gap === 0n || (await findRecorded(tx, key))) return []

  const date = await localDate(tx)
  const [type, note] =
    gap < 0n ? (['expense', 'unrecorded spending'] as const) : (['income', 'unrecorded income'] as const)
  const fields = { id: idFor(key), type, amount: Money.from(amount), note, date, category: Categories.ADJUSTMENT }
  const [entry] = (await Entries.insert(tx, [{ ...fields, ...TYPED }])) as [EntryRow]
  const before: EarlierFields[] = [{ id: entry.id, state: 'deleted' }]
  if (!started) {
    await startAtZero(tx, date)
    before.push({ id: OPENING, state: 'deleted' })
  }
  const edited = { summary: `Recorded ${Entries.describe(entry)}`, entry }
  await Steps.record(tx, 'added', edited, before)
  return [edited]
}

async function startAtZero(tx: Tx, date: string): Promise<void> {
  const fields = { id: OPENING, type: 'opening', amount: 0n, note: '', date, ...TYPED } as const
  const deleted = await Entries.find(tx, OPENING)
  await (deleted ? Entries.replace(tx, deleted, fields) : Entries.insert(tx, [fields]))
}

/** An entry's category: the one that the owner gives now, or else the one that they gave to an entry like it. */
async function categorise(
  tx: Tx,
  entry: Pick<EntryRow, 'type' | 'note' | 'party'>,
  given: string | null | undefined,
): Promise<Pick<EntryRow, 'category' | 'categorisedAt'>> {
  if (given && entry.type === 'opening') throw new BursarError('INVALID_REQUEST', 'A starting balance has no category.')
  if (given) return { category: Categories.normalise(given), categorisedAt: tx.now }
  return { category: given === null ? null : await Corrections.recall(tx, entry), categorisedAt: null }
}

export async function correct(tx: Tx, id: string, correction: Correction): Promise<Steps.Edited> {
  const old = await Entries.get(tx, id)
  const { type = old.type, note = old.note, date = old.date } = correction
  const amount = correction.amount === undefined ? old.amount : Money.from(correction.amount)
  const figuresChange = type !== old.type || amount !== old.amount || date !== old.date
  if (figuresChange && old.origin !== 'typed')
    throw new BursarError(
      'FROM_CHAIN',
      'The chain gave this entry its type, amount and date. Only its note and category can change.',
      409,
    )
  if (type !== old.type && old.type === 'opening')
    throw new BursarError(
      'INVALID_REQUEST',
      'A starting balance cannot become another type. Delete it, and add an entry.',
    )
  const next = { type, amount, note, date }
  if (figuresChange) await validate(tx, next)
  const { category: given } = correction
  const keepsCategory = type === old.type && (note === old.note || old.categorisedAt !== null)
  const categorised = given === undefined && keepsCategory ? {} : await categorise(tx, { ...old, ...next }, given)
  const summary =
    given && !figuresChange && note === old.note
      ? `Put ${Entries.describe(old)} under ${Categories.normalise(given)}`
      : `Corrected ${Entries.describe(old)} to ${Entries.describe(next)}`
  if (!figuresChange) return Steps.apply(tx, 'corrected', summary, [[old, { note, ...categorised }]])
  const edit: Steps.Edit = [old, { ...next, ...categorised, twin: null }]
  const { entry } = await Steps.apply(tx, 'corrected', summary, [edit, ...(await unpair(tx, old))])
  return { summary, entry: await Duplicates.match(tx, entry) }
}

export async function remove(tx: Tx, id: string): Promise<Steps.Edited> {
  const entry = await Entries.get(tx, id)
  const edit: Steps.Edit = [entry, { state: 'deleted' }]
  return Steps.apply(tx, 'deleted', `Deleted ${Entries.describe(entry)}`, [edit, ...(await unpair(tx, entry))])
}

/** Merges a typed entry with its likely duplicate, or keeps both. A merge keeps the chain's entry, with the typed note. */
export async function answerMerge(tx: Tx, id: string, { merge }: { merge: boolean }): Promise<Steps.Edited> {
  const pair = await Duplicates.pairOf(tx, await Entries.get(tx, id))
  if (!pair) throw new BursarError('NO_MERGE', 'No merge is offered for this entry.', 409)
  const { typed, seen } = pair
  if (!merge)
    return Steps.apply(tx, 'kept', `Kept both entries of ${Money.usdc(typed.amount)}`, [[typed, { twin: null }]])
  const { category, categorisedAt } = typed.categorisedAt || !seen.category ? typed : seen
  return Steps.apply(tx, 'merged', `Merged two entries of ${Money.usdc(typed.amount)} into one`, [
    [seen, { note: typed.note || seen.note, category, categorisedAt }],
    [typed, { state: 'deleted' }],
  ])
}
