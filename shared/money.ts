import { BursarError } from './errors.ts'

export const DECIMALS = 6
/** One USDC in atomic units. */
export const UNIT = 10n ** BigInt(DECIMALS)
export const CENT = UNIT / 100n
/** The largest amount that Bursar takes: a billion USDC, so that sums stay inside a 64-bit column. */
export const MAX = 1_000_000_000n * UNIT
const MAX_LENGTH = 60

export class InvalidAmountError extends BursarError {
  override name = 'InvalidAmountError'

  constructor(message: string) {
    super('INVALID_AMOUNT', message)
  }
}

export type ParseOptions = {
  /** Whether 0 is accepted, as it is for a limit or a reserve. */
  zero?: boolean
}

/** Reads a plain decimal string as atomic units, and never rounds: `"12.5"` is `12500000n`. */
export function parse(text: string, { zero = false }: ParseOptions = {}): bigint {
  if (/^[-−]/.test(text)) throw new InvalidAmountError('An amount cannot be negative.')
  if (!/^\d+(\.\d+)?$/.test(text))
    throw new InvalidAmountError('An amount must be a plain decimal number, such as "12.5".')
  if (text.length > MAX_LENGTH) throw new InvalidAmountError('That has too many digits to be an amount.')
  if ((text.split('.')[1]?.length ?? 0) > DECIMALS)
    throw new InvalidAmountError(`USDC has six decimals, and ${text} has more. Bursar never rounds.`)
  const amount = from(text)
  if (amount === 0n && !zero) throw new InvalidAmountError('An amount must be more than 0.')
  if (amount > MAX) throw new InvalidAmountError(`An amount can be at most ${display(MAX)} USDC.`)
  return amount
}

/** The inverse of `format`, for figures that Bursar wrote itself; they may be zero, negative or large. */
export function from(text: string): bigint {
  const [whole = '', fraction = ''] = text.split('.')
  return BigInt(whole + fraction.padEnd(DECIMALS, '0'))
}

/** Atomic units as the API's decimal string: `12500000n` is `"12.5"`. */
export function format(amount: bigint): string {
  if (amount < 0n) return `-${format(-amount)}`
  const fraction = (amount % UNIT).toString().padStart(DECIMALS, '0').replace(/0+$/, '')
  return fraction ? `${amount / UNIT}.${fraction}` : `${amount / UNIT}`
}

/** An amount for people to read, with every digit kept: `"1304.5"` is `"1,304.50"`. */
export function display(amount: bigint | string): string {
  const [whole = '', fraction] = (typeof amount === 'string' ? amount : format(amount)).split('.')
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ',')
  return fraction ? `${grouped}.${fraction.padEnd(2, '0')}` : grouped
}

/** `display`, with the currency: `"1,304.50 USDC"`. */
export function usdc(amount: bigint | string): string {
  return `${display(amount)} USDC`
}

/**
 * Rounds to the nearest cent, for the value of shares, which changes every second. An amount below a cent is not
 * rounded.
 */
export function toCents(amount: bigint): bigint {
  return amount < CENT ? amount : ((amount + CENT / 2n) / CENT) * CENT
}

/** Whether an amount is all of a value in markets, as that is shown: 100 is all of 99.999999. */
export function isAllOf(amount: bigint, value: bigint): boolean {
  return amount === toCents(value)
}

/** Rounds down to a cent, so that all of a balance that is shown can be spent. An amount below a cent is not rounded. */
export function downToCents(amount: bigint): bigint {
  return amount < CENT ? amount : amount - (amount % CENT)
}

export function sum(amounts: readonly bigint[]): bigint {
  return amounts.reduce((total, amount) => total + amount, 0n)
}

export function min(first: bigint, ...rest: bigint[]): bigint {
  return rest.reduce((least, amount) => (amount < least ? amount : least), first)
}

/** What is left of `total` after `used`, never below zero. */
export function left(total: bigint, used: bigint): bigint {
  return total > used ? total - used : 0n
}
