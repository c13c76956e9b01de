import * as Money from './money.ts'

/** Equal parts in whole cents. The first parts take the cents that are left over, and the very first any part of a cent. */
function divide(total: bigint, count: number): bigint[] {
  const cents = total / Money.CENT
  const [each, over] = [cents / BigInt(count), Number(cents % BigInt(count))]
  const rest = total % Money.CENT
  return Array.from(
    { length: count },
    (_, index) => (each + (index < over ? 1n : 0n)) * Money.CENT + (index ? 0n : rest),
  )
}

export type Shares = { own: bigint; others: bigint[] }

/**
 * Splits a bill between the owner and so many others. The shares always add up to the total.
 * @example split(Money.from('100'), { others: 2 }) // 33.34 for the owner, and 33.33 for each of the others
 */
export function split(total: bigint, { others, own }: { others: number; own?: bigint | undefined }): Shares {
  if (own !== undefined && own > total)
    throw new Money.InvalidAmountError(`Your share of ${Money.usdc(own)} is more than the whole ${Money.usdc(total)}.`)
  if (own !== undefined) return { own, others: divide(total - own, others) }
  const [first = 0n, ...rest] = divide(total, others + 1)
  return { own: first, others: rest }
}
