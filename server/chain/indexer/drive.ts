import { setTimeout as sleep } from 'node:timers/promises'
import { SECOND } from '../../../shared/time.ts'
import type { Head } from '../transport.ts'
import type { Indexer } from './indexer.ts'

/** After failing again and again, the indexer rests for up to this many polls. */
const MAX_REST = 16
/** How long a caller waits for the indexer. A log query that hangs must not hold up a pause or a withdrawal. */
const MAX_WAIT = 2 * SECOND

export type DrivenIndexer = {
  /** Returns how many blocks are left to read, or nothing if reading failed, is backing off or has not yet answered. */
  advance(head: Head): Promise<number | undefined>
  /** Waits for any reading that is still going on. */
  finished(): Promise<unknown>
}

/** Runs one round of the indexer at a time, backs off after failures, and lets a slow round go on by itself. */
export function driveIndexer(
  indexer: Indexer,
  { pollMs, report }: { pollMs: number; report(error: unknown): void },
): DrivenIndexer {
  /** The round whose result has not been taken yet. It gives the block that it reached. */
  let round: Promise<number | undefined> | undefined
  let failures = 0
  let restsUntil = 0

  async function read(head: Head): Promise<number | undefined> {
    try {
      const left = await indexer.advance(head)
      failures = 0
      return head.number - left
    } catch (error) {
      report(error)
      restsUntil = performance.now() + Math.min(2 ** failures++ - 1, MAX_REST) * pollMs
      return undefined
    }
  }

  return {
    async advance(head) {
      if (!round && performance.now() < restsUntil) return undefined
      round ??= read(head)
      const reached = await Promise.race([round, sleep(MAX_WAIT, 'slow' as const, { ref: false })])
      if (reached === 'slow') return undefined
      round = undefined
      return reached === undefined ? undefined : Math.max(0, head.number - reached)
    },
    finished: async () => round,
  }
}
