import { type Address, type Hex, keccak256 } from 'viem'
import * as Money from '../../../shared/money.ts'
import * as Calls from '../../chain/calls.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { LoggedAction, Step } from '../kinds/descriptor.ts'
import { kindOf } from '../kinds/index.ts'
import { rejudgeIfChanged } from '../rejudge.ts'
import { snapshotOf } from '../snapshot.ts'
import { stoppingNote } from '../stop.ts'
import { create, transition } from '../transition.ts'
import type { Event } from './handler.ts'

/** Stands for an approval that the vault checked and this database never saw. */
const UNSEEN_APPROVAL = {}

export function byId({ sql }: Tx, id: Hex): Promise<ActionRow | undefined> {
  return sql.selectFrom('actions').selectAll().where('id', '=', id).executeTakeFirst()
}

/** Finds the stored action that a log is about. If the log reuses another order's id, it gets a new id. */
async function locate(
  { tx, log, inOldVault }: Event<unknown>,
  logged: LoggedAction,
): Promise<{ id: Hex; action: ActionRow | undefined }> {
  const action = await byId(tx, logged.id)
  const fits = action?.amount === logged.amount || (action?.kind === logged.kind && kindOf(logged).amountFromLog)
  const same = action?.owner === tx.owner && action.to === logged.to && fits
  // An old vault cannot know the new one's ids, so with a mandate it can pay one of them again.
  const isReplay = inOldVault && action?.status === 'confirmed' && action.txHash !== log.txHash
  if (!action || (same && !isReplay)) return { id: logged.id, action }
  const id = keccak256(log.key)
  return { id, action: await byId(tx, id) }
}

/** Journals an alarm: the vault did something for an agent that this server did not ask for. */
export async function alarm(
  { tx, log }: Event<unknown>,
  what: string,
  { id, ...data }: { id: Hex; to?: Address; amount?: string },
): Promise<void> {
  const advice = (await Memories.get(tx, 'review'))
    ? 'It may have been ordered after the backup that this server was restored from.'
    : 'If it was not yours, freeze payments and revoke the agent.'
  const summary = `Your vault ${what}, and this server did not order it. ${advice}`
  await tx.record({ type: 'vault.alarm', subject: id, summary, data: { ...data, txHash: log.txHash } })
}

/** Sets the status of the action that a log is about. If this server did not order it, raises an alarm. */
export async function advance(
  event: Event<unknown>,
  logged: LoggedAction,
  { status, patch, what }: Step,
): Promise<void> {
  const { tx, log } = event
  const { kind, to, amount } = logged
  const { id, action } = await locate(event, logged)
  // The amount is too large for its column, and a log that cannot be stored would stop the indexer for every owner.
  if (!action && amount > Money.MAX) return alarm(event, what, { id, to })
  const call = action?.callId ? await Calls.find(tx, action.callId) : undefined
  const expected = action?.actor === 'chain' || (call !== undefined && call.signedAt !== null)

  if (action?.withdrawal && status === 'confirmed')
    patch.note = 'A node already had it, so it was paid before it could be stopped.'
  if (action && action.amount !== amount) patch.note = `It came to ${Money.usdc(amount)}.`
  if (!expected) {
    const note = 'This server did not order it.'
    Object.assign(patch, { note, countedAt: Math.min(log.at ?? tx.now, tx.now) })
    if (logged.approved) patch.approval = action?.approval ?? UNSEEN_APPROVAL
    await alarm(event, what, { id, to, amount: Money.format(amount) })
  }
  if (action) return void (await transition(tx, action, status, patch))
  await create(tx, {
    id,
    kind,
    to,
    amount,
    memo: null,
    actor: 'chain',
    actorName: null,
    key: id,
    position: 0,
    fingerprint: '',
    verdict: 'approve',
    reasons: [],
    used: [],
    status,
    createdAt: patch.countedAt ?? tx.now,
    ...patch,
  })
}

export async function confirm(
  event: Event<unknown>,
  logged: LoggedAction,
  what = `paid ${Money.usdc(logged.amount)} to ${logged.to}`,
): Promise<void> {
  const { txHash, block } = event.log
  const shown = ((await snapshotOf(event.tx))?.block ?? -1) >= block
  const patch = { txHash, block, seenBlock: shown ? block : null }
  await advance(event, logged, { status: 'confirmed', patch, what })
}

/** Has the sender take up an action's call again after a reorg, unless the action has been stopped since. */
export async function reopen({ core, tx }: Event<unknown>, action: ActionRow): Promise<void> {
  if (!action.callId) return
  await Calls.reopen(tx, action.callId)
  const hasMoved = (await Calls.find(tx, action.callId))?.to !== (await snapshotOf(tx))?.address
  if (action.withdrawal || hasMoved) await Calls.withdraw(tx, action.callId)
  if (!action.withdrawal) await rejudgeIfChanged(core, tx, action)
}

/** Puts an action back in flight, when a reorg has taken out the log that confirmed it. */
export async function unconfirm(event: Event<unknown>, logged: LoggedAction): Promise<void> {
  const { tx, log } = event
  const { action } = await locate(event, logged)
  if (action?.status !== 'confirmed' || action.txHash !== log.txHash) return
  const { withdrawal } = action
  const note = withdrawal ? stoppingNote(withdrawal) : 'The chain was reorganised, so it is on its way again.'
  await transition(tx, action, 'submitted', { note })
  await reopen(event, action)
}

/** Ends an action whose log never came back, unless the sender is still delivering it. */
export async function abandon(event: Event<unknown>, logged: LoggedAction): Promise<void> {
  const { tx } = event
  const { action } = await locate(event, logged)
  if (action?.status !== 'submitted') return
  const call = action.callId ? await Calls.find(tx, action.callId) : undefined
  if (call?.status === 'queued' || call?.status === 'signed') return
  await transition(tx, action, 'failed', { note: 'The chain was reorganised, and it is no longer there.' })
}
