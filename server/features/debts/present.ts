import type { Debt, MoneyRequest, Debts as Overview } from '../../../shared/api/debts.ts'
import type { Entry } from '../../../shared/api/ledger.ts'
import * as Chains from '../../../shared/chains.ts'
import * as Dates from '../../../shared/dates.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as PaymentLink from '../../../shared/reading/payment-link.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { DebtRow, RepaymentRow } from '../../db/tables/debts.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import * as Entries from '../ledger/entries.ts'
import * as Debts from './debts.ts'
import { openDebts } from './open.ts'
import { withParties } from './parties.ts'
import { paymentFor } from './paying.ts'
import { suggest } from './suggestions.ts'

async function statusOf(at: Scope, debt: DebtRow, repaid: RepaymentRow[], today: string): Promise<Debt['status']> {
  if (debt.state === 'closed') return repaid.at(-1)?.how === 'forgiven' ? 'forgiven' : 'paid'
  if (await paymentFor(at, debt)) return 'paying'
  return debt.due && debt.due < today ? 'overdue' : 'open'
}

/** Debts as the API shows them, with their parties as they are today. */
export async function present(at: Scope, rows: DebtRow[]): Promise<Debt[]> {
  const today = await localDate(at)
  const repayments = (await Debts.repaymentsOf(at, rows)).filter(Debts.isLive)
  const shown = []
  for (const debt of await withParties(at, rows)) {
    const { id, direction, kind, name, memo, date } = debt
    const repaid = repayments.filter((one) => one.debt === id)
    shown.push({
      id,
      direction,
      kind,
      name,
      address: debt.address ?? undefined,
      amount: Money.format(debt.amount),
      left: Money.format(debt.leftAmount),
      memo,
      date,
      due: debt.due ?? undefined,
      number: debt.number ?? undefined,
      status: await statusOf(at, debt, repaid, today),
      repayments: repaid.map((one) => ({
        id: one.id,
        how: one.how,
        amount: Money.format(one.amount),
        date: one.date,
        entry: (one.how === 'transfer' && one.entry) || undefined,
      })),
    })
  }
  return shown
}

export async function overview(at: Scope): Promise<Overview> {
  const open = await openDebts(at)
  const suggested = await suggest(at, await withParties(at, open))
  const entries = await Entries.present(
    at,
    suggested.map(({ entry }) => entry),
  )
  return {
    today: await localDate(at),
    owedToYou: Money.format(Debts.totalLeft(open, 'in')),
    youOwe: Money.format(Debts.totalLeft(open, 'out')),
    open: await present(at, open),
    closed: await present(at, await Debts.lastClosed(at)),
    suggestions: suggested.map(({ debt }, index) => ({ debt: debt.id, entry: entries[index] as Entry })),
  }
}

/** What to send to whoever owes a debt. */
export async function requestFor({ chain }: Core, at: Scope, debt: DebtRow): Promise<MoneyRequest> {
  const { direction, leftAmount, memo, due, number } = debt
  if (direction === 'out') throw new BursarError('INVALID_REQUEST', 'You owe this one, so there is nothing to ask for.')
  const vault = (await snapshotOf(at))?.address
  const from = (await Memories.get(at, 'identity', 'name'))?.text
  if (leftAmount === 0n) return { message: 'Nothing more is owed.', vault, from }
  const link = vault && PaymentLink.format({ to: vault, amount: leftAmount }, { chainId: chain.id, token: chain.token })
  const about = `${memo && ` for ${memo}`}${number ? ` (invoice ${number})` : ''}${due ? `, due ${Dates.format(due)}` : ''}`
  const network = Chains.find(chain.id)?.name ?? `chain ${chain.id}`
  const where = link ? [`Only USDC on ${network}, to ${vault}`, link] : []
  return { message: [`Please send ${Money.usdc(leftAmount)}${about}.`, ...where].join('\n'), vault, link, from }
}
