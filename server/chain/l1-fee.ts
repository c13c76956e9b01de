import { encodeFunctionData, type PublicClient, parseAbi } from 'viem'

/** Base's gas price oracle. */
export const ORACLE = '0x420000000000000000000000000000000000000F'

const abi = parseAbi(['function getL1FeeUpperBound(uint256 size) view returns (uint256)'])

/** The size that is priced, in bytes. The fee for each byte only falls from here, so scaling it up gives a bound. */
const SAMPLE = 200

export type L1Fee = {
  /** Reads today's price. */
  refresh(): Promise<void>
  /** The most that a transaction of so many bytes costs at that price, in wei. It makes no request. */
  of(bytes: number): bigint
}

/** What Base charges, besides gas, for posting a transaction to Ethereum. A node refuses a sender who cannot pay both. */
export function createL1Fee(client: PublicClient): L1Fee {
  let price = 0n
  return {
    async refresh() {
      const { data } = await client.call({ to: ORACLE, data: encodeFunctionData({ abi, args: [BigInt(SAMPLE)] }) })
      // A local chain has no oracle, and no such fee.
      price = BigInt(data ?? 0)
    },
    of: (bytes) => (price * BigInt(Math.max(bytes, SAMPLE))) / BigInt(SAMPLE),
  }
}
