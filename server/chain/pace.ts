import type { PublicClient } from 'viem'
import { SECOND } from '../../shared/time.ts'
import type { Head } from './transport.ts'

/** How long blocks must have followed a transaction's before its outcome is taken as settled. */
const SETTLED_AFTER = 24 * SECOND
/** Timestamps are in whole seconds, so the time between blocks is taken over at least this many. */
const SAMPLE = 100
/** The time between blocks is rounded to steps of the shortest. No chain counts as slower than the longest. */
const [SHORTEST, LONGEST] = [100, 2 * SECOND]

/** Turns times into blocks, at whatever pace the chain has. */
export type Pace = {
  /** False for a chain that makes a block only for a transaction, as a depth of 0 declares. */
  steady: boolean
  /** The milliseconds between blocks. */
  blockMs(): number
  /** How many blocks the chain makes in so many milliseconds. */
  blocksIn(ms: number): number
  /** How many blocks must follow a transaction's before its outcome is taken as settled. */
  depth(): number
  /** Learns from a new head. Only the first costs a request. */
  measure(head: Head): Promise<void>
}

/** Until it has measured, it assumes the fastest chain, so that no span of time comes out too short. */
export function createPace(client: PublicClient, depth: number | undefined, { isLocal = false } = {}): Pace {
  const steady = depth !== 0
  // A public chain has a pace, whatever depth its operator has chosen.
  const measured = steady || !isLocal
  let blockMs = measured ? SHORTEST : LONGEST
  let earlier: Pick<Head, 'number' | 'at'> | undefined
  const blocksIn = (ms: number): number => Math.ceil(ms / blockMs)
  return {
    steady,
    blockMs: () => blockMs,
    blocksIn,
    depth: () => depth ?? blocksIn(SETTLED_AFTER),
    async measure(head) {
      if (!measured) return
      const first = !earlier
      if (!earlier) {
        const number = Math.max(0, head.number - SAMPLE)
        const { timestamp } = await client.getBlock({ blockNumber: BigInt(number) })
        earlier = { number, at: Number(timestamp) * SECOND }
      }
      const blocks = head.number - earlier.number
      if (blocks < (first ? 1 : SAMPLE)) return
      const steps = Math.round((head.at - earlier.at) / blocks / SHORTEST)
      blockMs = Math.min(Math.max(steps, 1) * SHORTEST, LONGEST)
      earlier = head
    },
  }
}
