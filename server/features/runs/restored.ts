import { CHAIN } from '../../../shared/actor.ts'
import { claim } from '../../actions/retries.ts'
import type { StoredRun } from '../../db/tables/runs.ts'
import type { Tx } from '../../journal/journal.ts'
import type { Progress } from './progress.ts'
import * as Runs from './runs.ts'

/** Gives a run back the rows that a restored server knows only from the vault's logs. */
export async function adoptPaid(tx: Tx, { run, actions }: Progress): Promise<StoredRun> {
  if (run.source === 'held' || actions.size === 0) return run
  for (const row of run.rows) {
    const action = actions.get(row.id)
    if (action?.actor !== CHAIN) continue
    const origin = { key: action.key, position: 0, fingerprint: run.fingerprint, memo: row.memo ?? null }
    await claim(tx, action, Runs.ownerAsActor(tx.owner), { ...origin, detail: { run: run.id, name: row.ens } })
  }
  return Runs.start(tx, run)
}
