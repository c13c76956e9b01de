import type { Hex } from 'viem'
import { z } from 'zod'
import * as Address from '../address.ts'
import { BursarError } from '../errors.ts'
import * as Money from '../money.ts'

/** A string field that `read` validates and normalises. A `BursarError` from `read` keeps its code and message. */
export function readWith<T>(read: (text: string) => T): z.ZodPipe<z.ZodString, z.ZodTransform<T, string>> {
  return z.string().transform((text, context) => {
    try {
      return read(text)
    } catch (error) {
      if (!(error instanceof BursarError)) throw error
      context.addIssue({ code: 'custom', message: error.message, params: { code: error.code } })
      return z.NEVER
    }
  })
}

/** An amount in a request: a plain decimal string above zero, normalised ("12.50" becomes "12.5"). */
export const amount = readWith((text) => Money.format(Money.parse(text)))
export const amountOrZero = readWith((text) => Money.format(Money.parse(text, { zero: true })))
/** An amount in a reply. */
export const figure = z.string().regex(/^-?\d+(\.\d{1,6})?$/)
/** An amount that is a decimal string in JSON, and atomic units once decoded. */
export const money = z.codec(figure, z.bigint(), { decode: Money.from, encode: Money.format })

/** An address in a request, normalised to its EIP-55 form. */
export const address = readWith(Address.parse)
/** An address in a reply. */
export const knownAddress = z.string().regex(/^0x[\da-fA-F]{40}$/) as z.ZodType<Address.Address, Address.Address>
export const hash = z.string().regex(/^0x[\da-f]{64}$/, 'Expected 0x and 64 hex digits.') as z.ZodType<Hex, Hex>
export const signature = z
  .string()
  .max(20_000)
  .regex(/^0x([\da-fA-F]{2})+$/, 'A signature is 0x and pairs of hex digits.') as z.ZodType<Hex, Hex>

export const idempotencyKey = z.string().regex(/^[ -~]{1,200}$/, 'An idempotency key is 1 to 200 ASCII characters.')

/** Milliseconds since 1970. */
export const time = z.number().int().min(0).max(253_402_300_799_999)

/** Text of at most `max` characters that any database can store. */
export function text(max: number): z.ZodString {
  return z
    .string()
    .max(max, `At most ${max} characters.`)
    .refine((value) => !/[\0\p{Surrogate}]/u.test(value), 'Text cannot hold a NUL or half of a character.')
}

/** One line of text that is safe to show in a wallet: no line breaks, and no characters that change text direction. */
export function line(max: number): z.ZodString {
  return text(max)
    .trim()
    .min(1, 'This cannot be empty.')
    .regex(/^[^\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]*$/u, 'This must be one line, with no control characters.')
}

/** An EIP-712 message in its JSON form, ready for `eth_signTypedData_v4` or viem's `signTypedData`. */
export const typedData = z.object({
  domain: z.record(z.string(), z.unknown()),
  types: z.record(z.string(), z.array(z.object({ name: z.string(), type: z.string() })).readonly()),
  primaryType: z.string(),
  message: z.record(z.string(), z.unknown()),
})
export type TypedData = z.infer<typeof typedData>

/** The query of a paged list, which is newest first. `cursor` is the `next` of the previous page. */
export const pageQuery = {
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'Use the `next` of the page before.')
    .optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(50),
}

export type Page<T> = { items: T[]; next: string | null }

export function page<T extends z.ZodType>(item: T): z.ZodType<Page<z.output<T>>> {
  return z.object({ items: z.array(item), next: z.string().nullable() })
}

/** The reply for a list that is short enough to need no paging. */
export function items<T extends z.ZodType>(item: T): z.ZodType<{ items: z.output<T>[] }> {
  return z.object({ items: z.array(item) })
}

/** `plain` is the cause in words for a person, where `message` is written for a programmer. */
export const ErrorBody = z
  .object({ error: z.object({ code: z.string(), message: z.string(), plain: z.string().optional() }) })
  .meta({ id: 'Error' })
export type ErrorBody = z.infer<typeof ErrorBody>
