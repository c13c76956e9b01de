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

export const Relay = z
  .object({
    /** The message's EIP-712 hash. */
    id: f.hash,
    name: z.enum(names),
    status: z.enum(['queued', 'submitted', 'confirmed', 'failed', 'expired']),
    /** Why it waits or failed. */
    note: z.string().optional(),
    txHash: f.hash.optional(),
  })
  .meta({ id: 'Relay' })
export type Relay = z.infer<typeof Relay>
