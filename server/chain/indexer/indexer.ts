import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { MINUTE, SECOND } from '../../../shared/time.ts'
import type { Db } from '../../db/db.ts'
import * as Meta from '../../db/meta.ts'
import type { LogRow } from '../../db/tables/chain.ts'
import { each } from '../../each.ts'
import { type Clock, transact } from '../../journal/journal.ts'
import { hashes } from '../blocks.ts'
import type { Chain } from '../chain.ts'
import type { Head } from '../transport.ts'
import { reader } from './logs.ts'
import { admit, discard, type Found, type IndexerHooks, orphan } from './record.ts'

/** How far back the chain is read on the first start, and again after a reorg of unknown depth. */
const REWIND = 256 * SECOND
/** How long an orphaned log has to come back in. */
const GRACE = MINUTE

/**
 * Logs have been read up to `block`, and read again at depth up to `swept`, since a replica that lags can leave some
 * out without saying so. Blocks before `first` are never read.
 */
const Cursor = z.object({ first: z.number(), block: z.number(), hash: f.hash.nullable(), swept: z.number() })
type Cursor = z.infer<typeof Cursor>
const storedCursor = Meta.define('indexer', Cursor)

/** The last block whose logs have been read; undefined before the first round. */
export async function indexed(db: Db): Promise<number | undefined> {
  return (await storedCursor.get(db.sql))?.block
}

/** The last block whose logs have been read a second time, at depth. */
export async function indexedAtDepth(db: Db): Promise<number> {
  return (await storedCursor.get(db.sql))?.swept ?? -1
}

/** Moves the cursor back to before a block. Call it only between rounds. */
export async function readAgainFrom(db: Db, from: number): Promise<void> {
  const cursor = await storedCursor.get(db.sql)
  if (!cursor || cursor.block < from) return
  await storedCursor.set(db.sql, { ...cursor, block: from - 1, hash: null, swept: Math.min(cursor.swept, from - 1) })
}

/** The logs of a range of blocks, and where the cursor stands once they are acted on. */
type Page = { from: number; to: number; found: Found[]; next: Cursor }

export type Indexer = {
  /** Reads towards this block, for about one poll's time, and stores each step. Returns how many blocks are left. */
  advance(head: Head): Promise<number>
}

export function createIndexer(core: { db: Db; clock: Clock; chain: Chain }, hooks: IndexerHooks): Indexer {
  const { db, chain } = core
  const { pace } = chain
  const logs = reader(chain.client)
  /** The heads that were lately read up to, oldest first. */
  let recent: Head[] = []

  /** Makes the stored logs of a range equal to those found. One that was not found is undone if its block is gone. */
  async function reconcile({ from, to, found }: Page, head: Head, through = to): Promise<void> {
    const rows = await db.sql
      .selectFrom('logs')
      .selectAll()
      .where('orphaned', '=', 0)
      .where((eb) => eb.between('block', from, Math.max(to, through)))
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

  /** Moves the cursor back after a reorg: to a recent head that is still in the chain, or else the whole way. */
  async function rewind(cursor: Cursor, head: Head): Promise<Cursor> {
    const anchor = recent.findLast(({ number }) => number < cursor.block - pace.depth())
    const holds = anchor && (await hashes(chain.client, head)(anchor.number)) === anchor.hash
    const back = holds ? anchor.number : cursor.block - pace.blocksIn(REWIND)
    const block = Math.max(cursor.first - 1, Math.min(cursor.swept, back))
    recent = recent.filter(({ number }) => number <= block)
    return { ...cursor, block, hash: null, swept: block }
  }

  /** Reads as many blocks as the node serves at once. It acts on nothing. */
  async function readPage(cursor: Cursor, head: Head): Promise<Page> {
    const deep = head.number - pace.depth()
    const sweep = deep - cursor.swept >= pace.depth()
    const from = (sweep ? cursor.swept : cursor.block) + 1
    const to = Math.min(head.number, from + logs.span() - 1)
    const next = { ...cursor, swept: sweep ? Math.max(cursor.swept, Math.min(to, deep)) : cursor.swept }
    if (to > cursor.block || to === head.number) {
      next.block = to
      // A block at depth is not expected to change, so catching up asks for no hashes.
      next.hash = to >= deep ? await hashes(chain.client, head)(to) : null
    }
    const found = await hooks.find({ from, query: (filter, options) => logs.read(filter, from, to, options) })
    return { from, to, found, next }
  }

  /** Acts on a page, and stores the cursor after it. Stored logs are checked up to `through`, if that is further. */
  async function accept(page: Page, head: Head, through?: number): Promise<Cursor> {
    await reconcile(page, head, through)
    await discardOrphans(page.to - pace.blocksIn(GRACE))
    await storedCursor.set(db.sql, page.next)
    return page.next
  }

  return {
    async advance(head) {
      await hooks.begin?.(head.number)
      const deadline = performance.now() + chain.pollMs
      const first = Math.max(0, head.number - pace.blocksIn(REWIND))
      const stored = (await storedCursor.get(db.sql)) ?? { first, block: first - 1, hash: null, swept: first - 1 }
      // A lower head is a replica that lags, or a reorg that the next blocks will show.
      if (head.hash === stored.hash || head.number < stored.block) {
        await hooks.prepare([], head.number)
        return 0
      }

      const [hash, page] = await Promise.all([
        stored.hash && hashes(chain.client, head)(stored.block),
        readPage(stored, head),
      ])
      // What a reorg removed is undone with the first page, before anything that has taken its place is acted on.
      let cursor =
        hash === stored.hash
          ? await accept(page, head)
          : await accept(await readPage(await rewind(stored, head), head), head, stored.block)
      while (cursor.block < head.number && performance.now() < deadline)
        cursor = await accept(await readPage(cursor, head), head)
      if (cursor.hash === head.hash) recent = [...recent.filter(({ number }) => number >= first), head]
      return head.number - cursor.block
    },
  }
}
