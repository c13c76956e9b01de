import type { Hex } from 'viem'
import type { Page } from '../../shared/api/fields.ts'
import type { PaymentQuery } from '../../shared/api/payments.ts'
import { BursarError } from '../../shared/errors.ts'
import { actionMatches } from '../db/action-search.ts'
import { searchPage, toPage } from '../db/page.ts'
import type { ActionRow } from '../db/tables/core.ts'
import { position } from '../journal/events.ts'
import type { Scope } from '../journal/journal.ts'

/** One of the owner's actions or, given an actor, one of that actor's. */
export async function get({ sql, owner }: Scope, id: Hex, actor?: string): Promise<ActionRow> {
  const action = await sql.selectFrom('actions').selectAll().where('id', '=', id).executeTakeFirst()
  if (action?.owner !== owner || (actor !== undefined && action.actor !== actor))
    throw new BursarError('NOT_FOUND', 'There is no such payment.', 404)
  return action
}

/** A page of actions, newest first. */
export async function list(at: Scope, filter: PaymentQuery): Promise<Page<ActionRow>> {
  const { cursor, limit, since, until, search } = filter
  let query = at.sql.selectFrom('actions').selectAll().where('owner', '=', at.owner).orderBy('seq', 'desc')
  for (const column of ['status', 'kind', 'to', 'actor'] as const)
    if (filter[column]) query = query.where(column, '=', filter[column])
  if (since !== undefined) query = query.where('createdAt', '>=', since)
  if (until !== undefined) query = query.where('createdAt', '<', until)
  if (search) {
    const found = query.where(actionMatches(at, search))
    return searchPage(await position(at), filter, ({ from, below }, count) =>
      found.where('seq', '>=', from).where('seq', '<', below).limit(count).execute(),
    )
  }
  if (cursor) query = query.where('seq', '<', Number(cursor))
  return toPage(await query.limit(limit + 1).execute(), limit)
}
