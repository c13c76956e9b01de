import { isDeepStrictEqual } from 'node:util'
import * as Kinds from '../../../shared/kinds/index.ts'
import type { Feature } from '../../context.ts'
import type { Effects } from '../../core.ts'
import * as SearchIndex from '../../memory/search-index.ts'
import { merges } from '../debts/books.ts'
import { withDebts } from '../debts/matching.ts'
import { automatic } from '../ledger/automatic.ts'
import { watch } from '../watcher.ts'
import * as Nudges from './nudges.ts'
import * as Search from './search.ts'

const TABLES = ['ledger', 'ledgerTotals', 'ledgerSteps', 'nudges', 'archive', 'debts', 'repayments'] as const
const KINDS = Object.keys(Kinds.kinds)

const effects: Effects = {
  ...Object.fromEntries(KINDS.map((kind) => [kind, Search.index])),
  async habit(core, tx, change) {
    await Search.index(core, tx, change)
    if (change.old && !isDeepStrictEqual(change.old, change.value)) await Nudges.withdraw(tx, change.subject)
  },
  async wipe(_, tx, { value }) {
    if (!value) return
    for (const table of TABLES) await tx.sql.deleteFrom(table).where('owner', '=', tx.owner).execute()
    await SearchIndex.clear(
      tx,
      KINDS.filter((kind) => Kinds.get(kind).survivesWipe),
    )
  },
}

export const recallFeature: Feature = (context) => ({
  effects,
  followers: [
    watch(context, 'ledger', [...automatic.map(withDebts), merges]),
    watch(context, 'nudges', [{ on: Nudges.EVENTS, run: Nudges.update }]),
  ],
})
