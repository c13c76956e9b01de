import { z } from 'zod'
import { Blindness } from './chain.ts'
import * as f from './fields.ts'

/** `GET /v1/config` */
export const Config = z.object({
  /** The server's release, as in package.json. Version 0.1.0 did not give it. */
  version: z.string().optional(),
  chainId: z.number(),
  /** A public RPC URL. The server's own URL may contain an API key, and is never given out. */
  rpcUrl: z.string(),
  token: f.knownAddress,
  /** The factory that the server began with, of either version. */
  factory: f.knownAddress,
  /** The version 2 factory, if there is one. On a server that began with version 2, it equals `factory`. */
  factory2: f.knownAddress.optional(),
  /** Null on a server with no agent key, which gives verdicts but sends nothing. */
  agent: f.knownAddress.nullable(),
  /** Whether `POST /v1/demo/faucet` exists. */
  faucet: z.boolean(),
})
export type Config = z.infer<typeof Config>

/** `GET /health` */
export const Health = z.object({
  ok: z.boolean(),
  store: z.enum(['sqlite', 'postgres']),
  /** Whether the database takes writes. On a full disk it does not. */
  database: z.boolean(),
  /** Whether a node answers, and the server has read its newest blocks. */
  chain: z.boolean(),
  /** Present while the server does not know what is happening on the chain. */
  blind: Blindness.optional(),
  /** False while the server's clock is more than ten minutes ahead of the chain's. */
  clock: z.boolean(),
  model: z.string().nullable(),
  sender: z.enum(['direct', 'sponsored', 'none']),
})
export type Health = z.infer<typeof Health>
