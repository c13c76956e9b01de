import type { Address } from 'viem'
import type { Row } from '../../../shared/api/export.ts'
import * as Money from '../../../shared/money.ts'
import type { Core } from '../../core.ts'
import type { DebtRow, RepaymentRow } from '../../db/tables/debts.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'
import { inSlices } from '../../slices.ts'
import * as Books from '../debts/books.ts'
import * as Debts from '../debts/debts.ts'
import { unnoticed } from '../recall/visit.ts'
import * as Conflicts from './conflicts.ts'

const DEBTS_AT_ONCE = 25

type Exported = Row<'debts'>

/** A debt as a file has it, with those of the repayments that are its own. */
export function toRow(debt: DebtRow, repayments: RepaymentRow[]): Exported {
  const { owner, seq, leftAmount, state, amount, ...fields } = debt
  return {
    ...fields,
    amount: Money.format(amount),
    deleted: state === 'deleted',
    repayments: repayments
      .filter((one) => one.debt === debt.id)
      .map(({ owner, debt, amount, ...rest }) => ({ ...rest, amount: Money.format(amount) })),
  }
}

function keyOf({ id }: Exported): string {
  return `debt:${id}`
}

function describe(row: Exported): string {
  const repaid = repaidOf(row)
  const settled = repaid > 0n ? `, of which ${Money.usdc(repaid)} is settled` : ''
  return `${row.deleted ? 'Deleted: ' : ''}${Debts.describe({ ...row, amount: Money.from(row.amount) })}${settled}`
}

/**
 * What taking the file's version of a debt makes of it. Whether money moved is never taken from a file over what this
 * server knows, and repayments that only this server has stay, so an old file cannot reopen what has been paid since.
 */
function merge(here: Exported, row: Exported): Exported {
  const kept = (one: Exported['repayments'][number]): boolean => {
    const theirs = row.repayments.find(({ id }) => id === one.id)
    return !theirs || one.state === 'reverted' || theirs.state === 'reverted'
  }
  const own = here.repayments.filter(kept)
  const repayments = [...own, ...row.repayments.filter(({ id }) => !own.some((one) => one.id === id))]
  const deleted = row.deleted && !repayments.some(({ state }) => state === 'live')
  return { ...row, deleted, payment: here.payment ?? row.payment, source: here.source ?? row.source, repayments }
}

type Step = { step: 'add' | 'take' | 'keep' | 'none'; row: Exported; here?: Exported }

async function stepFor(at: Scope, row: Exported, { keepNewer, overwrite }: Conflicts.Choices): Promise<Step> {
  const [stored] = await Debts.having(at, { id: row.id })
  if (!stored) return { step: 'add', row }
  const here = toRow(stored, await Debts.repaymentsOf(at, [stored]))
  const merged = merge(here, row)
  if (describe(merged) === describe(here)) return { step: 'none', row, here }
  const isWanted = !keepNewer || overwrite.has(keyOf(row)) || row.updatedAt > here.updatedAt
  return { step: isWanted ? 'take' : 'keep', row: merged, here }
}

/** How many debts an import would add or change, and those that it would leave as they are here. */
export type Plan = { count: number; conflicts: Conflicts.Conflicts }

/** Sorts a file's debts, and refuses them if too many would be open. It changes nothing. */
export async function plan(at: Scope, rows: Exported[], choices: Conflicts.Choices): Promise<Plan> {
  const planned: Plan = { count: 0, conflicts: { count: 0, listed: [] } }
  let opened = 0
  await inSlices(rows, 100, async (slice) => {
    for (const one of slice) {
      const { step, row, here } = await stepFor(at, one, choices)
      if (step === 'keep' && here)
        Conflicts.note(planned.conflicts, () => ({
          key: keyOf(row),
          file: describe(row),
          here: here.deleted ? null : describe(here),
        }))
      if (step !== 'add' && step !== 'take') continue
      planned.count++
      opened += Number(isOpen(row)) - Number(here !== undefined && isOpen(here))
    }
  })
  await Debts.assertRoom(at, opened)
  return planned
}

function repaidOf({ repayments }: Exported): bigint {
  return Money.sum(repayments.flatMap(({ state, amount }) => (state === 'live' ? Money.from(amount) : [])))
}

function isOpen(row: Exported): boolean {
  return !row.deleted && repaidOf(row) < Money.from(row.amount)
}

async function store(tx: Tx, { step, row }: Step): Promise<void> {
  const { deleted, repayments, ...rest } = row
  const amount = Money.from(row.amount)
  const [createdAt, updatedAt] = [Math.min(row.createdAt, tx.now), Math.min(row.updatedAt, tx.now)]
  const fields = {
    ...rest,
    amount,
    leftAmount: amount,
    state: deleted ? 'deleted' : 'open',
    createdAt,
    updatedAt,
  } as const
  if (step === 'add') await Debts.insert(tx, fields)
  for (const one of repayments)
    await Debts.putRepayment(tx, { ...one, owner: tx.owner, debt: row.id, amount: Money.from(one.amount) })
  await Debts.update(tx, row.id, fields)
}

/** Adds the debts that are missing. Run it after the ledger's import, whose entries it marks as lent or repaid. */
export async function add(core: Core, owner: Address, rows: Exported[], choices: Conflicts.Choices): Promise<number> {
  let added = 0
  async function addSlice(tx: Tx, slice: Exported[]): Promise<void> {
    for (const row of slice) {
      const one = await stepFor(tx, row, choices)
      if (one.step === 'add' || one.step === 'take') {
        await store(tx, one)
        added++
      }
      for (const entry of [row.source, ...row.repayments.map((repayment) => repayment.entry)])
        await Books.recount(tx, entry)
    }
  }
  await inSlices(rows, DEBTS_AT_ONCE, (slice) =>
    transact(core, owner, (tx) => unnoticed(tx, () => addSlice(tx, slice))),
  )
  return added
}
