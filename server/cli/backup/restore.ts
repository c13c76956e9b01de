import { BursarError } from '../../../shared/errors.ts'
import type { Chain } from '../../chain/chain.ts'
import type { Db } from '../../db/db.ts'
import { migrate } from '../../db/migrations/index.ts'
import { FILE } from '../../db/sqlite.ts'
import { assemble } from '../assemble.ts'
import { assertNodes, withContracts } from '../checks.ts'
import { chainOf, databaseOf } from '../connect.ts'
import { assertBelongs } from '../deployment.ts'
import { load, type Variables } from '../settings.ts'
import * as Archive from './archive.ts'
import { assertRecovered, quarantine, recover } from './recover.ts'
import { insert, isEmpty } from './tables.ts'

export type RestoreOptions = { data?: string; inPlace?: boolean }

/** Loads a backup, in one transaction, into the schema that it was made with, and then migrates that schema. */
async function loadArchive({ sql, store }: Db, { pages }: Archive.Archive, chain: Chain): Promise<void> {
  await sql.transaction().execute(async (transaction) => {
    for await (const { table, rows } of pages) await insert(transaction, table, rows)
    await assertBelongs(transaction, chain)
    await quarantine(transaction)
  })
  await migrate(sql, store)
}

function notEmptyError({ DATABASE_URL, BURSAR_DATA }: Variables): BursarError {
  const advice = DATABASE_URL ? 'Point DATABASE_URL at a new one' : `Move ${FILE}* out of ${BURSAR_DATA} first`
  return new BursarError('NOT_EMPTY', `The database is not empty, and a restore overwrites nothing. ${advice}.`)
}

export async function restore(file: string | undefined, options: RestoreOptions): Promise<void> {
  if (Boolean(file) === Boolean(options.inPlace))
    throw new BursarError('USAGE', 'Name a backup file, or give --in-place for a database that is already put back.')
  const variables = load(options)
  const named = chainOf(variables)
  const archive = file ? await Archive.read(file) : undefined
  await assertNodes(named.id, variables.BURSAR_RPC_URLS ?? [named.rpcUrl])
  const chain = await withContracts(named)

  const db = await databaseOf(variables, { upTo: archive?.header.schema })
  try {
    if (!(await db.lead())) throw new BursarError('DATA_IN_USE', 'A server is running on this database. Stop it first.')
    const empty = await isEmpty(db.sql, db.store)
    if (archive && !empty) {
      await assertRecovered(db.sql)
      throw notEmptyError(variables)
    }
    if (!archive && empty) throw new BursarError('NO_DATABASE', 'The database is empty. Name a backup file.')
    await (archive ? loadArchive(db, archive, chain) : assertBelongs(db.sql, chain))

    console.log(`${archive ? `Loaded the backup of ${archive.header.madeAt}. ` : ''}Catching up with the chain…`)
    const block = await recover(assemble(variables, { db, chain }).context)
    console.log(`Restored, and spending is rebuilt up to block ${block}.
Every session and every agent's token has ended. Payments wait until each owner signs in and confirms their rules.
Alerts wait until each owner confirms their webhooks.`)
  } finally {
    await db.close()
  }
}
