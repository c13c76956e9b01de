import type { Address } from 'viem'
import { SECOND } from '../../../shared/time.ts'
import type { IndexerHooks } from '../../chain/indexer/record.ts'
import type { Core } from '../../core.ts'
import type { ChainLog } from '../../db/tables/chain.ts'
import { each } from '../../each.ts'
import { type Tx, transact } from '../../journal/journal.ts'
import * as Movements from '../movements.ts'
import { refresh } from '../refresh.ts'
import { dateUnpauses } from './freeze.ts'
import type { Event, Handler } from './handler.ts'
import { followMissedMoves, noticeMissedMoves } from './missed-move.ts'
import { isOfOldVault, oldVaultHandlers } from './move.ts'
import { type Flood, find, handlerOf } from './route.ts'

/** The most vaults that are read beside the logs, and for how long after an order. */
const EARLY = { owners: 2, within: 5 * SECOND }

/**
 * Reads the vaults of owners whose payment has just been sent, since the next logs probably confirm it. That saves a
 * round trip. Returns the block that each was read at. One that cannot be read is left out, and is read again later.
 */
async function readEarly(core: Core): Promise<Map<Address, number>> {
  const sent = await core.db.sql
    .selectFrom('actions')
    .select('owner')
    .distinct()
    .where('status', '=', 'submitted')
    .where('createdAt', '>', core.clock.now() - EARLY.within)
    .limit(EARLY.owners)
    .execute()
  const blocks = new Map<Address, number>()
  await Promise.allSettled(sent.map(async ({ owner }) => blocks.set(owner, (await refresh(core, owner))?.block ?? -1)))
  return blocks
}

/** Tells an owner, once, of a block whose logs about them could not be read. */
async function recordFlood(tx: Tx, { owner, block, of }: Flood): Promise<void> {
  const event = { type: of === 'vault' ? 'vault.alarm' : 'chain.flooded', subject: `${block}` }
  const query = tx.sql.selectFrom('journal').select('seq')
  if (await query.where((eb) => eb.and({ owner, ...event })).executeTakeFirst()) return
  const summary =
    of === 'vault'
      ? `Your vault did more in block ${block} than the node will list, so Bursar cannot tell what. If it was not you, freeze payments and revoke the agent.`
      : `Block ${block} has more transfers to you than the node will list, which is usually spam. Your balance counts them, but your history leaves them out.`
  await tx.record({ ...event, summary, data: { block } })
}

/** Passes each log that the indexer finds to its handler in the table of events. */
export function indexerHooks(core: Core): IndexerHooks {
  /** Owners whose snapshot has yet to reach a block. One vault that cannot be read must not hold up the rest. */
  const behind = new Map<Address, number>()
  /** The blocks at which vaults were read beside the last logs. */
  let early = new Map<Address, number>()

  async function open(tx: Tx, log: ChainLog): Promise<[Handler, Event<unknown>] | []> {
    const inOldVault = await isOfOldVault(core, tx, log)
    const instead = inOldVault ? oldVaultHandlers.find(({ topic }) => topic === log.topics[0]) : undefined
    const handler = instead ?? handlerOf(core, log)
    return handler ? [handler, { core, tx, log, args: handler.decode(log), inOldVault }] : []
  }

  return {
    begin: (head) =>
      followMissedMoves(core, head).catch((error) => core.log.warn({ err: error }, 'A move could not be followed')),

    async find(search) {
      const [{ found, floods }, read] = await Promise.all([find(core, search), readEarly(core)])
      early = read
      await dateUnpauses(core, found)
      await noticeMissedMoves(core, found)
      for (const flood of floods) {
        behind.set(flood.owner, flood.block)
        await transact(core, flood.owner, (tx) => recordFlood(tx, flood))
      }
      return found
    },

    // Clients refetch as soon as the journal grows, so the snapshot is brought up to date first.
    async prepare(owners, block) {
      for (const owner of owners) if ((early.get(owner) ?? -1) < block) behind.set(owner, block)
      await each(behind, async ([owner, wanted]) => {
        const snapshot = await refresh(core, owner)
        if (!snapshot || snapshot.block >= wanted) behind.delete(owner)
      }).catch((error) => core.log.warn({ err: error }, 'A vault could not be read'))
    },

    async seen(tx, log, { again }) {
      const [handler, event] = await open(tx, log)
      if (!handler || !event) return
      const entry = again || log.ofMove ? undefined : await handler.entry?.(event)
      const { key, txHash, logIndex, block } = log
      if (entry) await tx.record({ subject: key, ...entry, data: { ...entry.data, txHash, logIndex, block } })
      await handler.seen?.(event, { again })
    },

    async unseen(tx, log) {
      await Movements.remove(tx, [log.key, Movements.dustKey(log.key)])
      const [handler, event] = await open(tx, log)
      if (event) await handler?.unseen?.(event)
    },

    async lost(tx, log) {
      const [handler, event] = await open(tx, log)
      if (!handler || !event) return
      const entry = log.ofMove ? undefined : await handler.entry?.(event)
      if (entry) {
        const data = { ...entry.data, type: entry.type, txHash: log.txHash, logIndex: log.logIndex }
        const summary = `The chain was reorganised, and this is no longer so: ${entry.summary}`
        await tx.record({ type: 'chain.reverted', subject: log.key, summary, data })
      }
      await handler.lost?.(event)
    },
  }
}
