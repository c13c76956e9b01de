import { MINUTE, SECOND } from '../../shared/time.ts'
import { newest } from './blocks.ts'
import type { Chain } from './chain.ts'
import type { Head } from './transport.ts'

/** A node that gains blocks is still lagging if its newest is this old. It is generous, since our clock may be ahead. */
const TOO_OLD = 10 * MINUTE
/** A newest block of this age is a reason to ask the other nodes. */
const OLD = 10 * SECOND

export type SeenHead = { head: Head; fault?: 'stale' | 'lagging' }

/** Returns a reader of the newest block, which leaves a stale node for a better one, and says if there is none. */
export function followHeads(chain: Chain): () => Promise<SeenHead> {
  const quietMs = chain.blindMs / 3
  let highest = -1
  let roseAt = performance.now()
  let comparedAt = Number.NEGATIVE_INFINITY

  async function read(): Promise<{ head: Head; stuck: boolean; age: number }> {
    const head = await newest(chain.client)
    if (head.number > highest) [highest, roseAt] = [head.number, performance.now()]
    return { head, stuck: performance.now() - roseAt > quietMs, age: Date.now() - head.at }
  }

  return async () => {
    let seen = await read()
    if ((seen.stuck || seen.age > OLD) && performance.now() - comparedAt > quietMs) {
      if (await chain.nodes.preferHighest()) seen = await read()
      else comparedAt = performance.now()
    }
    const { head, stuck, age } = seen
    return chain.pace.steady && (stuck || age > TOO_OLD) ? { head, fault: stuck ? 'stale' : 'lagging' } : { head }
  }
}
