import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { BursarError } from '../../shared/errors.ts'
import type { Chain } from '../chain/chain.ts'
import type { Sql } from '../db/db.ts'
import * as Meta from '../db/meta.ts'

const deployment = Meta.define('deployment', z.object({ chainId: z.number(), factory: z.string(), token: z.string() }))

/** Whether no server has started on this database yet. */
export async function isNew(sql: Sql): Promise<boolean> {
  return !(await deployment.get(sql))
}

/** Ties a new database to its chain, factory and token, and refuses one that is tied to others. */
export async function assertBelongs(sql: Sql, { id: chainId, factory, token }: Chain): Promise<void> {
  const ours = { chainId, factory, token }
  await deployment.init(sql, ours)
  const its = await deployment.get(sql)
  if (!its || isDeepStrictEqual(its, ours)) return
  throw new BursarError(
    'WRONG_DATABASE',
    `This database belongs to chain ${its.chainId}, factory ${its.factory} and token ${its.token}, but the settings name chain ${chainId}, factory ${factory} and token ${token}. Use its settings, or another database.`,
  )
}
