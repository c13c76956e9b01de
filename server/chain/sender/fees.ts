import { left, min } from '../../../shared/money.ts'
import type { Fees } from '../transport.ts'

export function cap({ maxFeePerGas, maxPriorityFeePerGas }: Fees, ceiling: bigint): Fees {
  return { maxFeePerGas: min(maxFeePerGas, ceiling), maxPriorityFeePerGas: min(maxPriorityFeePerGas, ceiling) }
}

/** A replacement's fees: a quarter more, since nodes ask for a tenth, and no less than the going rate. */
export function raise(old: Fees, going: Fees, ceiling: bigint): Fees {
  const next = (key: keyof Fees): bigint => going[key] + left(old[key] + old[key] / 4n + 1n, going[key])
  return cap({ maxFeePerGas: next('maxFeePerGas'), maxPriorityFeePerGas: next('maxPriorityFeePerGas') }, ceiling)
}
