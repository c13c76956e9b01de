import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { BursarError } from '../../shared/errors.ts'
import type { Chain } from '../chain/chain.ts'
import { missedMoves } from '../chain/missed-moves.ts'
import type { Sql } from '../db/db.ts'
import * as Meta from '../db/meta.ts'

const deployment = Meta.define('deployment', z.object({ chainId: z.number(), factory: z.string(), token: z.string() }))
const addedFactory = Meta.define('factory2', z.string())

/** Whether no server has started on this database yet. */
export async function isNew(sql: Sql): Promise<boolean> {
  return !(await deployment.get(sql))
}

/** Whether owners are held for having moved to this factory, and nobody else has a version 2 vault to lose by it. */
async function isAwaited(sql: Sql, factory2: string): Promise<boolean> {
  const moves = await missedMoves(sql)
  const owners = await sql.selectFrom('owners').select(['address', 'snapshot']).execute()
  const others = owners.filter(({ address }) => moves.get(address)?.factory !== factory2)
  return others.length < owners.length && others.every(({ snapshot }) => snapshot?.version !== 2)
}

/** Owners may have moved to an added factory, so from then on the database needs that one. */
async function assertSameAddition(sql: Sql, { factory, factory2 }: Chain): Promise<void> {
  if (factory2 && factory2 !== factory) await addedFactory.init(sql, factory2)
  const its = await addedFactory.get(sql)
  if (!its || its === factory2) return
  if (factory2 && (await isAwaited(sql, factory2))) return addedFactory.set(sql, factory2)
  throw new BursarError(
    'WRONG_DATABASE',
    `This database has the version 2 factory ${its}, but the settings name ${factory2 ?? 'none'}. Set BURSAR_FACTORY2=${its}.`,
  )
}

/** Ties a new database to its chain, factory and token, and refuses one that is tied to others. */
export async function assertBelongs(sql: Sql, chain: Chain): Promise<void> {
  const { id: chainId, factory, token } = chain
  const ours = { chainId, factory, token }
  await deployment.init(sql, ours)
  const its = await deployment.get(sql)
  if (!its || isDeepStrictEqual(its, ours)) return assertSameAddition(sql, chain)
  throw new BursarError(
    'WRONG_DATABASE',
    `This database belongs to chain ${its.chainId}, factory ${its.factory} and token ${its.token}, but the settings name chain ${chainId}, factory ${factory} and token ${token}. Use its settings, or another database.`,
  )
}
