import { MINUTE, SECOND } from '../../shared/time.ts'
import { TOPIC as JOURNAL } from '../journal/journal.ts'
import { loop } from '../loop.ts'
import { recordBlindness } from './blindness.ts'
import { TOPIC as CALLS } from './calls.ts'
import { followHeads, type SeenHead } from './heads.ts'
import { driveIndexer } from './indexer/drive.ts'
import { createIndexer } from './indexer/indexer.ts'
import type { IndexerHooks } from './indexer/record.ts'
import { unwrap } from './rpc.ts'
import { acquireLease, type Lease } from './sender/lease.ts'
import type { OutboxParts, SenderHooks } from './sender/outbox.ts'
import { createSender, type Sender } from './sender/sender.ts'

export type RunOptions = { sender: SenderHooks; indexer: IndexerHooks; report(error: unknown): void }

/** Published when somebody is watching, and so should hear of the chain without delay. */
export const WATCHED = 'watched'

/** How long the chain is followed closely after that, or after any event in a journal. */
const ATTENTIVE_FOR = 30 * SECOND
/** For how many blocks after a broadcast every block is looked at. */
const HURRIED_FOR = 10
/** More unread blocks than the chain makes in this time count as being behind. */
const BEHIND = MINUTE

/** Starts the sender and the indexer. Every server runs this, and only the one that leads does anything. */
export function startSenderAndIndexer(
  core: Pick<OutboxParts, 'db' | 'clock' | 'checkClock' | 'chain'>,
  options: RunOptions,
): { stop(): Promise<void> } {
  const { db, clock, checkClock, chain } = core
  const { pace, pollMs } = chain
  const report = (error: unknown): void => options.report(unwrap(error))
  const indexer = driveIndexer(createIndexer(core, options.indexer), { pollMs, report })
  const nextHead = followHeads(chain)
  const blindness = recordBlindness(core)
  let leadership: { lease: Lease; sender: Sender } | undefined
  /** Times by the monotonic clock. */
  const until = { attentive: 0, hurried: 0, idle: 0, trackerRests: 0 }
  let hurried = false
  let lookedAt = 0
  /** The next head. While a call is about to be mined, it is asked for before the last one's logs have been read. */
  let upcoming: Promise<SeenHead | undefined> | undefined

  function readHead(): Promise<SeenHead | undefined> {
    return nextHead().catch((error) => void report(error))
  }

  async function senderIfLeader(): Promise<Sender | undefined> {
    const leads = await db.lead().catch(report)
    if (!leads || !(await leadership?.lease.current())) leadership = undefined
    if (leads && !leadership) {
      const lease = await acquireLease(core)
      leadership = {
        lease,
        sender: createSender({ db, clock, checkClock, chain, lease, hooks: options.sender, report }),
      }
      until.idle = 0
    }
    return leadership?.sender
  }

  /** One look at the chain. Returns whether all is well, and all is read. */
  async function look(sender: Sender, { idle }: { idle: boolean }): Promise<boolean> {
    const seen = await (upcoming ?? readHead())
    upcoming = hurried && seen ? readHead() : undefined
    if (!seen) return blindness.failed('unreachable', lookedAt).then(() => false)
    const { head, fault } = seen
    await pace.measure(head).catch(report)
    const [left] = await Promise.all([indexer.advance(head), sender.observe(head, { idle }).then(signing.wake, report)])

    if (fault || left === undefined) await blindness.failed(fault ?? 'logs', lookedAt).catch(report)
    else await (left > pace.blocksIn(BEHIND) ? blindness.behind(left) : blindness.current()).catch(report)

    // Tracking asks about older calls, which can wait a little for one that is about to be mined.
    if (!hurried || performance.now() >= until.trackerRests) {
      await sender.track()
      until.trackerRests = performance.now() + 2 * pollMs
    }
    if (left) watching.wake()
    return !fault && left === 0
  }

  // Signing has a loop of its own, so that an order never waits for a slow answer to something else.
  const signing = loop(
    async () => {
      if (!leadership) return
      const { broadcasts, more } = await leadership.sender.send()
      if (more) signing.wake()
      if (broadcasts.length === 0) return
      until.hurried = performance.now() + HURRIED_FOR * pace.blockMs()
      // A local chain makes a block for each transaction, so the block is there once the broadcast returns.
      void Promise.all(broadcasts).then(watching.wake)
    },
    { everyMs: 4 * pollMs, report },
  )
  // Most rounds of an idle server ask the database alone.
  const watching = loop(
    async () => {
      if (!hurried) upcoming = undefined
      hurried = false
      const sender = await senderIfLeader()
      if (!sender) return
      const open = await sender.open()
      const now = performance.now()
      const idle = open === 'none' && now >= until.attentive
      if (idle && now < until.idle) return
      until.idle = 0
      lookedAt = now
      hurried = pace.steady && open === 'unmined' && now < until.hurried
      if (await look(sender, { idle })) until.idle = now + chain.idleMs
    },
    {
      everyMs: () =>
        hurried ? Math.max(0, Math.min(pollMs, lookedAt + pace.blockMs() / 4 - performance.now())) : pollMs,
      report,
    },
  )

  function attend(): void {
    until.attentive = performance.now() + ATTENTIVE_FOR
  }
  const listeners = [db.listen(CALLS, signing.wake), db.listen(JOURNAL, attend), db.listen(WATCHED, attend)]

  return {
    async stop() {
      for (const unlisten of listeners) unlisten()
      await Promise.all([signing.stop(), watching.stop()])
      await indexer.finished()
    },
  }
}
