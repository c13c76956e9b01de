import { z } from 'zod'
import { AgentTerms } from './agent-terms.ts'
import * as f from './fields.ts'
import { Payment } from './payments.ts'

/** `POST /v1/agents`, which answers with the Proposal to connect it. Without `expiresAt`, it lasts 90 days. */
export const AgentRequest = AgentTerms.partial({ expiresAt: true })
export type AgentRequest = z.infer<typeof AgentRequest>

const Allowance = z.object({
  name: z.string(),
  perPayment: f.figure,
  perDay: f.figure,
  perMonth: f.figure.optional(),
  payees: z.array(f.knownAddress).optional(),
  /** The most for one x402 purchase from a seller that is new, or not on its list. */
  anySeller: f.figure.optional(),
  expiresAt: f.time,
  /** What the agent spent in the last 24 hours, leaving out payments that the owner signed for. */
  spent: f.figure,
  /** The same for the last 30 days, if it has `perMonth`. */
  spentInMonth: f.figure.optional(),
  /** While it is paused, its payments are denied. */
  paused: z.boolean().optional(),
})

/** A connected agent. It is `disconnected` when a restore has ended its tokens. */
export const Agent = z
  .object({ id: z.string(), ...Allowance.shape, status: z.enum(['active', 'expired', 'revoked', 'disconnected']) })
  .meta({ id: 'Agent' })
export type Agent = z.infer<typeof Agent>

/** `GET /v1/agents` */
export const Agents = z.object({
  items: z.array(Agent),
  /**
   * Payments whose orders were lost, usually in a restore. An agent's order for the same payee and amount is held.
   * A `noRetries` change with this `before` ends that.
   */
  lostOrders: z.object({ count: z.number(), before: f.time }).optional(),
})
export type Agents = z.infer<typeof Agents>

/**
 * `GET /v1/budget`: what the calling agent may spend. `left` is the least that is left of its own budgets, and
 * `maySpend` also heeds the owner's rules and the vault.
 */
export const Budget = z.object({ ...Allowance.shape, left: f.figure, maySpend: f.figure, frozen: z.boolean() })
export type Budget = z.infer<typeof Budget>

/** `POST /v1/x402`: the `PAYMENT-REQUIRED` header of a 402 response, either unchanged or decoded to JSON. */
export const PurchaseRequest = z.strictObject({
  // Not a record: its JSON Schema has `propertyNames`, and Gemini refuses a tool with that.
  paymentRequired: z.union([z.string().max(64_000), z.looseObject({})]),
})
export type PurchaseRequest = z.infer<typeof PurchaseRequest>

/** `headers` go on the repeated request to the seller. They are null until the vault has recorded the transfer. */
export const Purchase = z.object({ ...Payment.shape, headers: z.record(z.string(), z.string()).nullable() })
export type Purchase = z.infer<typeof Purchase>
