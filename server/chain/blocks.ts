import type { Hex, PublicClient } from 'viem'
import type { Head } from './transport.ts'

export async function newest(client: PublicClient): Promise<Head> {
  const { number, hash, parentHash, baseFeePerGas } = await client.getBlock()
  return { number: Number(number), hash, parentHash, baseFee: baseFeePerGas ?? 0n }
}

/** Looks up each block's hash once, so it serves one round only. A replica that lacks the block makes it throw. */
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
