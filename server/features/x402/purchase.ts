import { setTimeout } from 'node:timers/promises'
import type { Hex } from 'viem'
import type { Purchase, PurchaseRequest } from '../../../shared/api/agents.ts'
import { SECOND } from '../../../shared/time.ts'
import { get } from '../../actions/list.ts'
import { type Actor, idAddressOf } from '../../actions/order.ts'
import { presentOne } from '../../actions/present.ts'
import { markKeysLost } from '../../actions/retries.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { conflict, submit } from '../../actions/submit.ts'
import { transition } from '../../actions/transition.ts'
import type { Context } from '../../context.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { scope, type Tx, transact } from '../../journal/journal.ts'
import { headersFor, type Offer, read } from './offer.ts'
import { tokenDomain } from './token-domain.ts'

/** How long one request waits for the vault to record the transfer. */
const MAX_WAIT = 25 * SECOND

const ENDED_BY_MOVE = 'The vault has moved since it was authorised, so the seller can no longer collect it.'

/** Whether a try with a new key can take this purchase over: it is held, or approved and not collected yet. */
function isOpen({ status, approval, detail }: ActionRow): boolean {
  return status === 'held' || (approval !== null && !detail?.taken)
}

/** After a restore: any purchase that was open in the backup may since have been collected with a key that is lost. */
export async function markOpenPurchases(tx: Tx): Promise<void> {
  const purchases = await tx.sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner: tx.owner, kind: 'x402' }))
    .where('status', 'in', ['held', 'queued', 'submitted'])
    .execute()
  for (const { id } of purchases.filter(isOpen)) await markKeysLost(tx, id)
}

/**
 * An agent that tries again after a hold usually brings a new key. That try takes over the same purchase, while it is
 * held or once the owner has approved it, so that the owner is asked once and the approval is not lost.
 */
async function findEarlierPurchase(
  { sql, owner, now }: Tx,
  actor: Actor,
  key: string,
  offer: Offer,
): Promise<Hex | null> {
  const known = { owner, actor: actor.id, key }
  const row = await sql
    .selectFrom('purchases')
    .select('id')
    .where((eb) => eb.and(known))
    .executeTakeFirst()
  if (row) return row.id
  const waiting = await sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, to: offer.to, kind: 'x402', actor: actor.id }))
    .where('status', 'in', ['held', 'queued', 'submitted'])
    .execute()
  const found = waiting.find((action) => {
    const validBefore = action.detail?.validBefore ?? Infinity
    return isOpen(action) && action.amount === offer.amount && validBefore * SECOND > now + MAX_WAIT
  })
  const id = found?.id ?? null
  await sql
    .insertInto('purchases')
    .values({ ...known, id })
    .execute()
  return id
}

async function waitUntilRecorded(context: Context, actor: Actor, id: Hex): Promise<ActionRow> {
  const deadline = AbortSignal.timeout(context.chain.agent ? MAX_WAIT : 0)
  for (; ; await setTimeout(50)) {
    const action = await get(scope(context, actor.owner), id)
    const onItsWay = action.status === 'queued' || action.status === 'submitted'
    if (!onItsWay || action.detail?.validBefore || deadline.aborted || context.stopping.aborted) return action
  }
}

function releaseHeaders(context: Context, actor: Actor, id: Hex, offer: Offer): Promise<Purchase['headers']> {
  return transact(context, actor.owner, async (tx) => {
    const action = await get(tx, id)
    const authorization = action.detail ?? {}
    const { validBefore } = authorization
    const vault = await snapshotOf(tx)
    if (!vault || !validBefore || action.withdrawal || (action.status !== 'submitted' && action.status !== 'confirmed'))
      return null
    const recordedIn = authorization.vault ?? idAddressOf(vault)
    if (recordedIn !== vault.address && action.status === 'submitted') {
      if (action.note !== ENDED_BY_MOVE) await transition(tx, action, 'submitted', { note: ENDED_BY_MOVE })
      return null
    }
    const detail = { ...authorization, taken: true }
    await tx.sql.updateTable('actions').set({ detail }).where('id', '=', id).execute()
    return headersFor(offer, { vault: recordedIn, id, validBefore })
  })
}

/** Judges a 402 like any payment and, once the vault has recorded the transfer, returns the header. It never fetches the URL. */
export async function purchase(context: Context, actor: Actor, key: string, body: PurchaseRequest): Promise<Purchase> {
  const offer = read(await tokenDomain(context), body.paymentRequired)
  const { to, amount, seconds, url } = offer
  const earlier = await transact(context, actor.owner, (tx) => findEarlierPurchase(tx, actor, key, offer))
  const request = { kind: 'x402', to, amount, memo: url, detail: { seconds } } as const
  const [{ id, ...ordered }] = (
    earlier
      ? [await get(scope(context, actor.owner), earlier)]
      : await submit(context, actor, { key, requests: [request] })
  ) as [ActionRow]
  if (ordered.to !== to || ordered.amount !== amount) throw conflict()
  const action = await waitUntilRecorded(context, actor, id)
  const headers = await releaseHeaders(context, actor, id, offer)
  const shown = headers ? action : await get(scope(context, actor.owner), id)
  return { ...(await presentOne(context, actor, shown)), headers }
}
