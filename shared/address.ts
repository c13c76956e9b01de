import { type Address, getAddress } from 'viem'
import { BursarError } from './errors.ts'

export type { Address }

export const ZERO: Address = '0x0000000000000000000000000000000000000000'

/** How many leading plus trailing hex digits two different addresses must share to look alike. */
export const LOOKALIKE_DIGITS = 7

export class InvalidAddressError extends BursarError {
  override name = 'InvalidAddressError'

  constructor(message: string) {
    super('INVALID_ADDRESS', message)
  }
}

/** Reads exactly one address into its EIP-55 form, the only form that Bursar stores and compares. */
export function parse(text: string): Address {
  if (/^0x[\da-f]{64}$/i.test(text)) throw new InvalidAddressError('That is a 64-digit hash, not an address.')
  if (!/^0x[\da-f]{40}$/i.test(text))
    throw new InvalidAddressError('Give the whole address: 0x and exactly 40 hex digits.')
  const digits = text.slice(2)
  const address = getAddress(`0x${digits.toLowerCase()}`)
  const mixed = digits !== digits.toLowerCase() && digits !== digits.toUpperCase()
  if (mixed && digits !== address.slice(2))
    throw new InvalidAddressError('That address fails its checksum, so it probably has a typo. Copy it again.')
  return address
}

/** Whether two different addresses start and end so alike that someone could mistake one for the other. */
export function looksLike(a: Address, b: Address): boolean {
  const [x, y] = [a.slice(2).toLowerCase(), b.slice(2).toLowerCase()]
  if (x === y) return false
  const same = [...x].map((digit, index) => digit === y[index])
  return same.indexOf(false) + (same.length - 1 - same.lastIndexOf(false)) >= LOOKALIKE_DIGITS
}

/** `0xF3F8…9a21`, for lists. Wherever money is confirmed, the whole address shows instead. */
export function shorten(address: string): string {
  return `${address.slice(0, 6)}…${address.slice(-4)}`
}
