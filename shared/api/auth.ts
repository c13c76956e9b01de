import { z } from 'zod'
import * as f from './fields.ts'

/** `POST /v1/auth/nonce` */
export const Nonce = z.object({ nonce: z.string() })
export type Nonce = z.infer<typeof Nonce>

/** `POST /v1/auth/verify`: an EIP-4361 message whose domain is the server's host, port included. */
export const SignIn = z.strictObject({ message: f.text(2000), signature: f.signature })
export type SignIn = z.infer<typeof SignIn>

export const Session = z.object({ token: z.string(), owner: f.knownAddress, expiresAt: f.time })
export type Session = z.infer<typeof Session>

/** `POST /v1/auth/logout` ends this session, or with `everywhere` all of the owner's. */
export const SignOut = z.strictObject({
  everywhere: z.boolean().optional(),
  /** With `everywhere`: the ids of the webhooks that the owner confirms as their own. The others are suspended. */
  keepWebhooks: z.array(f.text(16)).max(20).optional(),
})
export type SignOut = z.infer<typeof SignOut>
