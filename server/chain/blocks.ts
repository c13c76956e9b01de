import type { Hex, PublicClient } from 'viem'
import { SECOND } from '../../shared/time.ts'
import type { Head } from './transport.ts'

export async function newest(client: PublicClient): Promise<Head> {
  const { number, hash, parentHash, baseFeePerGas, timestamp } = await client.getBlock()
  return { number: Number(number), hash, parentHash, baseFee: baseFeePerGas ?? 0n, at: Number(timestamp) * SECOND }
}

export async function timeOf(client: PublicClient, block: number): Promise<number> {
  return Number((await client.getBlock({ blockNumber: BigInt(block) })).timestamp) * SECOND
}

/** Returns a cached look-up of block hashes, to use for one round only. It throws if a replica lacks the block. */
export function hashes(client: PublicClient, head: Head): (block: number) => Promise<Hex> {
  const known = new Map([
    [head.number, Promise.resolve(head.hash)],
    [head.number - 1, Promise.resolve(head.parentHash)],
  ])
  return (block) => {
    const hash = known.get(block) ?? client.getBlock({ blockNumber: BigInt(block) }).then(({ hash }) => hash)
    known.set(block, hash)
    return hash
  }
}
