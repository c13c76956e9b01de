import type { Address, Hex } from 'viem'
import type { StoredKind } from '../../../shared/api/statement.ts'

/** A change of the USDC in an owner's vault. */
export type MovementRow = {
  owner: Address
  /** The key of its log, if it has one. */
  key: string
  kind: StoredKind
  /** Its block's time. */
  at: number
  block: number
  logIndex: number
  /** Negative when money left. */
  amount: bigint
  party: Address | null
  txHash: Hex | null
  /** The id that its ledger entry has, if there is one. */
  entry: string | null
  /** These three are those of the action that caused it. */
  memo: string | null
  actor: string | null
  actorName: string | null
}

export type MovementTables = {
  movements: MovementRow
  /** The sum of each UTC day's movements, so that no balance takes longer as they grow. Days count from 1970. */
  movementTotals: { owner: Address; day: number; amount: bigint }
}
