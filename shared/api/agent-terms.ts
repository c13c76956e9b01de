import { z } from 'zod'
import * as f from './fields.ts'

/** A connected agent's name and limits, as the owner signs them. */
export const AgentTerms = z.strictObject({
  name: f.line(60),
  perPayment: f.amount,
  perDay: f.amount,
  /** When set, any other payee is held. */
  payees: z.array(f.address).max(50).optional(),
  expiresAt: f.time,
})
