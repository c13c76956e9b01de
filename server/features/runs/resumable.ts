import { CANCELLED_BY_OWNER, MARGIN } from '../../actions/answer.ts'
import { validUntil } from '../../actions/deliver.ts'
import { BLOCKED } from '../../actions/rejudge.ts'
import { runOf } from '../../actions/sheet.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { type ActionRow, OwnerApproval } from '../../db/tables/core.ts'
import type { Scope } from '../../journal/journal.ts'
import type { Progress } from './progress.ts'
import { isGoing, twinsOf } from './repeats.ts'

export type Approved = ActionRow & { approval: OwnerApproval }

/**
 * The unpaid rows that their signature can still send. It leaves out one that the owner cancelled or blocked, and one
 * that may have been paid another way: by a later payment like it, or by the agent or the schedule that ordered it.
 */
export async function resumableOf(at: Scope, { run, unpaid, actions }: Progress): Promise<Approved[]> {
  if (run.startedAt === null || run.cancelledAt !== null || unpaid.length === 0) return []
  // After a wipe, a retry or an import can bring a run back without its signature.
  if (!run.signEach && !run.signature) return []
  const vault = await snapshotOf(at)
  const twins = await twinsOf(at, run.rows, run.startedAt)
  return unpaid.flatMap((row) => {
    const action = actions.get(row.id)
    const approval = OwnerApproval.safeParse(action?.approval).data
    if (!action || !approval || action.actor !== 'owner' || runOf(action) !== run.id) return []
    const holds = approval.epoch === vault?.epoch && validUntil(approval) - MARGIN > at.now
    const isUnwanted = [CANCELLED_BY_OWNER, BLOCKED].some((note) => action.note?.startsWith(note))
    return holds && !isUnwanted && !twins(row).some(isGoing) ? { ...action, approval } : []
  })
}
