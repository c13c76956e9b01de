import type { PublicClient } from 'viem'
import { MINUTE, SECOND } from '../../shared/time.ts'
import type { Clock } from '../journal/journal.ts'

/** How far the server's clock may be ahead of the chain's. */
const TOLERANCE = 10 * MINUTE

/** The chain's time in milliseconds. It is the next block's, since a local chain makes no block while it is idle. */
export async function chainTime(client: PublicClient): Promise<number> {
  const { timestamp } = await client.getBlock({ blockTag: 'pending' })
  return Number(timestamp) * SECOND
}

/** Whether the server's clock can be relied on. It is `unknown` while the chain does not answer. */
export type ClockCheck = () => Promise<'right' | 'ahead' | 'unknown'>

/**
 * A clock that is ahead would end sessions and held payments early, and empty the budgets' windows. This compares it
 * with the chain's time at the start, and again only after it has jumped, as it also does when a laptop wakes.
 */
export function createClockCheck(clock: Clock, client: PublicClient): ClockCheck {
  const offset = (): number => clock.now() - performance.now()
  let verifiedOffset = Number.NEGATIVE_INFINITY
  return async () => {
    const current = offset()
    if (current - verifiedOffset < MINUTE) return 'right'
    const time = await chainTime(client).catch(() => undefined)
    if (time === undefined) return 'unknown'
    if (current + performance.now() - time > TOLERANCE) return 'ahead'
    verifiedOffset = current
    return 'right'
  }
}
