import { z } from 'zod'
import * as f from './fields.ts'

/** All that is known of one address. `GET /v1/payees` lists them as `{items}`: by name, then the latest paid. */
export const KnownPayee = z
  .object({
    address: f.knownAddress,
    /** Its names among the contacts, and the ENS names that are pinned to it. */
    names: z.array(z.string()),
    ens: z.array(z.string()),
    trusted: z.boolean(),
    blocked: z.boolean(),
    /** Its own limit per payment. */
    limit: f.figure.optional(),
    /** Set if that limit does not apply until it is signed again, because the general limit was once removed. */
    limitLapsed: z.literal(true).optional(),
    lastPaidAt: f.time.optional(),
  })
  .meta({ id: 'Payee' })
export type KnownPayee = z.infer<typeof KnownPayee>

/** `GET /v1/spending`. The last of the `days` is today, in the owner's time zone. */
export const SpendingQuery = z.strictObject({ days: z.coerce.number().int().min(1).max(90).default(30) })

/** Confirmed payments and x402 purchases, counted when they confirmed. */
export const Spending = z
  .object({
    total: f.figure,
    count: z.number(),
    /** Every day, oldest first. */
    days: z.array(z.object({ date: z.iso.date(), amount: f.figure })),
    /** The five payees who were paid most, and the total paid to all the others. */
    payees: z.array(z.object({ address: f.knownAddress, name: z.string().optional(), amount: f.figure })),
    others: f.figure,
  })
  .meta({ id: 'Spending' })
export type Spending = z.infer<typeof Spending>
