import { type Address, type Hex, isHex } from 'viem'
import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import type { Flag } from './core.ts'

/** A mined log. */
export const ChainLog = z.object({
  /** Identifies the log, and stays the same if a reorg moves its transaction. */
  key: f.hash,
  address: f.knownAddress,
  topics: z.tuple([f.hash], f.hash),
  data: z.custom<Hex>(isHex),
  txHash: f.hash,
  logIndex: z.number(),
  block: z.number(),
  blockHash: f.hash,
  /** Its block's time in milliseconds, where the node gives it. */
  at: z.number().nullable(),
  /** On a block's last transfer of dust that is kept: the sum of those after it, which are not. */
  moreDust: f.figure.optional(),
  /** On the steps of a move to version 2, which get no journal events of their own. */
  ofMove: z.boolean().optional(),
})
export type ChainLog = z.infer<typeof ChainLog>

export type CallRow = {
  id: string
  owner: Address
  to: Address
  data: Hex
  gas: number | null
  urgent: Flag
  /** Whether a connected agent caused it. */
  forAgent: Flag
  /** `signed` lasts until its nonce is spent at depth, also after it is withdrawn. */
  status: 'queued' | 'signed' | 'succeeded' | 'failed' | 'expired' | 'cancelled'
  /** Why it waits or failed, in plain words. */
  note: string | null
  lane: string | null
  nonce: number | null
  /** In wei: the most that it can cost, and once mined, what it did. */
  gasAmount: bigint
  txHash: Hex | null
  block: number | null
  createdAt: number
  signedAt: number | null
  /** When it was taken back after being signed. From then on its bytes are not sent, and its nonce is taken over. */
  withdrawnAt: number | null
  /** While it is queued and cannot go, the sender does not read it before this time. */
  retryAt: number
  expiresAt: number
}

export type AttemptRow = {
  callId: string
  /** Counts a call's attempts, from 0. */
  number: number
  hash: Hex
  lane: string
  nonce: number
  raw: string
  /** Whether it only spends the nonce of a withdrawn call. */
  empty: Flag
  /** The fee cap and the tip, in wei per unit of gas. */
  feeAmount: bigint
  tipAmount: bigint
}

export type LogRow = {
  /** Identifies the log, and stays the same if a reorg moves its transaction. */
  key: string
  owner: Address
  block: number
  blockHash: Hex
  log: ChainLog
  /** Set while a reorg has taken it out of the chain. */
  orphaned: Flag
  /** Set once what it moved is in `movements`. */
  booked: Flag
}

export type ChainTables = {
  /** What the sender delivers. */
  calls: CallRow
  /** Each signature of a call, stored before it is broadcast. */
  attempts: AttemptRow
  /** The logs that have been acted on. */
  logs: LogRow
}
