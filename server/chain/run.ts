import { loop } from '../loop.ts'
import { newest } from './blocks.ts'
import { TOPIC } from './calls.ts'
import { createIndexer } from './indexer/indexer.ts'
import type { IndexerHooks } from './indexer/record.ts'
import { unwrap } from './rpc.ts'
import { acquireLease, type Lease } from './sender/lease.ts'
import type { OutboxParts, SenderHooks } from './sender/outbox.ts'
import { createSender, type Sender } from './sender/sender.ts'

export type RunOptions = { sender: SenderHooks; indexer: IndexerHooks; report(error: unknown): void }

/** Starts the sender and the indexer. Every server runs this, and only the one that leads does anything. */
export function startSenderAndIndexer(
  core: Pick<OutboxParts, 'db' | 'clock' | 'checkClock' | 'chain'>,
  options: RunOptions,
): { stop(): Promise<void> } {
  const { db, clock, checkClock, chain } = core
  const report = (error: unknown): void => options.report(unwrap(error))
  const indexer = createIndexer(core, options.indexer)
  let leadership: { lease: Lease; sender: Sender } | undefined

  async function senderIfLeader(): Promise<Sender | undefined> {
    const leads = await db.lead().catch(report)
    if (!leads || !(await leadership?.lease.current())) leadership = undefined
    if (leads && !leadership) {
      const lease = await acquireLease(core)
      leadership = {
        lease,
        sender: createSender({ db, clock, checkClock, chain, lease, hooks: options.sender, report }),
      }
    }
    return leadership?.sender
  }

  // Signing has a loop of its own, so that an order never waits for a slow answer to something else.
  const signing = loop(
    async () => {
      if (!leadership) return
      const { broadcasts, more } = await leadership.sender.send()
      if (more) signing.wake()
      // A local chain makes a block for each transaction, so the block is there once the broadcast returns.
      if (broadcasts.length > 0 && chain.depth === 0) void Promise.all(broadcasts).then(watching.wake)
    },
    { everyMs: 4 * chain.pollMs, report },
  )
  const watching = loop(
    async () => {
      const sender = await senderIfLeader()
      if (!sender) return
      const head = await newest(chain.client)
      const [more] = await Promise.all([
        indexer.advance(head).catch(report),
        sender.observe(head).then(signing.wake, report),
      ])
      await sender.track()
      if (more) watching.wake()
    },
    { everyMs: chain.pollMs, report },
  )
  const unlisten = db.listen(TOPIC, signing.wake)

  return {
    async stop() {
      unlisten()
      await Promise.all([signing.stop(), watching.stop()])
    },
  }
}
