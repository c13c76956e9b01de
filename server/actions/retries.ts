import { sql as raw } from 'kysely'
import type { Hex } from 'viem'
import { agentId, CHAIN } from '../../shared/actor.ts'
import type { Status } from '../../shared/api/payments.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Scope, Tx } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import { kindOf } from './kinds/index.ts'
import { type Actor, fingerprintOf, type Order, type Patch, type Request } from './order.ts'
import * as Spending from './spending.ts'
import { transition } from './transition.ts'
import { anyUnmined } from './unmined.ts'

/** The statuses of an action that has been paid or may still be. */
const PAYABLE: Status[] = ['held', 'queued', 'submitted', 'confirmed']

type Lost = Pick<ActionRow, 'kind' | 'createdAt'>

/**
 * Notes that keys which this database never saw may stand for an x402 purchase. An agent can collect a held purchase
 * with any new key, and the chain does not record that key.
 */
export async function markKeysLost({ sql, owner }: Scope, id: Hex): Promise<void> {
  await sql
    .insertInto('purchases')
    .values({ owner, actor: CHAIN, key: id, id })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

/** The payments and purchases whose keys were lost, and which the owner has not said will never be retried. */
export async function lostOrders(at: Scope, like: Partial<Pick<ActionRow, 'to' | 'amount'>> = {}): Promise<Lost[]> {
  const { sql, owner } = at
  const fields = ['kind', 'status', 'createdAt'] as const
  const fromChain = await sql
    .selectFrom('actions')
    .select(fields)
    // A literal, since SQLite uses the partial index only then.
    .where('actor', '=', raw.lit(CHAIN))
    .where((eb) => eb.and({ owner, ...like }))
    .execute()
  const marked = sql
    .selectFrom('purchases')
    .select('id')
    .where((eb) => eb.and({ owner, actor: CHAIN }))
  const purchases = await sql
    .selectFrom('actions')
    .select([...fields, 'to', 'amount'])
    .where('id', 'in', marked)
    .execute()
  const alike = purchases.filter(({ to, amount }) => (like.to ?? to) === to && (like.amount ?? amount) === amount)
  const found = [...fromChain, ...alike].filter(
    ({ kind, status }) => kindOf({ kind }).isSpending && PAYABLE.includes(status),
  )
  const settledBefore = (found[0] && (await Memories.get(at, 'noRetries'))?.before) ?? 0
  return found.filter(({ createdAt }) => createdAt >= settledBefore)
}

/** Whether another agent has ordered the same under this key. It may be this same program, under an earlier name. */
async function orderedByAnother({ sql, owner }: Scope, key: string, request: Request): Promise<boolean> {
  const actions = sql.selectFrom('actions').select(['actor', 'to', 'amount', 'status', 'detail'])
  const collected = sql
    .selectFrom('purchases')
    .select('id')
    .where((eb) => eb.and({ owner, key }))
  const earlier = await actions.where((eb) => eb.and({ owner, key })).execute()
  if (request.kind === 'x402') earlier.push(...(await actions.where('id', 'in', collected).execute()))
  return earlier.some(({ actor, to, amount, status, detail }) => {
    const samePayee = to === request.to || (request.name !== undefined && detail?.name === request.name)
    return agentId(actor) !== undefined && samePayee && amount === request.amount && PAYABLE.includes(status)
  })
}

/**
 * Whether an agent's order, whose key is new for that agent, could still be a retry. A payment's id is derived from
 * the agent's id and the key, so the vault cannot recognise a retry once either of them has changed or been lost.
 */
async function mayBeRetry(at: Scope, actor: Actor, key: string, request: Request): Promise<boolean> {
  if (agentId(actor.id) === undefined) return false
  if ((await anyUnmined(at.sql)) || (await orderedByAnother(at, key, request))) return true
  const { kind, to, amount } = request
  return (await lostOrders(at, { to, amount })).some((lost) => lost.kind === kind)
}

type Origin = Pick<ActionRow, 'key' | 'position' | 'fingerprint' | 'memo'> & Pick<Patch, 'detail'>

/** Gives a payment that was known only from the vault's logs back to the actor whose retry has produced its id. */
export async function claim(tx: Tx, action: ActionRow, actor: Actor, origin: Origin): Promise<ActionRow> {
  const fields = { ...origin, actor: actor.id, actorName: actor.name ?? null }
  const claimed = { ...action, ...fields }
  await tx.sql.updateTable('actions').set(fields).where('id', '=', action.id).execute()
  const { amount, countedAt } = action
  if (countedAt !== null) {
    for (const scope of kindOf(action).scopes(action))
      await Spending.add(tx, scope, countedAt, { amount: -amount, count: -1 })
    for (const scope of kindOf(action).scopes(claimed)) await Spending.add(tx, scope, countedAt, { amount, count: 1 })
  }
  if (action.kind === 'x402' && action.approval) await markKeysLost(tx, action.id)
  return transition(tx, claimed, action.status, { note: 'A retry showed who had ordered it.' })
}

/**
 * Compares an order's requests with the payments whose orders were lost. `found` holds the stored action for each of
 * the order's `ids` that has one, and is updated with those that are claimed. Other requests are marked `maybePaid`
 * if they may be retries.
 */
export async function matchRetries(
  tx: Tx,
  actor: Actor,
  order: Order,
  { ids, found }: { ids: Hex[]; found: Map<Hex, ActionRow> },
): Promise<void> {
  const { key, requests } = order
  for (const [position, request] of requests.entries()) {
    const action = found.get(ids[position] as Hex)
    if (!action) request.maybePaid = await mayBeRetry(tx, actor, key, request)
    if (action?.actor !== CHAIN || request.signed) continue
    const origin = { key, position, fingerprint: fingerprintOf(order), memo: request.memo || null }
    found.set(action.id, await claim(tx, action, actor, origin))
  }
}
