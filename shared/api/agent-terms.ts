import { z } from 'zod'
import * as f from './fields.ts'

/** A connected agent's name and limits, as the owner signs them. */
export const AgentTerms = z.strictObject({
  name: f.line(60),
  perPayment: f.amount,
  perDay: f.amount,
  /** A budget for any 30 days, on top of the one for a day. */
  perMonth: f.amount.optional(),
  /** When set, any other payee is held. */
  payees: z.array(f.address).max(50).optional(),
  /** The most for one x402 purchase from a seller that would otherwise be held as new or unlisted. */
  anySeller: f.amount.optional(),
  expiresAt: f.time,
})
