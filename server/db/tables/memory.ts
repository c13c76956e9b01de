import type { Address, Hex } from 'viem'
import { z } from 'zod'
import type { Entry } from '../../../shared/api/ledger.ts'
import type { CoreTables } from './core.ts'

export type EntryRow = Pick<Entry, 'id' | 'type' | 'note' | 'date' | 'origin'> & {
  owner: Address
  /** Counts an owner's entries in the order that they were made. */
  seq: number
  amount: bigint
  party: Address | null
  txHash: Hex | null
  /** Only a live entry counts. The others keep their row, so that the chain cannot enter one again. */
  state: 'live' | 'deleted' | 'reverted'
  /** The entry that this one seems to repeat. A typed entry points until the owner answers, the other for good. */
  twin: string | null
}

/** The fields of one entry as they were before an edit changed them. */
export const EarlierFields = z.object({
  id: z.string(),
  amount: z.codec(z.string(), z.bigint(), { decode: BigInt, encode: String }).optional(),
  note: z.string().optional(),
  date: z.string().optional(),
  state: z.enum(['live', 'deleted', 'reverted']).optional(),
  twin: z.string().nullable().optional(),
})
export type EarlierFields = z.output<typeof EarlierFields>

export type TotalRow = {
  owner: Address
  /** A date, `all`, or one of the two marks by which a visit knows what has moved. */
  period: string
  /** Only entries with a higher `seq` count in it. */
  after: number
  /** When a mark was set. */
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
  /** History that an import brought from another server. It is there to be read, and no verdict does. */
  archive: CoreTables['journal'] & { position: number }
  /** What full-text search reads. `shelf` names the collection: `ledger` or a kind of memory, and `ref` an entry's id or a subject. */
  words: { owner: Address; shelf: string; ref: string; words: string }
}
