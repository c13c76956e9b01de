import * as Money from '../../../../../shared/money.ts'
import { get } from '../../../../actions/list.ts'
import type { Scope } from '../../../../journal/journal.ts'
import * as Debts from '../../../debts/debts.ts'
import { openDebts } from '../../../debts/open.ts'
import { withParties } from '../../../debts/parties.ts'
import { suggest } from '../../../debts/suggestions.ts'
import type { AfterTurn, Done, Outcome } from '../../definition.ts'
import { amountOf, sayRepaid, whose } from './repayment.ts'

/** A payment of less than any debt to its payee settles nothing by itself, which its owner may not expect. */
async function tellOfPart(at: Scope, done: Done[]): Promise<Outcome | undefined> {
  const [id] = done.flatMap(({ intent, outcome }) => (intent === 'pay' && outcome.payments) || [])
  const open = id ? await withParties(at, await openDebts(at)) : []
  if (!id || !open[0]) return undefined
  const { to, amount, status } = await get(at, id)
  const owed = open.filter(({ direction, address }) => direction === 'out' && address === to)
  const net =
    Debts.totalLeft(owed, 'out') -
    Debts.totalLeft(
      open.filter(({ address }) => address === to),
      'in',
    )
  if (!owed[0] || status === 'denied' || amount === net || owed.some(({ leftAmount }) => leftAmount <= amount))
    return undefined
  return {
    reply: `If that is part of the ${amountOf(owed, undefined)} ${whose(owed[0])}, say “${sayRepaid(owed[0], amount)}” once it is paid, and I’ll take it off.`,
    suggestions: [`What do I owe ${owed[0].name}?`],
  }
}

/** After "Sam paid me 30" went into the ledger, asks whether that was the 30 that Sam owes. */
export const askIfRepaid: AfterTurn = async ({ at }, done) => {
  const entries = done.flatMap(({ kind, outcome }) => (kind === 'record' && outcome.mentioned) || [])
  const suggestions = entries[0] ? await suggest(at, await withParties(at, await openDebts(at))) : []
  const { debt } = suggestions.find(({ entry }) => entries.includes(entry.id)) ?? {}
  if (!debt) return tellOfPart(at, done)
  return {
    reply: `Was that the ${Money.usdc(debt.leftAmount)} ${whose(debt)}? If so, I’ll close the debt and count it once.`,
    suggestions: [sayRepaid(debt, debt.leftAmount)],
  }
}
