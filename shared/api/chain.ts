import { z } from 'zod'
import * as f from './fields.ts'

/** Why the server does not know what is happening on the chain. */
export const Blindness = z
  .object({
    /** No node answers, the best has no new blocks or only old ones, logs cannot be read, or it is catching up. */
    cause: z.enum(['unreachable', 'stale', 'lagging', 'logs', 'behind']),
    since: f.time,
    /** With the cause `behind`, how many blocks are still to be read. */
    blocksLeft: z.number().optional(),
    summary: z.string(),
  })
  .meta({ id: 'Blindness' })
export type Blindness = z.infer<typeof Blindness>

/** `GET /v1/chain` */
export const ChainStatus = z.object({ blind: Blindness.nullable() })
