import { CANCELLED_BY_OWNER, MARGIN } from '../../actions/answer.ts'
import { validUntil } from '../../actions/deliver.ts'
import { BLOCKED } from '../../actions/rejudge.ts'
import { runOf } from '../../actions/sheet.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { mayStillBePaid } from '../../actions/stop.ts'
import { type ActionRow, OwnerApproval } from '../../db/tables/core.ts'
import type { StoredRow } from '../../db/tables/runs.ts'
import type { Scope } from '../../journal/journal.ts'
import type { Progress } from './progress.ts'
import { stillOwed } from './rest.ts'

export type Approved = ActionRow & { approval: OwnerApproval }

/** The vault that an approval is good for. A move keeps the epoch, so that does not tell. */
async function signedFor({ sql }: Scope, { run }: Progress, { callId }: ActionRow): Promise<string | undefined> {
  if (run.terms) return run.terms.vault
  const call = await sql.selectFrom('calls').select('to').where('id', '=', callId).executeTakeFirst()
  return call?.to
}

/**
 * The unpaid rows that their signature can still send. It leaves out one that the owner cancelled or blocked, and one
 * that may have been paid another way: by a later payment like it, or by the agent or the schedule that ordered it.
 */
export async function resumableOf(at: Scope, progress: Progress): Promise<Approved[]> {
  const { run, unpaid, actions } = progress
  if (run.startedAt === null || run.cancelledAt !== null || unpaid.length === 0) return []
  // After a wipe, a retry or an import can bring a run back without its signature.
  if (!run.signEach && !run.signature) return []
  const vault = await snapshotOf(at)
  const resumable = []
  for (const row of await stillOwed(at, progress)) {
    const action = actions.get(row.id)
    const approval = OwnerApproval.safeParse(action?.approval).data
    if (!action || !approval || action.actor !== 'owner' || runOf(action) !== run.id) continue
    const holds = approval.epoch === vault?.epoch && validUntil(approval) - MARGIN > at.now
    const isUnwanted = [CANCELLED_BY_OWNER, BLOCKED].some((note) => action.note?.startsWith(note))
    if (holds && !isUnwanted && (await signedFor(at, progress, action)) === vault?.address)
      resumable.push({ ...action, approval })
  }
  return resumable
}

/** The rows of a sheet that only a new run can pay. There are none while this one can still send something. */
export async function restOf(at: Scope, progress: Progress): Promise<StoredRow[]> {
  const { run, waiting, sending, actions } = progress
  // The server that exported a run may have paid more of it since.
  if (run.source === 'held' || run.rows[0]?.outcome || waiting.length + sending.length > 0) return []
  if ((await resumableOf(at, progress)).length > 0) return []
  return (await stillOwed(at, progress)).filter(({ id }) => {
    const action = actions.get(id)
    return !action || !mayStillBePaid(action)
  })
}
