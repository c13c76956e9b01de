import * as Calls from '../chain/calls.ts'
import { COULD_BE_MINED } from '../chain/sender/notes.ts'
import type { Core } from '../core.ts'
import type { ActionRow, Withdrawal } from '../db/tables/core.ts'
import { type Scope, type Tx, transact } from '../journal/journal.ts'
import { deliver } from './deliver.ts'
import { transition } from './transition.ts'

/** What is to become of an action. `patch` and `data` go with its last step, if it can take that step at once. */
export type Stop = Withdrawal & { action: ActionRow; patch?: Parameters<typeof transition>[3]; data?: object }

const SENT_TOGETHER =
  'It was signed together with a payment that was stopped. Unless that transaction is mined, it will be sent again by itself.'

const SIGNED_EARLIER = `It was signed with an earlier agent key or sending mode, and ${COULD_BE_MINED}`

/** The note of an action that was stopped after it was signed, for as long as the chain has not decided. */
export function stoppingNote({ note }: Withdrawal): string {
  return `${note} Bursar no longer sends it, but it was already signed, and a node that has it may still mine it.`
}

/** Whether an action is signed and stopped, and the chain has yet to show whether it was paid. */
export function isStopping({ status, withdrawal, detail }: ActionRow): boolean {
  return status === 'submitted' && withdrawal !== null && !detail?.validBefore
}

/**
 * A warning for an action that ends unpaid, if it was also signed with an earlier agent key or sending mode. The
 * sender cannot take over that nonce, so the chain never proves that the action will stay unpaid.
 */
export async function earlierSigning(
  { chain }: Core,
  { sql }: Scope,
  { callId }: ActionRow,
): Promise<string | undefined> {
  if (!callId) return undefined
  const attempt = await sql
    .selectFrom('attempts')
    .select('hash')
    .where((eb) => eb.and({ callId, empty: 0 }))
    .where('lane', '!=', chain.transport?.lane ?? '')
    .limit(1)
    .executeTakeFirst()
  return attempt && SIGNED_EARLIER
}

/** The warning from `earlierSigning`, if the action's note has it. Whatever rewrites the note must keep it. */
export function warningIn({ note }: Pick<ActionRow, 'note'>): string | undefined {
  return note?.includes(SIGNED_EARLIER) ? SIGNED_EARLIER : undefined
}

/** Whether an action was ended with a warning that a transaction for it may still exist. */
export function mayStillBePaid({ status, note }: ActionRow): boolean {
  return ['cancelled', 'expired', 'failed', 'rejected'].includes(status) && Boolean(note?.includes(COULD_BE_MINED))
}

/** The actions of a call that are still on their way. */
export async function carriedBy({ sql }: Scope, callId: string): Promise<ActionRow[]> {
  const actions = await sql.selectFrom('actions').selectAll().where('callId', '=', callId).orderBy('position').execute()
  return actions.filter(({ status }) => status === 'queued' || status === 'submitted')
}

/** Sends actions in a new call, once their old call can no longer be mined. */
export async function sendAgain(core: Core, tx: Tx, actions: ActionRow[]): Promise<void> {
  const queued = []
  for (const action of actions)
    queued.push(
      action.status === 'queued' ? action : await transition(tx, action, 'queued', { txHash: null, withdrawal: null }),
    )
  await deliver(core, tx, queued)
}

async function markStopping(tx: Tx, { action, as, note }: Stop): Promise<void> {
  // If it is already being ended, keep the first reason. An action that was only to be held can still be ended.
  if (action.withdrawal && (action.withdrawal.as !== 'held' || as === 'held')) return
  const withdrawal = { as, note }
  if (isStopping({ ...action, withdrawal }))
    await transition(tx, action, 'submitted', { withdrawal, note: stoppingNote(withdrawal) })
  // It is in a block already, so this matters only if a reorg takes it out.
  else await tx.sql.updateTable('actions').set({ withdrawal }).where('id', '=', action.id).execute()
}

/** Takes the last step of a stop, for an action that no current call can pay. */
export async function endNow(core: Core, tx: Tx, { action, as, note, patch, data }: Stop): Promise<void> {
  const warning = await earlierSigning(core, tx, action)
  await transition(tx, action, as, { note: warning ? `${note} ${warning}` : note, ...patch }, data)
}

/**
 * Stops actions. One that is not signed ends at once. One that is signed stays `submitted`, and keeps its budget,
 * until the chain shows what became of it. Either way, the rest of its batch goes in a new call.
 */
export async function stopEach(core: Core, tx: Tx, stops: Stop[]): Promise<void> {
  const unsent = new Map<string, boolean>()
  for (const one of stops) {
    const { action } = one
    const { callId } = action
    if (callId && !unsent.has(callId)) unsent.set(callId, await Calls.withdraw(tx, callId))
    // An action that is known only from the vault's logs has no call to withdraw.
    const endsNow = callId ? unsent.get(callId) : action.status === 'held'
    if (endsNow) await endNow(core, tx, one)
    else await markStopping(tx, one)
  }
  for (const [callId, isUnsent] of unsent) {
    const rest = (await carriedBy(tx, callId)).filter(({ withdrawal }) => !withdrawal)
    if (isUnsent) await sendAgain(core, tx, rest)
    else
      for (const action of rest)
        if (action.note !== SENT_TOGETHER) await transition(tx, action, action.status, { note: SENT_TOGETHER })
  }
}

export type StopOptions = {
  /** `queued` stands for everything that was let through and is not yet settled on the chain. */
  statuses: ('held' | 'queued')[]
  /** Which of those to stop; by default, all. */
  where?: (action: ActionRow) => boolean
  note: string
}

/** Cancels waiting actions for a reason other than a rule, such as the owner's request or a stopped schedule. */
export async function stop(core: Core, tx: Tx, { statuses, where = () => true, note }: StopOptions): Promise<void> {
  const all = tx.sql.selectFrom('actions').selectAll().orderBy('seq')
  const own = all.where('owner', '=', tx.owner)
  const found = await own.where('status', 'in', statuses).execute()
  if (statuses.includes('queued')) {
    const unsettled = tx.sql
      .selectFrom('calls')
      .select('id')
      .where((eb) => eb.and({ status: 'signed', owner: tx.owner }))
    const justMined = await all.where('callId', 'in', unsettled).execute()
    found.push(...(await own.where('status', '=', 'submitted').execute()))
    found.push(...justMined.filter(({ status }) => status === 'confirmed'))
  }
  await stopEach(
    core,
    tx,
    found.filter(where).map((action) => ({ action, as: 'cancelled', note })),
  )
}

/** Ends the held actions that have waited too long, for every owner. The sender ends those that were let through. */
export async function expireHeld(core: Core): Promise<void> {
  const overdue = (sql: Scope['sql']) =>
    sql.selectFrom('actions').where('status', '=', 'held').where('expiresAt', '<=', core.clock.now())
  for (const { owner } of await overdue(core.db.sql).select('owner').distinct().execute())
    await transact(core, owner, async (tx) => {
      for (const action of await overdue(tx.sql).selectAll().where('owner', '=', owner).orderBy('seq').execute())
        await transition(tx, action, 'expired', {
          note: `It was not approved in time. ${warningIn(action) ?? 'Nothing was paid.'}`,
        })
    })
}
