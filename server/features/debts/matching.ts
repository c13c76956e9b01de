import type { Hex } from 'viem'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { stop } from '../../actions/stop.ts'
import type { Core } from '../../core.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { DebtRow } from '../../db/tables/debts.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Tx } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Entries from '../ledger/entries.ts'
import type { Watcher } from '../watcher.ts'
import * as Books from './books.ts'
import * as Debts from './debts.ts'
import { openDebts } from './open.ts'
import { withParties } from './parties.ts'
import * as Repayments from './repayments.ts'

export function transferIn({ id, date }: Pick<EntryRow, 'id' | 'date'>): Repayments.Way {
  return { how: 'transfer', key: id, entry: id, date }
}

/** Stops any payment that was ordered to settle these debts, now that other money has paid towards them. */
export async function stopSettling(core: Core, tx: Tx, debts: DebtRow[]): Promise<void> {
  const ordered = debts.flatMap(({ direction, payment }) => (direction === 'out' && payment) || [])
  if (ordered.length === 0) return
  const where = ({ id, status }: ActionRow): boolean => ordered.includes(id) && status !== 'confirmed'
  await stop(core, tx, { statuses: ['held', 'queued'], where, note: 'Another payment went towards the same debt.' })
}

/** Counts a confirmed payment against the debts that it was ordered to settle. It does so once. */
export async function countSettlement(tx: Tx, { id, amount, countedAt }: ActionRow): Promise<void> {
  if ((await Debts.repaymentsFrom(tx, id)).some(Debts.isLive)) return
  // After a reorg, some of its debts may have been given to a later payment.
  if (await restore(tx, id)) return
  const debts = (await Debts.having(tx, { payment: id })).filter(({ state }) => state === 'open')
  const way = transferIn({ id, date: await localDate(tx, countedAt ?? tx.now) })
  const owed = debts.filter(({ direction }) => direction === 'out')
  await Repayments.repayInTurn(tx, owed, amount, way)
  await Repayments.setOff(tx, debts, way)
}

/** Puts back what a reorg took away from an entry that has returned. False if there was nothing to put back. */
async function restore(tx: Tx, entry: string): Promise<boolean> {
  const lost = (await Debts.repaymentsFrom(tx, entry)).filter(({ state }) => state === 'reverted')
  const found = []
  for (const repayment of lost) found.push({ repayment, debts: await Debts.having(tx, { id: repayment.debt }) })
  const fit = found.every(
    ({ repayment, debts: [debt] }) => debt?.state === 'open' && debt.leftAmount >= repayment.amount,
  )
  if (!fit) return false
  for (const { repayment, debts } of found)
    await Repayments.repayInTurn(tx, debts, repayment.amount, { ...repayment, key: entry })
  return lost.length > 0
}

function isNear(date: string, entry: EntryRow): boolean {
  return Math.abs(Calendar.daysBetween(date, entry.date)) <= Books.MAX_DAYS_APART
}

/** "Sam paid me back" may be said just before the money arrives. The transfer then takes the place of the cash. */
async function replaceCash(tx: Tx, entry: EntryRow): Promise<boolean> {
  const closed = (await withParties(tx, await Debts.lastClosed(tx))).filter(
    ({ address, direction, kind }) =>
      address === entry.party && direction === Books.directionOf(entry) && kind !== 'invoice',
  )
  const cash = (await Debts.repaymentsOf(tx, closed)).find(
    (one) => Debts.isLive(one) && one.how === 'cash' && one.amount === entry.amount && isNear(one.date, entry),
  )
  if (!cash) return false
  await Repayments.takeBack(tx, cash, 'undone')
  await Repayments.repay(tx, await Debts.get(tx, cash.debt), entry.amount, transferIn(entry))
  return true
}

/**
 * Matches money that has just moved with the debts that its party had at that `time`. A payment out is matched only if
 * its amount leaves no doubt, since the owner pays people for other things too.
 */
async function match(core: Core, tx: Tx, entry: EntryRow, time: number): Promise<void> {
  const { amount } = entry
  const direction = Books.directionOf(entry)
  const declined = (await Debts.repaymentsFrom(tx, entry.id)).filter(({ state }) => state === 'undone')
  const debts = (await withParties(tx, await openDebts(tx))).filter(
    ({ id, address, createdAt }) =>
      address === entry.party && createdAt <= time && !declined.some(({ debt }) => debt === id),
  )
  const owed = debts.filter((debt) => debt.direction === direction)
  const total = Debts.totalLeft(debts, direction)
  const exact = owed.find(({ leftAmount }) => leftAmount === amount)
  const isNet = !exact && amount === Money.left(total, Debts.totalLeft(debts, Books.OPPOSITE[direction]))
  const loan = debts.find(
    (debt) =>
      debt.kind === 'loan' &&
      debt.direction !== direction &&
      !debt.source &&
      debt.amount === amount &&
      isNear(debt.date, entry),
  )
  const isWhole = exact !== undefined || isNet || amount === total
  if (!isWhole && !loan && (await replaceCash(tx, entry))) return
  if (isWhole || (direction === 'in' && owed.length > 0 && !loan)) {
    await Repayments.repayInTurn(tx, exact ? [exact] : owed, amount, transferIn(entry))
    if (isNet) await Repayments.setOff(tx, debts, transferIn(entry))
    await stopSettling(core, tx, exact ? [exact] : isNet ? debts : owed)
  } else if (loan) {
    await Debts.update(tx, loan.id, { source: entry.id })
    await Books.recount(tx, entry.id)
  }
}

/**
 * Extends a watcher that enters the chain's events in the ledger, so that debts follow in the same transaction. Whatever
 * reads the ledger next then never takes a repayment for income.
 */
export function withDebts({ on, run }: Watcher): Watcher {
  return {
    on,
    async run(core, tx, event) {
      const { subject: id, type } = event
      const before = await Entries.find(tx, id)
      await run(core, tx, event)
      const action = await tx.sql
        .selectFrom('actions')
        .selectAll()
        .where('id', '=', id as Hex)
        .executeTakeFirst()
      if (type === 'chain.reverted' || (action && action.status !== 'confirmed')) {
        for (const one of (await Debts.repaymentsFrom(tx, id)).filter(Debts.isLive))
          await Repayments.takeBack(tx, one, 'reverted')
        return
      }
      if (type === 'action.submitted' || (action && action.kind !== 'payment')) return
      if (action && (await Debts.having(tx, { payment: action.id })).length > 0) return countSettlement(tx, action)
      // A bill may have been split before its payment reached the ledger.
      if (!before) await Books.recount(tx, id)
      const entry = await Entries.find(tx, id)
      if (!entry || (await Books.unused(tx, entry)) < entry.amount || (await restore(tx, id))) return
      if (entry.state === 'live' && before?.state !== 'live') await match(core, tx, entry, event.at)
    },
  }
}
