import type { Address, Hex } from 'viem'
import { MAX_PAYMENTS } from '../../shared/api/payments.ts'
import { BursarError } from '../../shared/errors.ts'
import { explainMissedMove, missedMoves } from '../chain/missed-moves.ts'
import type { Core } from '../core.ts'
import type { ActionRow } from '../db/tables/core.ts'
import { type Scope, type Tx, transact } from '../journal/journal.ts'
import { backlogRefusal, HELD_FOR } from './backlog.ts'
import { deliver, queued } from './deliver.ts'
import { type Judgement, journalled, judge, lookAgain, restsOnSnapshot } from './judge.ts'
import { type Actor, fingerprintOf, idAddressOf, idOf, type Order } from './order.ts'
import { matchRetries } from './retries.ts'
import { snapshotOf } from './snapshot.ts'
import { create } from './transition.ts'

export function conflict(): BursarError {
  return new BursarError('IDEMPOTENCY_CONFLICT', 'This Idempotency-Key was already used for another order.', 409)
}

/** The actions that an actor's key has made, in order. */
export function byKey({ sql, owner }: Scope, actor: Actor, key: string): Promise<ActionRow[]> {
  return sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, actor: actor.id, key }))
    .orderBy('position')
    .execute()
}

type Identity = Pick<ActionRow, 'id' | 'key' | 'position' | 'fingerprint'>

function store(core: Core, tx: Tx, actor: Actor, identity: Identity, judgement: Judgement): Promise<ActionRow> {
  const { request, input, decision } = judgement
  const { kind, to, amount, name, signed } = request
  const { verdict, reasons, used } = decision
  const detail = request.detail || name ? { ...request.detail, name } : null
  const validFor = signed && 'validFor' in signed.approval ? signed.approval.validFor : HELD_FOR
  const states = {
    approve: { status: 'queued', ...queued(core, tx.now, signed?.approval) },
    hold: { status: 'held', expiresAt: tx.now + validFor },
    deny: { status: 'denied' },
  } as const
  return create(
    tx,
    {
      ...identity,
      kind,
      to,
      amount,
      detail,
      memo: request.memo || null,
      actor: actor.id,
      actorName: actor.name ?? null,
      verdict,
      reasons,
      used,
      createdAt: tx.now,
      ...states[verdict],
    },
    { decision: journalled(input, decision) },
  )
}

/** Judges an order and reserves its money. If `needsChain` is true of a judgement, it stops and returns nothing. */
async function place(
  core: Core,
  tx: Tx,
  actor: Actor,
  order: Order,
  needsChain: (judgement: Judgement) => boolean,
): Promise<ActionRow[] | undefined> {
  const { key, requests } = order
  const fingerprint = fingerprintOf(order)
  const earlier = await byKey(tx, actor, key)
  if (earlier.some((action) => action.fingerprint !== fingerprint)) throw conflict()
  if (earlier.length === requests.length) return earlier

  const vault = idAddressOf(await snapshotOf(tx))
  const ids = requests.map(({ signed }, index) => signed?.id ?? idOf(core.chain.id, vault, actor, key, index))
  // After a restore, this order may already have been read from the vault's logs when it is retried.
  const known = await tx.sql.selectFrom('actions').selectAll().where('id', 'in', ids).execute()
  const actions = new Map(known.map((action) => [action.id, action]))
  const fresh = requests.filter(({ to, amount }, index) => {
    const action = actions.get(ids[index] as Hex)
    if (action && (action.owner !== tx.owner || action.to !== to || action.amount !== amount)) throw conflict()
    return !action
  })
  await matchRetries(tx, actor, order, { ids, found: actions })

  const judgements = await judge(core, tx, actor, fresh)
  if (judgements.some(needsChain)) return undefined
  for (const { decision } of judgements) {
    const refusal = await backlogRefusal(tx, actor, decision.verdict)
    if (refusal) throw refusal
  }
  const going = []
  for (const judgement of judgements) {
    const position = requests.indexOf(judgement.request)
    const action = await store(core, tx, actor, { id: ids[position] as Hex, key, position, fingerprint }, judgement)
    actions.set(action.id, action)
    if (action.status === 'queued') going.push(action)
  }
  await deliver(core, tx, going)
  return ids.flatMap((id) => actions.get(id) ?? [])
}

async function assertClock(core: Core): Promise<void> {
  if ((await core.checkClock()) === 'ahead')
    throw new BursarError('CLOCK_AHEAD', "The server's clock is ahead of the chain's, so nothing was decided.", 503)
}

/** No verdict would be true of an order that a vault which the server cannot see may have paid. */
async function assertFollowed({ db }: Core, owner: Address): Promise<void> {
  const move = (await missedMoves(db.sql)).get(owner)
  if (move) throw new BursarError('MOVE_MISSED', explainMissedMove(move), 503)
}

/** Checks the clock and reads the vault, as `submit` would, for a caller that goes on to `submitIn`. */
export async function prepare(core: Core, owner: Address): Promise<void> {
  await assertClock(core)
  await assertFollowed(core, owner)
  await lookAgain(core, owner)
}

/** `submit`, inside a transaction that the caller holds. It uses the stored snapshot, so read the vault first. */
export async function submitIn(core: Core, tx: Tx, actor: Actor, order: Order): Promise<ActionRow[]> {
  return (await place(core, tx, actor, order, () => false)) ?? []
}

/** The one way to order anything. Whatever the verdicts, each request becomes an action, and a retry returns those. */
export async function submit(core: Core, actor: Actor, order: Order): Promise<ActionRow[]> {
  if (order.requests.length > MAX_PAYMENTS)
    throw new BursarError('TOO_MANY', `One order can hold at most ${MAX_PAYMENTS} payments.`, 413)
  await assertClock(core)
  await assertFollowed(core, actor.owner)
  const own = { ...order, requests: order.requests.map((request) => ({ ...request })) }
  const placed = await transact(core, actor.owner, (tx) => place(core, tx, actor, own, restsOnSnapshot))
  if (placed) return placed
  await lookAgain(core, actor.owner)
  return transact(core, actor.owner, (tx) => submitIn(core, tx, actor, own))
}
