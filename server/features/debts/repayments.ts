import * as Money from '../../../shared/money.ts'
import type { DebtRow, RepaymentRow } from '../../db/tables/debts.ts'
import type { Tx } from '../../journal/journal.ts'
import * as Books from './books.ts'
import * as Debts from './debts.ts'

/** `key` tells the repayment from the debt's others of its sort. For a transfer it is the entry's id. */
export type Way = Pick<RepaymentRow, 'how' | 'entry' | 'date'> & { key: string }

export function idOf(debt: string, { how, key }: Pick<Way, 'how' | 'key'>): string {
  return Debts.idFrom(debt, how, key)
}

function tell({ direction, name, memo }: DebtRow, { how, amount }: RepaymentRow): string {
  const what = `${Money.usdc(amount)}${memo && ` for ${memo}`}`
  const paid = direction === 'in' ? `${name} paid you ${what}` : `You paid ${name} ${what}`
  return {
    transfer: paid,
    cash: `${paid} outside Bursar`,
    offset: `${what} was set off between you and ${name}`,
    forgiven: direction === 'in' ? `You forgave ${name} ${what}` : `${name} forgave you ${what}`,
  }[how]
}

function tellLeft({ leftAmount }: DebtRow): string {
  return leftAmount > 0n ? `${Money.usdc(leftAmount)} is still owed` : 'That debt is closed'
}

/** Lowers a debt by an amount. Returns what happened, in words. */
export async function repay(tx: Tx, debt: DebtRow, amount: bigint, way: Way): Promise<string> {
  const { how, entry, date } = way
  const id = idOf(debt.id, way)
  const earlier = (await Debts.repaymentsOf(tx, [debt])).find((one) => one.id === id && Debts.isLive(one))
  const row = {
    owner: tx.owner,
    id,
    debt: debt.id,
    how,
    amount,
    entry,
    date,
    state: 'live',
    createdAt: tx.now,
  } as const
  const whole = { ...row, amount: amount + (earlier?.amount ?? 0n) }
  await Debts.putRepayment(tx, whole)
  await Books.follow(tx, debt, whole)
  const lowered = await Debts.update(tx, debt.id)
  const summary = `${tell(debt, row)}. ${tellLeft(lowered)}`
  await Debts.journal(tx, 'repaid', lowered, summary)
  return summary
}

/** Spreads an amount over debts, in their order, as far as they reach. */
export async function repayInTurn(tx: Tx, debts: DebtRow[], amount: bigint, way: Way): Promise<string[]> {
  const told = []
  let rest = amount
  for (const debt of debts) {
    const part = Money.min(rest, debt.leftAmount)
    if (part > 0n) told.push(await repay(tx, debt, part, way))
    rest -= part
  }
  return told
}

/** Cancels what is left of these debts one way against what is left of them the other way. */
export async function setOff(tx: Tx, debts: DebtRow[], way: Omit<Way, 'how'>): Promise<void> {
  const current: DebtRow[] = []
  for (const debt of debts) current.push({ ...debt, leftAmount: (await Debts.get(tx, debt.id)).leftAmount })
  const amount = Money.min(Debts.totalLeft(current, 'in'), Debts.totalLeft(current, 'out'))
  for (const direction of ['in', 'out']) {
    const side = current.filter((debt) => debt.direction === direction)
    await repayInTurn(tx, side, amount, { ...way, how: 'offset' })
  }
}

const TAKEN_BACK = { undone: 'Undone', reverted: 'The chain was reorganised, and this is no longer so' }

/** Takes a repayment back, so that its amount is owed again. */
export async function takeBack(tx: Tx, repayment: RepaymentRow, state: keyof typeof TAKEN_BACK): Promise<string> {
  await Debts.putRepayment(tx, { ...repayment, state })
  const debt = await Debts.update(tx, repayment.debt)
  await Books.follow(tx, debt, { ...repayment, state })
  const summary = `${TAKEN_BACK[state]}: ${tell(debt, repayment)}. ${tellLeft(debt)}`
  await Debts.journal(tx, state, debt, summary)
  return summary
}
