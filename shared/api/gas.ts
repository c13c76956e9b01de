import { z } from 'zod'
import * as f from './fields.ts'

/** An amount of ETH, as a decimal string. */
const ether = z.string().regex(/^\d+(\.\d{1,18})?$/)

/** `GET /v1/gas` */
export const Gas = z
  .object({
    /** Who pays: the agent's own ETH, the deposit of Bursar's paymaster, or a third party's paymaster. */
    payer: z.enum(['agent', 'paymaster', 'sponsor', 'nobody']),
    /**
     * The ETH that all owners on this server share, and the address that tops it up. Null unless these funds are the
     * server's own.
     */
    funds: z.object({ address: f.knownAddress, left: ether, payments: z.number() }).nullable(),
    /** How much this owner may spend on gas in any 24 hours. */
    budget: z.object({ amount: ether, left: ether, payments: z.number() }),
    /** About what one payment costs at present fees. */
    perPayment: ether,
  })
  .meta({ id: 'Gas' })
export type Gas = z.infer<typeof Gas>
