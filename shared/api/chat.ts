import { z } from 'zod'
import { Proposal } from './changes.ts'
import * as f from './fields.ts'
import { Payment } from './payments.ts'

export const MAX_MESSAGE = 2000
const MAX_PENDING = 32_000

/** Names the dialogue, which the server keeps. A client may leave it out, or send it back unread. */
const Pending = z.record(z.string(), z.unknown())

/** `POST /v1/chat`. Without `pending`, it goes on from the session's last reply; null follows nothing up. */
export const ChatRequest = z.strictObject({
  text: f.text(Number.MAX_SAFE_INTEGER).meta({ maxLength: MAX_MESSAGE }),
  pending: Pending.refine((sent) => JSON.stringify(sent).length <= MAX_PENDING, `At most ${MAX_PENDING} characters.`)
    .nullable()
    .optional(),
})
export type ChatRequest = z.infer<typeof ChatRequest>

const Drafted = Payment.pick({ to: true, amount: true, memo: true, name: true, lastPaidAt: true })

/**
 * A guess that waits for one tap: `POST /v1/drafts/:id/confirm`, which answers as the chat does. A draft with `to`
 * and `amount` is a payment, which `POST /v1/payments` also confirms, with the draft's id as its key.
 */
export const Draft = z
  .object({
    id: z.string(),
    summary: z.string(),
    caution: z.string().optional(),
    ...Drafted.partial().shape,
    /** For an order of several payments: each of them. */
    payments: z.array(Drafted).optional(),
    expiresAt: f.time,
  })
  .meta({ id: 'Draft' })
export type Draft = z.infer<typeof Draft>

export const ChatReply = z.object({
  reply: z.string(),
  payments: z.array(Payment),
  proposals: z.array(Proposal),
  drafts: z.array(Draft),
  pending: Pending.nullable(),
  /** Steps that only the extension can take: `unfreeze` with the wallet, or `open:<screen>[/<tab>]`. */
  prompts: z.array(z.string()),
  /** Words for buttons. A tap sends them as the next message. */
  suggestions: z.array(z.string()).optional(),
  /** Of the drafts that the conversation was on, those that are now confirmed, dropped or replaced. */
  closedDrafts: z.array(z.string()).optional(),
  /** What to fill in on the screen that a prompt opens. */
  form: z.object({ screen: z.string(), values: z.record(z.string(), z.string()) }).optional(),
})
export type ChatReply = z.infer<typeof ChatReply>
