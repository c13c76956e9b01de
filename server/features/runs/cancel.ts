import type { Address, Hex } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { runOf } from '../../actions/sheet.ts'
import { stop } from '../../actions/stop.ts'
import type { Core } from '../../core.ts'
import type { StoredRun } from '../../db/tables/runs.ts'
import { type Tx, transact } from '../../journal/journal.ts'
import { voidOnChain } from '../schedules/schedules.ts'
import { type Progress, progressOf } from './progress.ts'
import * as Runs from './runs.ts'

/** Has the vault void a sheet whose signature could still pay something. */
export async function voidRest(core: Core, tx: Tx, { run, status }: Progress): Promise<void> {
  const holds = run.signature !== null && run.cancelledAt === null && (run.terms?.expiresAt ?? 0) > tx.now
  if (holds && status !== 'paid') await voidOnChain(core, tx, run.id)
}

/**
 * Stops what is left of a run, with any row that was approved apart from it. Rows that are in a signed transaction
 * are `stopping` until the chain decides. A run that was not yet signed for leaves its held payments as they are.
 */
export function cancelRun(core: Core, owner: Address, id: Hex): Promise<StoredRun> {
  return transact(core, owner, async (tx) => {
    const progress = await progressOf(tx, await Runs.get(tx, id))
    const { run, status, sending } = progress
    if (run.cancelledAt !== null && status !== 'sending') return run
    if (status === 'paid' || run.rows[0]?.outcome)
      throw new BursarError('NOT_WAITING', 'This run has ended, so it cannot be cancelled.', 409)
    const note = 'You cancelled the rest of its run.'
    const rows = new Set(run.startedAt === null ? [] : sending.map((row) => row.id))
    await stop(core, tx, { statuses: ['queued'], where: (action) => runOf(action) === id || rows.has(action.id), note })
    await voidRest(core, tx, progress)
    if (run.startedAt !== null)
      await tx.record({ type: 'run.cancelled', subject: id, summary: `You cancelled the rest of ${Runs.titleOf(run)}` })
    return Runs.update(tx, run, { cancelledAt: tx.now })
  })
}
