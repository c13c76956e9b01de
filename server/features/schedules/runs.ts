import type { Address, Hex } from 'viem'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { isHonoured, moment } from '../../../shared/kinds/schedule.ts'
import * as Money from '../../../shared/money.ts'
import { MINUTE } from '../../../shared/time.ts'
import { runId } from '../../../shared/typed-data/approval.ts'
import { VALID_FOR } from '../../../shared/typed-data/series.ts'
import { release } from '../../actions/answer.ts'
import { lookAgain } from '../../actions/judge.ts'
import { get } from '../../actions/list.ts'
import type { Actor } from '../../actions/order.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { submitIn } from '../../actions/submit.ts'
import { transition } from '../../actions/transition.ts'
import type { Core } from '../../core.ts'
import type { ActionRow, SignedApproval } from '../../db/tables/core.ts'
import { type Scope, scope, type Tx, transact } from '../../journal/journal.ts'
import { changeIn } from '../../memory/change.ts'
import { dueAfter } from './dates.ts'
import * as Schedules from './schedules.ts'

/** A run that is later than this was missed, and waits for the owner. */
const GRACE = 5 * MINUTE

function actorFor(owner: Address): Actor {
  return { owner, id: 'schedule' }
}

function approvalFor({ id, dueTimes, epoch, signature }: Schedules.Running, due: number): SignedApproval {
  return { id, dueTimes, validFor: VALID_FOR, series: true, epoch, index: dueTimes.indexOf(due), signature }
}

/** The schedule and the due time that a run's key names. */
export function originOf({ actor, key }: ActionRow): { id?: Hex; due: number } {
  const [id, due] = actor === 'schedule' ? key.split(':') : []
  return { id: id as Hex | undefined, due: Number(due) }
}

/** The runs of a schedule that have not ended, oldest first. */
export async function openRuns({ sql, owner }: Scope, id: Hex): Promise<ActionRow[]> {
  const open = await sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, actor: 'schedule' }))
    .where('status', 'in', ['held', 'queued', 'submitted'])
    .orderBy('seq')
    .execute()
  return open.filter((action) => originOf(action).id === id)
}

/** Forgets a schedule that has nothing left to do. */
export async function forgetIfFinished(core: Core, tx: Tx, id: Hex): Promise<void> {
  const schedule = await Schedules.find(tx, id)
  if (!schedule || schedule.nextAt !== null || (await openRuns(tx, id)).length > 0) return
  if (!dueAfter(schedule, Math.max(schedule.doneUntil, tx.now)).next().done) return
  await changeIn(core, tx, [Kinds.change('schedule', id, null)], { via: 'form' })
}

/** Orders the run that is due. Its id comes from the schedule's and the date, so the vault pays it at most once. */
export async function run(core: Core, tx: Tx, schedule: Schedules.Running, due: number): Promise<void> {
  const { id, to, amount, memo, timeZone } = schedule
  const missed = tx.now - due > GRACE ? moment(due, timeZone) : undefined
  const signed = { id: runId(id, due), approval: approvalFor(schedule, due) }
  const request = { kind: 'payment', to, amount: Money.from(amount), memo, signed, missed } as const
  await submitIn(core, tx, actorFor(tx.owner), { key: `${id}:${due}`, requests: [request] })
  await Schedules.update(tx, id, Schedules.past(schedule, due))
}

/** Skips a run that the vault has already paid or voided, which happens after an older backup is restored. */
export async function skipUsed(core: Core, tx: Tx, schedule: Schedules.Running, due: number): Promise<void> {
  const { id, to, amount, timeZone } = schedule
  await Schedules.update(tx, id, Schedules.past(schedule, due))
  const summary = `The ${Money.usdc(amount)} for ${to} that was due on ${moment(due, timeZone)} was already paid or skipped`
  await tx.record({ type: 'schedule.skipped', subject: id, summary, data: { due } })
  await forgetIfFinished(core, tx, id)
}

/** Forgets a schedule that was stopped on the chain, where it can never pay again. */
export async function endVoided(core: Core, tx: Tx, { id, to, amount }: Schedules.Running): Promise<void> {
  const summary = `The schedule of ${Money.usdc(amount)} for ${to} has ended, since your vault shows that it was stopped`
  await tx.record({ type: 'schedule.voided', subject: id, summary })
  await changeIn(core, tx, [Kinds.change('schedule', id, null)], { via: 'chain' })
}

/** Skips the next run. `due` names it, so that a second click does not skip another. */
export async function skip(core: Core, tx: Tx, schedule: Schedules.Running, due: number): Promise<void> {
  const { id, to, amount, timeZone } = schedule
  if (due !== schedule.nextAt)
    throw new BursarError('NOT_NEXT', 'That is not the next payment. It may have been run or skipped already.', 409)
  await Schedules.update(tx, id, Schedules.past(schedule, due))
  await Schedules.voidOnChain(core, tx, runId(id, due))
  const summary = `You skipped the ${Money.usdc(amount)} for ${to} that was due on ${moment(due, timeZone)}`
  await tx.record({ type: 'schedule.skipped', subject: id, summary, data: { due } })
  await forgetIfFinished(core, tx, id)
}

/** Pays a run that waits, by the signature that its schedule already has. */
export async function payRun(core: Core, owner: Address, actionId: Hex): Promise<ActionRow> {
  const { id, due } = originOf(await get(scope(core, owner), actionId, 'schedule'))
  await lookAgain(core, owner)
  return release(core, actorFor(owner), actionId, async (tx) => {
    const schedule = id && (await Schedules.find(tx, id))
    const covered = schedule?.dueTimes.includes(due) && isHonoured(schedule, await snapshotOf(tx))
    if (schedule && covered && due + VALID_FOR - GRACE > tx.now) return approvalFor(schedule, due)
    throw new BursarError('APPROVAL_EXPIRED', 'The schedule’s signature no longer covers this. Approve it anew.', 409)
  })
}

/** Updates a schedule when one of its runs ends. A run that could not be sent is held for the owner. */
export async function followRun(core: Core, { type, subject, data }: JournalEvent, owner: Address): Promise<void> {
  if (data.actor !== 'schedule' || !/^action\.(confirmed|failed|expired|cancelled|rejected|denied)$/.test(type)) return
  await transact(core, owner, async (tx) => {
    const action = await get(tx, subject as Hex)
    const { id } = originOf(action)
    if (!id || type !== `action.${action.status}` || !(await Schedules.find(tx, id))) return
    if (action.approval && (action.status === 'failed' || action.status === 'expired')) {
      const fresh = { approval: null, callId: null, txHash: null, expiresAt: tx.now + VALID_FOR }
      return void (await transition(tx, action, 'held', { ...fresh, note: action.note }))
    }
    if (action.status !== 'confirmed') await Schedules.voidOnChain(core, tx, action.id)
    await forgetIfFinished(core, tx, id)
  })
}
