import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import type { Db } from '../../db/db.ts'
import * as Meta from '../../db/meta.ts'
import type { LogRow } from '../../db/tables/chain.ts'
import { each } from '../../each.ts'
import { type Clock, transact } from '../../journal/journal.ts'
import { hashes } from '../blocks.ts'
import type { Chain } from '../chain.ts'
import type { Head } from '../transport.ts'
import { reader, SPAN } from './logs.ts'
import { admit, discard, type IndexerHooks, orphan } from './record.ts'

/** How far back the chain is read again after a reorg. */
const REWIND = 128
/** How many blocks an orphaned log has to come back in. */
const GRACE = 30

/**
 * Logs have been read up to `block`, and read again at depth up to `swept`, since a replica that lags can leave some
 * out without saying so. Blocks before `first` are never read.
 */
const storedCursor = Meta.define(
  'indexer',
  z.object({ first: z.number(), block: z.number(), hash: f.hash.nullable(), swept: z.number() }),
)

/** The last block whose logs have been read; undefined before the first round. */
export async function indexed(db: Db): Promise<number | undefined> {
  return (await storedCursor.get(db.sql))?.block
}

/** The last block whose logs have been read a second time, at depth. */
export async function indexedAtDepth(db: Db): Promise<number> {
  return (await storedCursor.get(db.sql))?.swept ?? -1
}

export type Indexer = {
  /** Reads towards this block, a bounded stretch at a time. Returns whether there is more. */
  advance(head: Head): Promise<boolean>
}

export function createIndexer(core: { db: Db; clock: Clock; chain: Chain }, hooks: IndexerHooks): Indexer {
  const { db, chain } = core
  const read = reader(chain.client)

  /** Makes the stored logs of a range equal to the chain's. */
  async function reconcile(from: number, to: number, head: Head): Promise<void> {
    const found = await hooks.find((filter) => read(filter, from, to))
    found.sort(({ log: a }, { log: b }) => a.block - b.block || a.logIndex - b.logIndex)
    const rows = await db.sql
      .selectFrom('logs')
      .selectAll()
      .where('orphaned', '=', 0)
      .where((eb) => eb.between('block', from, to))
      .execute()
    const known = new Set(rows.map((row) => row.owner + row.key + row.blockHash))
    const present = new Set(found.map(({ owner, log }) => owner + log.key + log.blockHash))
    const fresh = found.filter(({ owner, log }) => !known.has(owner + log.key + log.blockHash))

    // A missing log proves nothing, since a replica may lag. Only a different block in its place undoes it.
    const hashAt = hashes(chain.client, head)
    const gone: LogRow[] = []
    for (const row of rows)
      if (!present.has(row.owner + row.key + row.blockHash) && (await hashAt(row.block)) !== row.blockHash)
        gone.push(row)

    const owners = [...new Set([...gone, ...fresh].map(({ owner }) => owner))]
    await hooks.prepare(owners, to)
    await each(owners, (owner) =>
      transact(core, owner, async (tx) => {
        for (const row of gone) if (row.owner === owner) await orphan(tx, row, { hooks, at: head.number })
        for (const item of fresh) if (item.owner === owner) await admit(tx, item.log, hooks)
      }),
    )
  }

  async function discardOrphans(before: number): Promise<void> {
    const rows = await db.sql
      .selectFrom('logs')
      .selectAll()
      .where('orphaned', '=', 1)
      .where('block', '<', before)
      .execute()
    for (const row of rows) await transact(core, row.owner, (tx) => discard(tx, row, hooks))
  }

  return {
    async advance(head) {
      const first = Math.max(0, head.number - REWIND)
      const cursor = (await storedCursor.get(db.sql)) ?? { first, block: first - 1, hash: null, swept: first - 1 }
      // A lower head is a replica that lags, or a reorg that the next blocks will show.
      if (head.hash === cursor.hash || head.number < cursor.block) {
        await hooks.prepare([], head.number)
        return false
      }

      const deep = head.number - chain.depth
      const reorged = cursor.hash !== null && (await hashes(chain.client, head)(cursor.block)) !== cursor.hash
      const swept = reorged ? Math.max(cursor.first - 1, Math.min(cursor.swept, cursor.block - REWIND)) : cursor.swept
      const sweep = reorged || deep - swept >= chain.depth
      const from = (sweep ? swept : cursor.block) + 1
      const to = Math.min(head.number, cursor.block + SPAN)
      await reconcile(from, to, head)
      await discardOrphans(to - GRACE)
      const hash = to === head.number ? head.hash : null
      await storedCursor.set(db.sql, {
        ...cursor,
        block: to,
        hash,
        swept: sweep ? Math.max(swept, Math.min(to, deep)) : swept,
      })
      return to < head.number
    },
  }
}
