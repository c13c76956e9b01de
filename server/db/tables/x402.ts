import type { Address, Hex } from 'viem'

export type X402Tables = {
  /** Each x402 key. `id` is the approved purchase that it collected, or null if the key made a purchase of its own. */
  purchases: { owner: Address; actor: string; key: string; id: Hex | null }
}
