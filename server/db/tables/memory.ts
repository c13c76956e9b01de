import type { Address, Hex } from 'viem'
import { z } from 'zod'
import type { Entry } from '../../../shared/api/ledger.ts'
import type { CoreTables } from './core.ts'

export type EntryRow = Pick<Entry, 'id' | 'type' | 'note' | 'date' | 'origin'> & {
  owner: Address
  /** Counts an owner's entries in the order that they were made. */
  seq: number
  amount: bigint
  /** The part of the amount that is neither income nor spending, since it was lent or it repays a debt. */
  excludedAmount: bigint
  party: Address | null
  txHash: Hex | null
  /** Only a live entry counts. The others keep their rows, so that the same chain event is not entered again. */
  state: 'live' | 'deleted' | 'reverted'
  /** Its likely duplicate. On a typed entry it is cleared when the owner answers; on one from the chain it stays. */
  twin: string | null
  /** The category that the owner gave it or an entry like it. While it is null, the category is guessed. */
  category: string | null
  /** When the owner gave it that category. Later entries that are like it get the same. */
  categorisedAt: number | null
}

/** The fields of one entry as they were before an edit changed them. */
export const EarlierFields = z.object({
  id: z.string(),
  type: z.enum(['opening', 'income', 'expense']).optional(),
  amount: z.codec(z.string(), z.bigint(), { decode: BigInt, encode: String }).optional(),
  note: z.string().optional(),
  date: z.string().optional(),
  state: z.enum(['live', 'deleted', 'reverted']).optional(),
  twin: z.string().nullable().optional(),
  category: z.string().nullable().optional(),
  categorisedAt: z.number().nullable().optional(),
})
export type EarlierFields = z.output<typeof EarlierFields>

export type TotalRow = {
  owner: Address
  /** A date, `all`, or `visit` or `seen`: two totals from which the opening line tells what is new. */
  period: string
  /** Only entries with a higher `seq` count in it. */
  after: number
  /** When a `visit` or `seen` total was started. */
  at: number | null
  openingAmount: bigint
  inAmount: bigint
  outAmount: bigint
}

export type MemoryTables = {
  ledger: EntryRow
  /** Sums of the ledger, kept in step with it, so that no figure takes longer as it grows. */
  ledgerTotals: TotalRow
  /** The owner's latest edits of the ledger, each with the entries as they were before. */
  ledgerSteps: { owner: Address; seq: number; summary: string; before: EarlierFields[] }
  /** Each habit's latest nudge. `told` says where the owner has seen it. */
  nudges: {
    owner: Address
    habit: string
    /** The ledger entry that brought it on, with the amount that it had then. */
    entry: string
    amount: bigint
    at: number
    text: string
    proposal: Hex | null
    told: 'chat' | 'opener' | null
    toldAt: number | null
  }
  /** History that an import brought from another server. The owner can read it, but no verdict does. */
  archive: CoreTables['journal'] & { position: number }
  /** The full-text index. `shelf` is the collection (`ledger` or a kind of memory), and `ref` an id or a subject. */
  words: { owner: Address; shelf: string; ref: string; words: string }
}
