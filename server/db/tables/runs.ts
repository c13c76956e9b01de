import type { Address, Hex } from 'viem'
import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { Decision, Status } from '../../../shared/api/payments.ts'
import { type Run, RunRow, type SavedSheet } from '../../../shared/api/runs.ts'
import type { Flag } from './core.ts'

/** A row as the preview found it. Once it is signed for, the action with the same id says how it stands. */
export const StoredRow = z.object({
  ...RunRow.shape,
  ...Decision.shape,
  /** The ENS name that `to` was resolved from. */
  ens: z.string().optional(),
  /** For an imported run: how the row stood on the server that exported it. */
  outcome: z.object({ status: Status, note: z.string().optional(), txHash: f.hash.optional() }).optional(),
})
export type StoredRow = z.infer<typeof StoredRow>

export type StoredRun = {
  owner: Address
  id: Hex
  /** A hash of what was asked for, to tell a retry from another run under the same key. */
  fingerprint: string
  source: Run['source']
  name: string | null
  /** The id that a saved sheet of that name has, or would have. */
  sheet: string | null
  rows: StoredRow[]
  previous: NonNullable<Run['previous']> | null
  /** Null if there is no `Sheet` to sign. */
  terms: Run['terms']
  signEach: Flag
  signature: Hex | null
  createdAt: number
  /** When the first of its rows was signed for. Until then it is only a preview. */
  startedAt: number | null
  cancelledAt: number | null
  /** When its end was journalled. Resuming it clears this. */
  endedAt: number | null
}

export type RunTables = {
  runs: StoredRun
  sheets: { owner: Address } & Pick<SavedSheet, 'id' | 'name' | 'payments' | 'updatedAt'>
}
