import type { Address, Hex } from 'viem'
import { z } from 'zod'
import type { Change, Proposal, Source } from '../../../shared/api/changes.ts'
import * as f from '../../../shared/api/fields.ts'
import type { ActionKind, Reason, Status, Used, Verdict } from '../../../shared/api/payments.ts'
import type { Snapshot } from '../../../shared/api/vault.ts'

export type Flag = 0 | 1

/** The owner's signature over an approval, with those of its fields that the action does not hold itself. */
export const SignedApproval = z.object({
  id: f.hash,
  dueTimes: z.array(z.number()),
  validFor: z.number(),
  series: z.boolean(),
  epoch: z.number(),
  /** Which of the due times this action is. */
  index: z.number(),
  signature: f.signature,
})
export type SignedApproval = z.infer<typeof SignedApproval>

/** The owner's signature over a sheet that has the action as a row. The run holds the message and the signature. */
export const SheetApproval = z.object({ run: f.hash, epoch: z.number(), expiresAt: z.number() })
export type SheetApproval = z.infer<typeof SheetApproval>

export const OwnerApproval = z.union([SignedApproval, SheetApproval])
export type OwnerApproval = z.infer<typeof OwnerApproval>

/** An empty object stands for an approval that the vault checked and that this database never saw. */
export const StoredApproval = z.union([SignedApproval, SheetApproval, z.strictObject({})])

/** What an action's kind needs beyond its payee and amount. */
export const ActionDetail = z.object({
  /** For a payment: the ENS name that it was ordered by. */
  name: z.string().optional(),
  /** For a payment: the goal that it is paid from. No verdict reads it. */
  goal: z.object({ subject: z.string(), name: z.string() }).optional(),
  /** For a payment: the run that ordered it. */
  run: f.hash.optional(),
  /** For an x402 purchase: for how many seconds the seller wants it to be valid. */
  seconds: z.number().optional(),
  /** For an x402 purchase: when the vault's record of it ends, in seconds. Set while that record is in the chain. */
  validBefore: z.number().optional(),
  /** For an x402 purchase: the vault that recorded it. One of release 1 has none, and is in the version 1 vault. */
  vault: f.knownAddress.optional(),
  /** For an x402 purchase: whether an agent has been given its header. */
  taken: z.boolean().optional(),
  /** For a redemption: whether it takes the whole position. */
  everything: z.boolean().optional(),
  /** For a redemption: the request that it came from, by which a retry is recognised. */
  asked: z.string().optional(),
})
export type ActionDetail = z.infer<typeof ActionDetail>

/** How a stopped action ends if it is not mined, and why. One that should be `held` is then judged again. */
export const Withdrawal = z.object({ as: z.enum(['cancelled', 'expired', 'held']), note: z.string() })
export type Withdrawal = z.infer<typeof Withdrawal>

/** Times are milliseconds since 1970, and addresses are in their EIP-55 form. */
export type CoreTables = {
  /** Facts about the whole server, such as the deployment that this database belongs to. */
  meta: { key: string; value: string }
  /** The row that an owner's transactions lock. `seq` and `head` are the journal's last position and hash. */
  /** `vault` is the owner's as far as the logs have been read, so during a move `snapshot` can be ahead of it. */
  owners: { address: Address; seq: number; head: string; vault: Address | null; snapshot: Snapshot | null }
  journal: {
    owner: Address
    seq: number
    at: number
    type: string
    subject: string
    summary: string
    data: Record<string, unknown>
    hash: string
  }
  /** How far each follower has read each journal. */
  cursors: { owner: Address; follower: string; seq: number }
  nonces: { nonce: string; expiresAt: number }
  /** Bearer tokens, by their SHA-256: the owner's sessions and connected agents' tokens. */
  sessions: { hash: string; owner: Address; actor: string; expiresAt: number }
  /** A forgotten subject keeps its row, with a null value, so that its version never goes back. */
  memories: MemoryRow
  /** The values that `memories` held before. */
  earlierMemories: MemoryRow
  proposals: {
    id: Hex
    owner: Address
    changes: Proposal['changes']
    evidence: string[]
    source: Source
    /** For a learned suggestion: a key that keeps it from being suggested twice. */
    topic: string | null
    needsSignature: Flag
    status: 'open' | 'accepted' | 'dismissed' | 'expired'
    createdAt: number
    expiresAt: number
  }
  actions: ActionRow
  /** Addresses that the owner has named, trusted or paid. `head` and `tail` are four hex digits, for lookalikes. */
  payees: { owner: Address; address: Address; head: string; tail: string; lastPaidAt: number | null }
  /** Running totals of everything up to and including `at`, so that any sliding window is two look-ups. */
  spending: { owner: Address; scope: string; at: number; amount: bigint; count: number }
}

export type MemoryRow = {
  owner: Address
  kind: string
  subject: string
  value: Change['value']
  text: string
  address: Address | null
  version: number
  signed: Flag
  source: Source
  updatedAt: number
}

export type ActionRow = {
  id: Hex
  owner: Address
  /** The journal position at which it was decided, by which lists are ordered. */
  seq: number
  kind: ActionKind
  actor: string
  actorName: string | null
  key: string
  position: number
  /** A hash of the whole order, to tell a retry from another order under the same key. */
  fingerprint: string
  to: Address
  amount: bigint
  memo: string | null
  detail: ActionDetail | null
  verdict: Verdict
  reasons: Reason[]
  used: Used[]
  status: Status
  note: string | null
  /** The owner's signed approval. */
  approval: z.infer<typeof StoredApproval> | null
  /** When it entered the budgets; null while it is outside them. */
  countedAt: number | null
  /** The block of the first vault snapshot whose balance includes it. Until then it is null and counts as in flight. */
  seenBlock: number | null
  callId: string | null
  /** Set when it was stopped after it had been signed. */
  withdrawal: Withdrawal | null
  txHash: Hex | null
  block: number | null
  createdAt: number
  updatedAt: number
  expiresAt: number | null
}
