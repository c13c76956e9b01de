import { z } from 'zod'
import * as f from './fields.ts'

export const Verdict = z.enum(['approve', 'hold', 'deny'])
export type Verdict = z.infer<typeof Verdict>

export const Reason = z.object({
  code: z.string(),
  message: z.string(),
  /** For `LOOKALIKE` and `NAME_CHANGED`: the address that the owner knows. */
  address: f.knownAddress.optional(),
  /** For `INSUFFICIENT_FUNDS`, where markets hold enough: the amount to ask `POST /v1/redemptions` for. */
  shortfall: f.figure.optional(),
  /** Set if the reason comes from a connected agent's own terms, which none of the owner's other rules can override. */
  of: z.literal('agent').optional(),
})
export type Reason = z.infer<typeof Reason>

/** A memory that a verdict relied on, as it was worded at the time. */
export const Used = z.object({ kind: z.string(), subject: z.string(), text: z.string() })
export type Used = z.infer<typeof Used>

export const Decision = z
  .object({ verdict: Verdict, reasons: z.array(Reason), used: z.array(Used) })
  .meta({ id: 'Decision' })
export type Decision = z.infer<typeof Decision>

export const Status = z.enum([
  'held',
  'queued',
  'submitted',
  'confirmed',
  'failed',
  'rejected',
  'denied',
  'expired',
  'cancelled',
])
export type Status = z.infer<typeof Status>

export const ActionKind = z.enum(['payment', 'x402', 'allocation', 'redemption'])
export type ActionKind = z.infer<typeof ActionKind>

/** How a held action stands by the rules and the vault as they are now. It stays held even if no reason is left. */
const Standing = z.object({
  ...Decision.omit({ verdict: true }).shape,
  /** What the owner's signature would not get past, such as a freeze. These are not repeated in `reasons`. */
  obstacles: z.array(Reason),
})
export type Standing = z.infer<typeof Standing>

/** A payment, or any other action that the policy judges. The vault pays each `id` at most once. */
export const Payment = z
  .object({
    id: f.hash,
    kind: ActionKind,
    to: f.knownAddress,
    amount: f.figure,
    memo: z.string().optional(),
    /** The name of the goal that it is paid from. */
    goal: z.string().optional(),
    /** The run that it is a row of. Only the owner is told. */
    run: f.hash.optional(),
    ...Decision.shape,
    status: Status,
    /** Set while it is `submitted` and stopped: it is no longer sent, but a node that has it may still mine it. */
    stopping: z.boolean().optional(),
    /** Set if it has ended unpaid, but a node may hold a transaction for it that the server cannot replace. */
    mayStillBePaid: z.boolean().optional(),
    /** Why it waits, failed or was cancelled, in plain words. */
    note: z.string().optional(),
    txHash: f.hash.optional(),
    /** `owner`, `schedule`, `agent:<id>`, or `chain` for one that is known only from the vault's logs. */
    actor: z.string(),
    /** The connected agent's name. */
    actorName: z.string().optional(),
    /** The payee's name, and when that address was last paid. */
    name: z.string().optional(),
    lastPaidAt: f.time.optional(),
    /** Whether the owner's signature, not the rules, let it through. */
    approved: z.boolean(),
    createdAt: f.time,
    updatedAt: f.time,
    /** When a held payment expires. */
    expiresAt: f.time.optional(),
    /** For a held payment, and only for the owner. `reasons` stay those for which it was held. */
    standing: Standing.optional(),
    /** For a held payment: the approval to sign. */
    typedData: f.typedData.optional(),
  })
  .meta({ id: 'Payment' })
export type Payment = z.infer<typeof Payment>

/** `POST /v1/payments` and `/v1/payments/preview`. `to` is an address as people paste it, or an ENS name. */
export const PaymentRequest = z.strictObject({ to: f.text(500), amount: f.amount, memo: f.text(280).optional() })
export type PaymentRequest = z.infer<typeof PaymentRequest>

/** `POST /v1/payments/preview`, with what a confirmation card shows of the payee. */
export const Preview = z.object({
  ...Decision.shape,
  ...Payment.pick({ to: true, name: true, lastPaidAt: true, note: true }).shape,
})
export type Preview = z.infer<typeof Preview>

/** `POST /v1/payments/:id/approve`. `due` is the signed due time in seconds, if it is not `typedData`'s. */
export const ApproveRequest = z.strictObject({ signature: f.signature, due: z.number().int().min(0).optional() })
export type ApproveRequest = z.infer<typeof ApproveRequest>

/** The most payments in one order. */
export const MAX_PAYMENTS = 20

/** How long the approval of a held payment stays valid, in seconds. */
export const APPROVAL_SECONDS = 3600

/** `GET /v1/payments` */
export const PaymentQuery = z.strictObject({
  ...f.pageQuery,
  status: Status.optional(),
  kind: ActionKind.optional(),
  to: f.address.optional(),
  actor: f.text(80).optional(),
  since: z.coerce.number().pipe(f.time).optional(),
  until: z.coerce.number().pipe(f.time).optional(),
  /** Words in the memo, the payee's name or the address, or an amount. */
  search: f.text(100).optional(),
  /** False leaves out `standing`, for which each held payment is judged again. */
  standing: z.stringbool().optional(),
})
export type PaymentQuery = z.infer<typeof PaymentQuery>
