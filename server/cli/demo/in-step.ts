import { BursarError } from '../../../shared/errors.ts'
import type { Chain } from '../../chain/chain.ts'
import { indexed } from '../../chain/indexer/indexer.ts'
import type { Db } from '../../db/db.ts'

/** Refuses a database that remembers blocks which the chain has lost. One that is behind simply catches up. */
export async function assertAgree(db: Db, { client }: Chain): Promise<void> {
  const [head, read = 0, call, log] = await Promise.all([
    client.getBlockNumber().then(Number),
    indexed(db),
    db.sql
      .selectFrom('calls')
      .select((eb) => eb.fn.max('block').as('block'))
      .executeTakeFirst(),
    db.sql
      .selectFrom('logs')
      .selectAll()
      .where('orphaned', '=', 0)
      .orderBy('block', 'desc')
      .limit(1)
      .executeTakeFirst(),
  ])
  const ahead = Math.max(read, call?.block ?? 0, log?.block ?? 0) > head
  if (ahead || (log && (await client.getBlock({ blockNumber: BigInt(log.block) })).hash !== log.blockHash))
    throw new BursarError('OUT_OF_STEP', 'The database remembers blocks that the practice chain does not have.')
}
