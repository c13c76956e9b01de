import type { Hex } from 'viem'
import type { Page } from '../../shared/api/fields.ts'
import type { PaymentQuery } from '../../shared/api/payments.ts'
import { BursarError } from '../../shared/errors.ts'
import { actionMatches } from '../db/action-search.ts'
import { toPage } from '../db/page.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Scope } from '../journal/journal.ts'

/** One of the owner's actions or, given an actor, one of that actor's. */
export async function get({ sql, owner }: Scope, id: Hex, actor?: string): Promise<ActionRow> {
  const action = await sql.selectFrom('actions').selectAll().where('id', '=', id).executeTakeFirst()
  if (action?.owner !== owner || (actor !== undefined && action.actor !== actor))
    throw new BursarError('NOT_FOUND', 'There is no such payment.', 404)
  return action
}

/** A page of actions, newest first. */
export async function list({ sql, store, owner }: Scope, filter: PaymentQuery): Promise<Page<ActionRow>> {
  const { cursor, limit, since, until, search } = filter
  let query = sql.selectFrom('actions').selectAll().where('owner', '=', owner)
  for (const column of ['status', 'kind', 'to', 'actor'] as const)
    if (filter[column]) query = query.where(column, '=', filter[column])
  if (cursor) query = query.where('seq', '<', Number(cursor))
  if (since !== undefined) query = query.where('createdAt', '>=', since)
  if (until !== undefined) query = query.where('createdAt', '<', until)
  if (search) query = query.where(actionMatches({ owner, store }, search))
  const rows = await query
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute()
  return toPage(rows, limit)
}
