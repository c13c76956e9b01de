import { MAX_LINES, type Statement, type StatementItem, type StatementQuery } from '../../../shared/api/statement.ts'
import type { Snapshot } from '../../../shared/api/vault.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Movements from '../../actions/movements.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { MovementRow } from '../../db/tables/movements.ts'
import { type Scope, transact } from '../../journal/journal.ts'
import { timeZoneOf } from '../../memory/local-time.ts'
import { inSlices } from '../../slices.ts'
import { bookUpTo } from './book.ts'
import { itemsOf, linesOf } from './lines.ts'

const PAGE = 500

/** Days in the owner's time zone, and the times at which they begin and end. */
type Period = { from: string; to: string; timeZone: string; begins: number; ends: number }

type Stored = { opening: bigint | null; start: MovementRow | undefined; movements: MovementRow[]; entries: EntryRow[] }

async function periodOf(at: Scope, days: Pick<StatementQuery, 'from' | 'to'>): Promise<Period> {
  const timeZone = await timeZoneOf(at)
  const { to = Calendar.dateAt(at.now, timeZone), from = Calendar.monthUpTo(to).first } = days
  if (from > to) throw new BursarError('INVALID_REQUEST', `A statement cannot end (${to}) before it begins (${from}).`)
  const [begins, ends] = [Calendar.startOf(from, timeZone), Calendar.startOf(Calendar.addDays(to, 1), timeZone)]
  return { from, to, timeZone, begins, ends }
}

/** What the vault held at a time, or null if its records begin later. */
async function heldAt(at: Scope, start: MovementRow | undefined, time: number): Promise<bigint | null> {
  const isKnown = start ? start.kind === 'created' || start.at < time : !(await snapshotOf(at))
  return isKnown ? Movements.totalBefore(at, time) : null
}

async function read(at: Scope, { from, to, begins, ends }: Period): Promise<Stored> {
  const movements = Movements.select(at).where('at', '>=', begins).where('at', '<', ends)
  const entries = at.sql
    .selectFrom('ledger')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, state: 'live' }))
    .where((eb) => eb.between('date', from, to))
    .where('origin', '!=', 'vault')
    .where('type', '!=', 'opening')
  const some = movements
    .clearSelect()
    .select('at')
    .limit(MAX_LINES + 1)
  const lines = at.sql.selectFrom(some.as('some')).select(({ fn }) => fn.countAll<number>().as('count'))
  const more = at.sql.selectFrom(
    entries
      .clearSelect()
      .select('seq')
      .limit(MAX_LINES + 1)
      .as('some'),
  )
  const counts = await lines.unionAll(more.select(({ fn }) => fn.countAll<number>().as('count'))).execute()
  if (counts.reduce((all, { count }) => all + count, 0) > MAX_LINES)
    throw new BursarError(
      'TOO_LARGE',
      `A statement holds at most ${MAX_LINES.toLocaleString('en')} lines. Ask for fewer days.`,
      413,
    )

  const start = await Movements.start(at)
  const isCarriedIn = start?.kind === 'carried' && start.at >= begins && start.at < ends
  return {
    opening: isCarriedIn ? start.amount + (await Movements.totalBefore(at, begins)) : await heldAt(at, start, begins),
    start,
    movements: await movements.orderBy('at').orderBy('block').orderBy('logIndex').orderBy('key').execute(),
    entries: await entries.orderBy('date').orderBy('seq').execute(),
  }
}

function notesOn({ begins, timeZone }: Period, { start, movements, entries }: Stored, complete: boolean): string[] {
  const since = start?.kind === 'carried' && start.at >= begins && Calendar.dateAt(start.at, timeZone)
  return [
    !complete && 'The chain could not be read up to the end of these days, so the latest movements may be missing.',
    since && `Bursar’s records of this vault begin on ${Dates.format(since)}, with what it held then.`,
    movements.some(({ kind }) => kind === 'unlisted') &&
      'An unlisted amount is a change in the vault’s balance whose transactions Bursar has not seen. It is dated when Bursar noticed it.',
    entries.some(({ origin, twin }) => origin === 'typed' && twin) &&
      'A typed entry may be the same money as one from the chain. The Money screen offers to merge them.',
  ].filter((note) => typeof note === 'string')
}

function noteOnMove(vault: Snapshot | null): string[] {
  if (!vault?.predecessor) return []
  const waiting = vault.predecessorBalance ? ` ${Money.usdc(vault.predecessorBalance)} is at the old one now.` : ''
  return [
    `This vault has moved from ${vault.predecessor}. The figures count both addresses as one, so the move and sweeps are not listed.${waiting}`,
  ]
}

/** The vault's balances and movements over some days, with the rest of the ledger beside them. */
export async function statement(core: Core, at: Scope, days: Pick<StatementQuery, 'from' | 'to'>): Promise<Statement> {
  const period = await periodOf(at, days)
  const { from, to, timeZone } = period
  const complete = await bookUpTo(core, at, period.ends)
  // In one transaction, so that no reorg comes between the opening balance and the movements.
  const stored = await transact(core, at.owner, (tx) => read(tx, period))

  const dateOf = Calendar.datesIn(timeZone)
  const sums = { balance: stored.opening ?? 0n, moneyIn: 0n, moneyOut: 0n }
  const items: StatementItem[] = []
  await inSlices(stored.opening === null ? [] : stored.movements, PAGE, async (rows) => {
    for (const item of await itemsOf(core, at, rows)) {
      const amount = Money.from(item.amount)
      sums.balance += amount
      if (amount < 0n) sums.moneyOut -= amount
      else sums.moneyIn += amount
      items.push({ date: dateOf(item.at), ...item, balance: Money.format(sums.balance) })
    }
  })
  const beside: Pick<Statement, 'wallet' | 'typed'> = { wallet: [], typed: [] }
  for (const origin of ['wallet', 'typed'] as const) {
    const entries = stored.entries.filter((entry) => entry.origin === origin)
    await inSlices(entries, PAGE, async (rows) => beside[origin].push(...(await linesOf(at, rows))))
  }
  const vault = await snapshotOf(at)
  return {
    from,
    to,
    timeZone,
    vault: vault?.address ?? null,
    opening: stored.opening === null ? null : Money.format(stored.opening),
    closing: stored.opening === null ? null : Money.format(sums.balance),
    moneyIn: Money.format(sums.moneyIn),
    moneyOut: Money.format(sums.moneyOut),
    items,
    ...beside,
    complete,
    notes: [...notesOn(period, stored, complete), ...noteOnMove(vault)],
  }
}

/** What the vault held at the end of a day, if that is known. */
export async function closingOn(core: Core, at: Scope, date: string): Promise<bigint | undefined> {
  const { ends } = await periodOf(at, { from: date, to: date })
  if (!(await bookUpTo(core, at, ends))) return undefined
  const start = await Movements.start(at)
  return (start && (await heldAt(at, start, ends))) ?? undefined
}
