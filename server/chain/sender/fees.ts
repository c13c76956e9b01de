import { left, min } from '../../../shared/money.ts'
import type { AttemptRow } from '../../db/tables/chain.ts'
import type { Fees } from '../transport.ts'

export function cap({ maxFeePerGas, maxPriorityFeePerGas }: Fees, ceiling: bigint): Fees {
  return { maxFeePerGas: min(maxFeePerGas, ceiling), maxPriorityFeePerGas: min(maxPriorityFeePerGas, ceiling) }
}

/** Fees that replace every earlier attempt at a nonce: a quarter more, since nodes ask for a tenth, or the going rate. */
export function outbid(earlier: AttemptRow[], going: Fees, ceiling: bigint): Fees {
  const above = (key: 'feeAmount' | 'tipAmount', rate: bigint): bigint =>
    earlier.reduce((most, { [key]: old }) => most + left(old + old / 4n + 1n, most), rate)
  const maxFeePerGas = above('feeAmount', going.maxFeePerGas)
  return cap({ maxFeePerGas, maxPriorityFeePerGas: above('tipAmount', going.maxPriorityFeePerGas) }, ceiling)
}
