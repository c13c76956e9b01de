import { Blindness } from '../../shared/api/chain.ts'
import { counted } from '../../shared/words.ts'
import type { Db } from '../db/db.ts'
import * as Meta from '../db/meta.ts'
import type { Clock } from '../journal/journal.ts'
import type { Chain } from './chain.ts'

/** It is stored, so that servers which do not lead can tell of it too. */
export const storedBlindness = Meta.define('blindness', Blindness.nullable())

const UNSEEN = 'Deposits and payments go unseen, and a theft would raise no alarm.'
const USE_WALLET = 'You can still pause and withdraw from your wallet.'

const FAULTS = {
  unreachable: 'No node of the chain answers the server.',
  stale: "The server's node has stopped following the chain, or the chain has stopped.",
  lagging: "The server's node is more than ten minutes behind the chain, unless the server's clock is wrong.",
  logs: "The server cannot read the chain's logs. Its node may be refusing them.",
}

export type Fault = keyof typeof FAULTS

/** Takes the result of each look at the chain. */
export type BlindnessRecorder = {
  /** The server has read up to a fresh block. */
  current(): Promise<void>
  /** It is reading old blocks, and getting on. */
  behind(blocksLeft: number): Promise<void>
  /**
   * A look that began at this time, by the monotonic clock, got nowhere. That is stored only once it has lasted, since
   * any node fails now and then.
   */
  failed(cause: Fault, began: number): Promise<void>
}

export function recordBlindness({ db, clock, chain }: { db: Db; clock: Clock; chain: Chain }): BlindnessRecorder {
  let failingSince: number | undefined

  async function store(next: Omit<Blindness, 'since'> | null, lasted = 0): Promise<void> {
    const before = await storedBlindness.get(db.sql)
    if (before?.summary === next?.summary) return
    await storedBlindness.set(db.sql, next && { ...next, since: before?.since ?? Math.round(clock.now() - lasted) })
  }

  return {
    current() {
      failingSince = undefined
      return store(null)
    },
    behind(blocksLeft) {
      failingSince = undefined
      const summary = `The server is catching up with the chain, with ${counted(blocksLeft, 'block')} to go. Until then, recent deposits, payments and alarms do not show.`
      return store({ cause: 'behind', blocksLeft, summary })
    },
    async failed(cause, began) {
      failingSince ??= began
      const lasted = performance.now() - failingSince
      if (lasted >= chain.blindMs) await store({ cause, summary: `${FAULTS[cause]} ${UNSEEN} ${USE_WALLET}` }, lasted)
    },
  }
}
