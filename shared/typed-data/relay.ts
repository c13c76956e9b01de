import { maxUint256 } from 'viem'
import { z } from 'zod'
import * as f from '../api/fields.ts'
import { types } from './deposit.ts'
import { type FormName, forms } from './forms.ts'

const solidity = {
  address: f.address,
  'address[]': z.array(f.address).min(1).max(50),
  bool: z.boolean(),
  bytes32: f.hash,
  uint256: z
    .string()
    .regex(/^\d{1,78}$/, 'Expected a whole number in a string, as in the signed message.')
    .transform(BigInt)
    .refine((value) => value <= maxUint256, 'Too large for a uint256.'),
}

const messages = { ...forms, ...types }
const names = Object.keys(messages) as (FormName | keyof typeof types)[]

const [first, ...others] = names.map((name) => {
  const fields = messages[name].map((field) => [field.name, solidity[field.type]])
  const message: z.ZodType<Record<string, unknown>> = z.strictObject(Object.fromEntries(fields))
  return z.strictObject({ name: z.literal(name), message, signature: f.signature })
})

/** `POST /v1/relay`: an EIP-712 message's primary type and fields, as they were signed. */
export const RelayRequest = z.discriminatedUnion('name', [first as NonNullable<typeof first>, ...others])
export type RelayRequest = z.output<typeof RelayRequest>

/** The most mandates, and the most tokens, in a move that the server relays. */
const MAX_MOVED = 25

/**
 * `POST /v1/relay/move`: the forms that `moveForms` builds, as they were signed. `nonce` is the first form's, and all
 * have the same `deadline`.
 */
export const MoveRequest = z.strictObject({
  nonce: solidity.uint256.refine((value) => value < 2n ** 40n, "Too large for a vault's nonce."),
  deadline: solidity.uint256,
  revocations: z.array(z.strictObject({ agent: f.address, token: f.address, signature: f.signature })).max(MAX_MOVED),
  withdrawals: z
    .array(z.strictObject({ token: f.address, amount: solidity.uint256, signature: f.signature }))
    .min(1)
    .max(MAX_MOVED),
})
export type MoveRequest = z.output<typeof MoveRequest>

export const Relay = z
  .object({
    /** The message's EIP-712 hash. A move's is the hash of its forms' hashes. */
    id: f.hash,
    name: z.enum([...names, 'Move']),
    status: z.enum(['queued', 'submitted', 'confirmed', 'failed', 'expired']),
    /** Why it waits or failed. */
    note: z.string().optional(),
    txHash: f.hash.optional(),
  })
  .meta({ id: 'Relay' })
export type Relay = z.infer<typeof Relay>
