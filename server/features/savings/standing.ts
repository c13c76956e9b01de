import type { JournalEvent } from '../../../shared/api/journal.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import type { Value } from '../../../shared/kinds/index.ts'
import type { Standing } from '../../../shared/kinds/standing.ts'
import * as Money from '../../../shared/money.ts'
import type { Core } from '../../core.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import * as Events from '../../journal/events.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import * as Debts from '../debts/debts.ts'
import { ADJUSTMENT } from '../ledger/categories.ts'
import * as Entries from '../ledger/entries.ts'
import * as Totals from '../ledger/totals.ts'
import type { Watcher } from '../watcher.ts'
import { accountOf, move } from './moves.ts'

/** How much more a standing set-aside may add to its goal. A target that was raised since counts too. */
export function roomIn({ upTo }: Standing, goal: Value<'goal'> | undefined): bigint {
  if (!upTo) return Money.MAX
  const [signed, target] = [Money.from(upTo), Money.from(goal?.target ?? '0')]
  return Money.left(target > signed ? target : signed, Money.from(goal?.setAside ?? '0'))
}

/** The Mondays after one date, up to and including another. */
export function mondaysAfter(date: string, last: string): string[] {
  const first = Calendar.addDays(date, 8 - Calendar.weekday(date))
  const count = Math.floor(Calendar.daysBetween(first, last) / 7) + 1
  return Array.from({ length: Math.max(0, count) }, (_, week) => Calendar.addDays(first, 7 * week))
}

/** The changes of a standing set-aside on this server, the latest first. */
async function historyOf(at: Scope, subject: string): Promise<JournalEvent[]> {
  return (await Events.list(at, { subject: `standing:${subject}`, limit: 1000 })).items
}

/** Sets each weekly amount aside for every Monday since it was set, also for those on which the server was off. */
export async function saveWeekly(core: Core, tx: Tx): Promise<void> {
  const today = await localDate(tx)
  for (const { subject, value } of await Memories.list(tx, ['standing'])) {
    if (!value.weekly) continue
    // An import keeps the memory's own time, though the file's goal already holds the weeks since then.
    const [set] = await historyOf(tx, subject)
    const missed = []
    for (const monday of mondaysAfter(await localDate(tx, set?.at), today).reverse()) {
      if (await accountOf(tx, subject, `week:${monday}`)) break
      missed.unshift(monday)
    }
    for (const monday of missed) {
      const room = roomIn(value, await Memories.get(tx, 'goal', subject))
      const week = { cause: `week:${monday}`, why: `the week of ${Dates.format(monday)}` }
      await move(core, tx, { subject, name: value.name, ...week, wanted: Money.from(value.weekly), room })
    }
  }
}

/** The entries that stand for one income: an entry, and its likely duplicate unless the owner has kept both. */
async function sameIncome(at: Scope, entry: EntryRow): Promise<EntryRow[]> {
  const twin = entry.twin ? await Entries.find(at, entry.twin) : undefined
  return twin && (entry.origin === 'typed' || twin.twin === entry.id) ? [entry, twin] : [entry]
}

/** A repayment is not income, and neither is an adjustment of the balance. */
function isIncome(entry: EntryRow): boolean {
  return (
    entry.state === 'live' && entry.type === 'income' && entry.category !== ADJUSTMENT && Totals.counted(entry) > 0n
  )
}

/** The share that was in force at an event, unless the income is dated before the owner began to save. */
async function percentAt(at: Scope, subject: string, seq: number, date: string): Promise<number | undefined> {
  const history = await historyOf(at, subject)
  if (date < (await localDate(at, history.at(-1)?.at))) return undefined
  return (history.find((change) => change.seq < seq)?.data.value as Standing | null | undefined)?.percent
}

/** The cause under which an income is accounted for, with its share if it has been already. */
async function causeOf(
  at: Scope,
  subject: string,
  entries: EntryRow[],
): Promise<{ cause: string; percent?: number | undefined }> {
  const causes = entries.map(({ id }) => `income:${id}`)
  for (const cause of causes) {
    const account = await accountOf(at, subject, cause)
    if (account) return { cause, percent: account.percent }
  }
  return { cause: causes[0] as string }
}

/** Brings each goal in line with an entry. Only with `isNews` can an income that had no share get one. */
async function saveFrom(core: Core, tx: Tx, entry: EntryRow, isNews: boolean): Promise<void> {
  const standings = await Memories.list(tx, ['standing'])
  const entries = standings.length > 0 ? await sameIncome(tx, entry) : []
  const income = entries.find(isIncome)
  for (const { subject, value } of standings) {
    let { cause, percent } = await causeOf(tx, subject, entries)
    if (income && isNews) percent ??= await percentAt(tx, subject, await addedAt(tx, entry), income.date)
    if (!percent) continue
    const wanted = income
      ? Money.downToCents((Totals.counted(income) * BigInt(Math.round(percent * 100))) / 10_000n)
      : 0n
    const what = Entries.describe(income ?? entry)
    const why = income ? what : `${what}, which no longer counts as income`
    const room = roomIn(value, await Memories.get(tx, 'goal', subject))
    // Anyone with a token can edit the ledger, but not reorganise the chain.
    const mayLower = entry.state === 'reverted'
    await move(core, tx, { subject, name: value.name, cause, why, wanted, room, mayLower, percent })
  }
}

/** The journal position at which an entry was first recorded. It is 0 for an imported one, whose share is in the file. */
async function addedAt({ sql, owner }: Scope, { id }: EntryRow): Promise<number> {
  const events = await sql
    .selectFrom('journal')
    .select(['seq', 'type'])
    .where((eb) => eb.and({ owner, subject: id }))
    .orderBy('seq')
    .execute()
  return events.find(({ type }) => type === 'ledger.added')?.seq ?? 0
}

/** The entry from the chain that a typed one was taken for, until the owner kept both. */
function keptBeside({ sql, owner }: Scope, { id }: EntryRow): Promise<EntryRow[]> {
  return sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner, state: 'live', twin: id }))
    .where('origin', 'in', ['vault', 'wallet'])
    .execute()
}

/** Sets a share of each income aside, and follows what later happens to its entry. */
export const incomes: Watcher = {
  on: ['added', 'corrected', 'deleted', 'undone', 'reverted', 'kept'].map((what) => `ledger.${what}`),
  async run(core, tx, event) {
    const entry = await Entries.find(tx, event.subject)
    if (!entry || (entry.origin !== 'typed' && entry.type === 'expense')) return
    const beside = event.type === 'ledger.kept' ? await keptBeside(tx, entry) : []
    // An edit to an entry from the chain changes no figure.
    const isNews = ['ledger.added', 'ledger.kept'].includes(event.type) || entry.origin === 'typed'
    for (const one of [entry, ...beside]) await saveFrom(core, tx, one, isNews)
  },
}

/** Matching an entry with a loan or its repayment, or undoing that, changes how much of it is income. */
export const repayments: Watcher = {
  on: ['added', 'repaid', 'undone', 'corrected', 'deleted'].map((what) => `debt.${what}`),
  async run(core, tx, { subject: debt }) {
    const rows = await tx.sql
      .selectFrom('repayments')
      .select('entry')
      .where((eb) => eb.and({ owner: tx.owner, debt }))
      .execute()
    const borrowed = (await Debts.having(tx, { id: debt })).flatMap(({ source }) => source ?? [])
    const entries = await Entries.findAll(tx, [...borrowed, ...rows.flatMap(({ entry }) => entry ?? [])])
    for (const entry of entries.values()) if (entry.type === 'income') await saveFrom(core, tx, entry, true)
  },
}
