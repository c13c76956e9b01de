import type { Address } from 'viem'
import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import {
  CategoryOverview,
  Correction,
  Entry,
  EntryId,
  EntryRequest,
  Finances,
  LedgerQuery,
  LedgerResult,
} from '../../../shared/api/ledger.ts'
import * as Money from '../../../shared/money.ts'
import * as Budgets from '../../features/budgets/budgets.ts'
import { categoryOverview } from '../../features/budgets/overview.ts'
import { finances } from '../../features/finances/finances.ts'
import * as Balance from '../../features/ledger/balance.ts'
import * as Edits from '../../features/ledger/edits.ts'
import * as Entries from '../../features/ledger/entries.ts'
import { page } from '../../features/ledger/list.ts'
import * as Steps from '../../features/ledger/steps.ts'
import * as Totals from '../../features/ledger/totals.ts'
import { type Tx, transact } from '../../journal/journal.ts'
import { defineRoutes } from '../api.ts'

type Edited = Pick<Steps.Edited, 'summary'> & Partial<Steps.Edited>

const params = z.object({ id: EntryId })
const returns = LedgerResult

export const ledgerRoutes = defineRoutes((api, context) => {
  const edit = ({ owner }: { owner: Address }, work: (tx: Tx) => Promise<Edited>): Promise<LedgerResult> =>
    transact(context, owner, async (tx) => {
      const { summary, entry } = await work(tx)
      const live = entry?.state === 'live' ? [entry] : []
      return {
        summary,
        entry: (await Entries.present(tx, live))[0],
        balance: Money.format(await Totals.balance(tx)),
        balanceKnown: (await Balance.known(tx)) !== undefined,
        warnings: await Budgets.afterEntries(tx, live),
      }
    })

  return [
    api.get('/v1/money', { summary: "The ledger's balance and sums, and the goals", returns: Finances }, ({ at }) =>
      finances(at),
    ),

    api.get(
      '/v1/ledger',
      { summary: 'The ledger, latest first', query: LedgerQuery, returns: f.page(Entry) },
      ({ at, query }) => page(at, context.db.store, query),
    ),

    api.post('/v1/ledger', { summary: 'Record money', body: EntryRequest, keyed: true, returns }, ({ at, key, body }) =>
      edit(at, (tx) => Edits.record(tx, `api:${key}`, body)),
    ),

    api.post(
      '/v1/ledger/adjust',
      {
        summary: 'Bring the balance to what you have, by one entry for the difference',
        body: z.strictObject({ amount: f.amountOrZero }),
        keyed: true,
        returns,
      },
      ({ at, key, body }) =>
        edit(at, async (tx) => {
          const [edited] = await Edits.adjust(tx, `api:${key}`, Money.from(body.amount))
          return edited ?? { summary: 'Nothing more was recorded' }
        }),
    ),

    api.get(
      '/v1/categories',
      { summary: "This month's spending by category, and the categories' budgets", returns: CategoryOverview },
      ({ at }) => categoryOverview(at),
    ),

    api.post(
      '/v1/ledger/undo',
      {
        summary: 'Take back the latest edit of the ledger; with `step`, only if it is that one',
        query: z.object({ step: z.coerce.number().int().optional() }),
        returns,
      },
      ({ at, query }) => edit(at, (tx) => Steps.undo(tx, query.step)),
    ),

    api.post('/v1/ledger/:id/correct', { summary: 'Correct an entry', params, body: Correction, returns }, (call) =>
      edit(call.at, (tx) => Edits.correct(tx, call.params.id, call.body)),
    ),

    api.delete('/v1/ledger/:id', { summary: 'Delete an entry', params, returns }, (call) =>
      edit(call.at, (tx) => Edits.remove(tx, call.params.id)),
    ),

    api.post('/v1/ledger/:id/merge', { summary: "Merge a typed entry into the chain's", params, returns }, (call) =>
      edit(call.at, (tx) => Edits.answerMerge(tx, call.params.id, { merge: true })),
    ),

    api.post('/v1/ledger/:id/keep', { summary: 'Decline to merge a typed entry', params, returns }, (call) =>
      edit(call.at, (tx) => Edits.answerMerge(tx, call.params.id, { merge: false })),
    ),
  ]
})
