import type { Address, PublicClient } from 'viem'
import { entryPoint08Abi, entryPoint08Address } from 'viem/account-abstraction'

/**
 * ERC-7562 lets an account with no stake have four operations waiting. The sender's nonces take turns among four
 * of the EntryPoint's sequences, so that each waiting operation is next in its own and no bundler has to queue it.
 */
export const STRIPES = 4

const SEQUENCE_BITS = 64n

/** The EntryPoint's nonce for one of the sender's. */
export function toEntryPoint(nonce: number): bigint {
  return (BigInt(nonce % STRIPES) << SEQUENCE_BITS) | BigInt(Math.floor(nonce / STRIPES))
}

/** A nonce for estimates. Nothing is ever sent in its sequence, so it is always the next one. */
export const SPARE = BigInt(STRIPES) << SEQUENCE_BITS

/** The first of the sender's nonces in one sequence that was unspent at the end of a block. */
export async function nextIn(client: PublicClient, agent: Address, stripe: number, block: number): Promise<number> {
  const nonce = await client.readContract({
    address: entryPoint08Address,
    abi: entryPoint08Abi,
    functionName: 'getNonce',
    args: [agent, BigInt(stripe)],
    blockNumber: BigInt(block),
  })
  return Number(BigInt.asUintN(Number(SEQUENCE_BITS), nonce)) * STRIPES + stripe
}

/** The first of the sender's nonces, in any sequence, that was unspent at the end of a block. */
export async function firstUnspent(client: PublicClient, agent: Address, block: number): Promise<number> {
  const next = Array.from({ length: STRIPES }, (_, stripe) => nextIn(client, agent, stripe, block))
  return Math.min(...(await Promise.all(next)))
}
