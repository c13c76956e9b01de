import { type Address, type Hex, hashTypedData } from 'viem'
import { agentId } from '../../shared/actor.ts'
import { APPROVAL_SECONDS, type ApproveRequest } from '../../shared/api/payments.ts'
import { BursarError } from '../../shared/errors.ts'
import { MINUTE, SECOND } from '../../shared/time.ts'
import * as Signature from '../chain/signature.ts'
import type { Core } from '../core.ts'
import type { ActionRow, SignedApproval } from '../db/tables/core.ts'
import { type Scope, scope, type Tx, transact } from '../journal/journal.ts'
import { approvalOf, recentDues, termsOf } from './approval.ts'
import { deliver, queued } from './deliver.ts'
import { inputFor } from './facts.ts'
import { decide, journalled, lookAgain } from './judge.ts'
import { get } from './list.ts'
import type { Actor } from './order.ts'
import { snapshotOf } from './snapshot.ts'
import { isStopping, mayStillBePaid, stop, warningIn } from './stop.ts'
import { transition } from './transition.ts'

/** An approval must stay valid for at least this long, so that the sender has time to deliver it. */
export const MARGIN = 5 * MINUTE

export const CANCELLED_BY_OWNER = 'You cancelled it.'

export function assertHeld({ status, expiresAt }: ActionRow, now: number): void {
  const state = status === 'held' && (expiresAt ?? Infinity) <= now ? 'expired' : status
  if (state !== 'held') throw new BursarError('NOT_HELD', `This payment is not waiting for you: it is ${state}.`, 409)
}

/** Reads the vault, and checks the owner's signature of an action's approval. */
export async function verifyApproval(
  core: Core,
  at: Scope,
  held: ActionRow,
  request: ApproveRequest,
): Promise<SignedApproval> {
  const { owner } = at
  await lookAgain(core, owner)
  const vault = await snapshotOf(at)
  if (!vault) throw new BursarError('NO_VAULT', 'You have no vault.', 409)

  const dues = request.due === undefined ? recentDues(at.now) : [request.due * SECOND]
  if (dues.some((due) => due > at.now || due + APPROVAL_SECONDS * SECOND - MARGIN < at.now))
    throw new BursarError('APPROVAL_EXPIRED', 'This approval is not valid at this time. Sign a new one.')
  const hashes = dues.map((due) => hashTypedData(approvalOf(core.chain, vault, held, due)))
  const { index, signature } = await Signature.verify(core.chain, { owner, hashes, signature: request.signature })
  return { ...termsOf(vault, held, dues[index] as number), index: 0, signature }
}

/** Lets a held action through by the owner's signature. That lifts holds; if a denial applies now, it stays held. */
export async function approve(core: Core, owner: Address, id: Hex, request: ApproveRequest): Promise<ActionRow> {
  const at = scope(core, owner)
  const held = await get(at, id)
  if (held.approval) return held
  assertHeld(held, at.now)
  const approval = await verifyApproval(core, at, held, request)
  // An agent's payment is denied if that agent has ended. A scheduled run is judged as the owner's own order.
  const actor = agentId(held.actor) === undefined ? 'owner' : held.actor
  return release(core, { owner, id: actor }, id, async () => approval)
}

/** Judges a held action again with an approval that has been verified, and queues it if nothing objects. */
export function release(
  core: Core,
  actor: Actor,
  id: Hex,
  approvalIn: (tx: Tx) => Promise<SignedApproval>,
): Promise<ActionRow> {
  return transact(core, actor.owner, async (tx) => {
    const action = await get(tx, id)
    if (action.approval) return action
    assertHeld(action, tx.now)
    const approval = await approvalIn(tx)
    const detail = action.detail ?? {}
    const { kind, to, amount } = action
    const asked = { kind, to, amount, name: detail.name, detail, signed: { id, approval } }
    const input = await inputFor(core, tx, actor, asked)
    const decision = decide(input)
    const { reasons } = decision
    if (reasons[0]) throw new BursarError(reasons[0].code, reasons.map(({ message }) => message).join(' '), 409)
    const data = { decision: journalled(input, decision) }
    const next = await transition(tx, action, 'queued', queued(core, tx.now, approval), data)
    await deliver(core, tx, [next])
    return next
  })
}

export async function rejectIn(tx: Tx, id: Hex): Promise<ActionRow> {
  const action = await get(tx, id)
  if (action.status === 'rejected') return action
  assertHeld(action, tx.now)
  return transition(tx, action, 'rejected', { note: warningIn(action) ?? null })
}

export function reject(core: Core, owner: Address, id: Hex): Promise<ActionRow> {
  return transact(core, owner, (tx) => rejectIn(tx, id))
}

/**
 * Takes back an action. Unlike a rejection, it says nothing about the payee. A signed one can only be left stopping,
 * so it is refused unless `signed` is set: a caller that took success for "never paid" might order it again.
 */
export function cancel(core: Core, owner: Address, id: Hex, { signed = false } = {}): Promise<ActionRow> {
  return transact(core, owner, async (tx) => {
    await stop(core, tx, { statuses: ['held', 'queued'], where: (one) => one.id === id, note: CANCELLED_BY_OWNER })
    const action = await get(tx, id)
    const isCancelled = action.status === 'cancelled'
    const mayBePaid = isStopping(action) || (isCancelled && mayStillBePaid(action))
    if (mayBePaid ? signed : isCancelled) return action
    const message = mayBePaid
      ? 'This payment is already signed, and may be paid. To try to stop it, cancel it with "?signed=true".'
      : 'This payment is on the chain or has ended, so it cannot be cancelled.'
    throw new BursarError('NOT_WAITING', message, 409)
  })
}
