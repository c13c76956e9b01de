import type { DebtCorrection, RepaymentRequest } from '../../../shared/api/debts.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import type { DebtRow, RepaymentRow } from '../../db/tables/debts.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Books from './books.ts'
import * as Debts from './debts.ts'
import { findParty } from './parties.ts'
import { assertNotPaying, isSettlement } from './paying.ts'
import type { Changed } from './record.ts'
import * as Repayments from './repayments.ts'

async function editable(at: Scope, id: string): Promise<DebtRow> {
  const debt = await Debts.get(at, id)
  await assertNotPaying(at, debt)
  return debt
}

function markOf(key: string): string {
  return `marked-${Debts.idFrom(key)}`
}

export async function correct(tx: Tx, id: string, correction: DebtCorrection): Promise<Changed> {
  const old = await editable(tx, id)
  const { memo = old.memo, due = old.due } = correction
  const amount = correction.amount === undefined ? old.amount : Money.from(correction.amount)
  if (amount !== old.amount && (old.kind === 'split' || old.source))
    throw new BursarError(
      'INVALID_REQUEST',
      'This amount goes with an entry in your ledger. Delete the debt, and record it again.',
    )
  const repaid = old.amount - old.leftAmount
  if (amount < repaid)
    throw new Money.InvalidAmountError(
      `${Money.usdc(repaid)} of this is settled already, so it cannot be less than that.`,
    )
  const party = correction.name === undefined ? {} : await findParty(tx, correction.name)
  const debt = await Debts.update(tx, id, { ...party, amount, memo, due })
  const summary = `Corrected: ${Debts.describe(debt)}`
  await Debts.journal(tx, 'corrected', debt, summary)
  return { summary, debts: [debt] }
}

/** Deletes a debt that was recorded by mistake. The owner's share of a split goes with the last of its debts. */
export async function remove(tx: Tx, id: string): Promise<Changed> {
  const old = await editable(tx, id)
  if (old.leftAmount < old.amount)
    throw new BursarError(
      'REPAID',
      'Some of this debt is settled, so it cannot be deleted. Undo that, or forgive the rest.',
      409,
    )
  const debt = await Debts.update(tx, id, { state: 'deleted' })
  await Books.recount(tx, debt.source)
  const isLast = (await Debts.having(tx, { batch: debt.batch })).every(({ state }) => state === 'deleted')
  if (isLast) await Books.keepEntry(tx, debt.batch, undefined)
  const share = isLast && debt.kind === 'split' && !debt.source ? '. Your share is out of the ledger too' : ''
  const summary = `Deleted: ${Debts.describe(debt)}${share}`
  await Debts.journal(tx, 'deleted', debt, summary)
  return { summary, debts: [] }
}

/**
 * Marks debts that go one way as paid in cash, or forgiven: one of exactly that amount first, else the oldest. A retry
 * with the same `key` changes nothing more.
 */
export async function markRepaid(
  tx: Tx,
  key: string,
  debts: DebtRow[],
  request: RepaymentRequest & { date?: string | undefined },
): Promise<Changed> {
  const way = { how: request.how, key, entry: markOf(key), date: request.date ?? (await localDate(tx)) }
  const earlier = await Debts.repaymentsFrom(tx, way.entry)
  if (earlier.some(({ id, debt }) => id !== Repayments.idOf(debt, way) || !debts.some((one) => one.id === debt)))
    throw new BursarError('IDEMPOTENCY_CONFLICT', 'This Idempotency-Key was already used for another repayment.', 409)
  if (earlier.length > 0) return { summary: 'That is recorded already', debts }
  for (const debt of debts) await assertNotPaying(tx, debt)
  const left = Money.sum(debts.map(({ leftAmount }) => leftAmount))
  if (left === 0n) throw new BursarError('DEBT_CLOSED', 'That debt is closed already.', 409)
  const amount = request.amount === undefined ? left : Money.from(request.amount)
  if (amount > left) throw new Money.InvalidAmountError(`Only ${Money.usdc(left)} is still owed.`)
  const exact = debts.find(({ leftAmount }) => leftAmount === amount)
  const told = await Repayments.repayInTurn(tx, exact ? [exact] : debts, amount, way)
  return { summary: told.join('. '), debts }
}

/** Whether `markRepaid` has recorded anything under this key. */
export async function isMarked(at: Scope, key: string): Promise<boolean> {
  return (await Debts.repaymentsFrom(at, markOf(key))).length > 0
}

/** A repayment and those that stand or fall with it: both sides of a set-off, and the net transfer that it went with. */
async function bundleOf(at: Scope, repayment: RepaymentRow): Promise<RepaymentRow[]> {
  const together = repayment.entry ? (await Debts.repaymentsFrom(at, repayment.entry)).filter(Debts.isLive) : []
  return together.some(({ how }) => how === 'offset') ? together : [repayment]
}

/** Takes back a wrong match, a cash payment or a forgiving. */
export async function undo(tx: Tx, id: string, repaymentId: string): Promise<Changed> {
  const debt = await editable(tx, id)
  const repayment = (await Debts.repaymentsOf(tx, [debt])).find((one) => one.id === repaymentId && Debts.isLive(one))
  if (!repayment) throw new BursarError('NOT_FOUND', 'That repayment was undone already, or there is no such one.', 404)
  if ((debt.payment && repayment.entry === debt.payment) || (await isSettlement(tx, repayment.entry)))
    throw new BursarError(
      'SETTLED_UP',
      'That payment was made for this very debt, and has been confirmed. It cannot be undone.',
      409,
    )
  const told = []
  for (const one of await bundleOf(tx, repayment)) told.push(await Repayments.takeBack(tx, one, 'undone'))
  return { summary: told.join('. '), debts: [debt] }
}
