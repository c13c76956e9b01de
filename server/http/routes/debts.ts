import type { Address } from 'viem'
import { z } from 'zod'
import {
  Debt,
  DebtCorrection,
  DebtId,
  DebtRequest,
  DebtResult,
  MoneyRequest,
  Debts as Overview,
  RepaymentRequest,
  Settled,
  Settlement,
  SettlementRequest,
  SplitRequest,
} from '../../../shared/api/debts.ts'
import { EntryId } from '../../../shared/api/ledger.ts'
import * as Money from '../../../shared/money.ts'
import { lookAgain } from '../../actions/judge.ts'
import { payeeCards, presentOne } from '../../actions/present.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { prepare } from '../../actions/submit.ts'
import * as Debts from '../../features/debts/debts.ts'
import * as Edits from '../../features/debts/edits.ts'
import { findParty, type Party } from '../../features/debts/parties.ts'
import { overview, present, requestFor } from '../../features/debts/present.ts'
import { type Changed, record } from '../../features/debts/record.ts'
import { cautionFor, settleUp, standingWith } from '../../features/debts/settle-up.ts'
import * as Suggestions from '../../features/debts/suggestions.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: DebtId })
const aboutEntry = z.strictObject({ entry: EntryId })
const returns = DebtResult

async function partyOf(at: Scope, id: string): Promise<Party> {
  const { name, address } = await Debts.get(at, id)
  return findParty(at, name, address)
}

export const debtRoutes = defineRoutes((api, context) => {
  const edit = ({ owner }: { owner: Address }, work: (tx: Tx) => Promise<Changed>): Promise<DebtResult> =>
    transact(context, owner, async (tx) => {
      const { summary, debts } = await work(tx)
      const current = []
      for (const { id } of debts) current.push(...(await Debts.having(tx, { id })))
      return {
        summary,
        debts: await present(
          tx,
          current.filter(({ state }) => state !== 'deleted'),
        ),
      }
    })

  return [
    api.get('/v1/debts', { summary: 'Who owes what, and likely repayments', returns: Overview }, ({ at }) =>
      overview(at),
    ),

    api.post('/v1/debts', { summary: 'Record an invoice or a loan', body: DebtRequest, keyed: true, returns }, (call) =>
      edit(call.at, (tx) => record(tx, `api:${call.key}`, call.body)),
    ),

    api.post('/v1/debts/split', { summary: 'Split a bill', body: SplitRequest, keyed: true, returns }, (call) =>
      edit(call.at, (tx) => record(tx, `api:${call.key}`, call.body)),
    ),

    api.get('/v1/debts/:id', { summary: 'One debt', params, returns: Debt }, async (call) => {
      return (await present(call.at, [await Debts.get(call.at, call.params.id)]))[0] as Debt
    }),

    api.get(
      '/v1/debts/:id/request',
      { summary: 'A message and a payment link that ask for it', params, returns: MoneyRequest },
      async ({ at, params: { id } }) => {
        if (!(await snapshotOf(at))) await lookAgain(context, at.owner)
        return requestFor(context, at, await Debts.get(at, id))
      },
    ),

    api.post('/v1/debts/:id/correct', { summary: 'Correct a debt', params, body: DebtCorrection, returns }, (call) =>
      edit(call.at, (tx) => Edits.correct(tx, call.params.id, call.body)),
    ),

    api.delete('/v1/debts/:id', { summary: 'Delete a debt', params, returns }, (call) =>
      edit(call.at, (tx) => Edits.remove(tx, call.params.id)),
    ),

    api.post(
      '/v1/debts/:id/repayments',
      { summary: 'Mark a debt as paid in cash, or forgiven', params, body: RepaymentRequest, keyed: true, returns },
      ({ at, key, body, params: { id } }) =>
        edit(at, async (tx) => Edits.markRepaid(tx, `api:${key}`, [await Debts.get(tx, id)], body)),
    ),

    api.delete(
      '/v1/debts/:id/repayments/:repayment',
      { summary: 'Undo a repayment', params: params.extend({ repayment: DebtId }), returns },
      (call) => edit(call.at, (tx) => Edits.undo(tx, call.params.id, call.params.repayment)),
    ),

    api.post(
      '/v1/debts/:id/match',
      { summary: 'Count a ledger entry against a debt', params, body: aboutEntry, returns },
      (call) => edit(call.at, (tx) => Suggestions.accept(context, tx, call.params.id, call.body.entry)),
    ),

    api.post(
      '/v1/debts/:id/decline',
      { summary: 'Say that a ledger entry does not repay a debt', params, body: aboutEntry, returns },
      (call) => edit(call.at, (tx) => Suggestions.decline(tx, call.params.id, call.body.entry)),
    ),

    api.get(
      '/v1/debts/:id/settlement',
      { summary: "What settling up with a debt's other side would pay", params, returns: Settlement },
      async ({ at, caller, params: { id } }) => {
        const standing = await standingWith(at, await partyOf(at, id))
        const { name, address, waiting } = standing
        return {
          name,
          to: address ?? undefined,
          lastPaidAt: address ? (await payeeCards(at, [address]))(address).lastPaidAt : undefined,
          youOwe: Money.format(standing.youOwe),
          owedToYou: Money.format(standing.owedToYou),
          amount: Money.format(standing.amount),
          waiting: waiting && (await presentOne(context, caller, waiting)),
          caution: await cautionFor(at, standing),
        }
      },
    ),

    api.post(
      '/v1/debts/:id/settlement',
      { summary: 'Settle up, by a payment of the net amount', params, body: SettlementRequest, returns: Settled },
      async ({ caller, body: shown, params: { id } }) => {
        if (shown.amount !== '0') await prepare(context, caller.owner)
        const { summary, payment } = await transact(context, caller.owner, async (tx) =>
          settleUp(context, tx, caller, { party: await partyOf(tx, id), shown }),
        )
        return { summary, payment: payment && (await presentOne(context, caller, payment)) }
      },
    ),
  ]
})
