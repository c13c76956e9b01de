import { encodeEventTopics, getAddress, slice } from 'viem'
import { factoryAbi } from '../../shared/generated/abi.ts'
import { newest } from '../chain/blocks.ts'
import { createIndexer, indexed } from '../chain/indexer/indexer.ts'
import { reader } from '../chain/indexer/logs.ts'
import { COULD_BE_MINED } from '../chain/sender/notes.ts'
import { factoriesOf } from '../chain/vaults.ts'
import type { Core } from '../core.ts'
import { transact } from '../journal/journal.ts'
import { refresh } from './refresh.ts'
import { indexerHooks } from './settle/logs.ts'
import { findMissedMoves } from './settle/missed-move.ts'
import { stop } from './stop.ts'
import { anyUnmined } from './unmined.ts'

/** Adds the owners who made their vault after the backup, since the indexer follows only those that it knows. */
export async function findNewcomers(core: Core): Promise<void> {
  const { client } = core.chain
  const { number: head } = await newest(client)
  const topics = encodeEventTopics({ abi: factoryAbi, eventName: 'VaultCreated' })
  const address = factoriesOf(core.chain)
  for (const log of await reader(client).read({ address, topics }, (await indexed(core.db)) ?? head, head))
    if (log.topics[1]) await transact(core, getAddress(slice(log.topics[1], 12)), async () => {})
}

/**
 * Brings a restored database up to the chain, while no server runs on it. Payments made since the backup are read
 * from the logs and count as spending. Nothing that the backup left waiting is signed or sent again, except a pause:
 * it may have been paid or stopped since. Returns the block that was reached.
 */
export async function rebuild(core: Core): Promise<number> {
  const { db, chain } = core
  await db.sql
    .updateTable('calls')
    .set({ expiresAt: 0 })
    .where('status', 'in', ['queued', 'signed'])
    .where('urgent', '=', 0)
    .execute()

  const head = await newest(chain.client)
  await findMissedMoves(core, head.number)
  const indexer = createIndexer(core, indexerHooks(core))
  await chain.pace.measure(head)
  while ((await indexer.advance(head)) > 0);

  const warning = (await anyUnmined(db.sql)) ? ` If it was signed after the backup, ${COULD_BE_MINED}` : ''
  const note = `The server was restored from a backup, and sends nothing that was waiting in it.${warning}`
  for (const { address } of await db.sql.selectFrom('owners').select('address').execute()) {
    await transact(core, address, (tx) => stop(core, tx, { statuses: ['queued'], note }))
    await refresh(core, address)
  }
  return head.number
}
