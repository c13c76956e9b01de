import { RUN_ENDED } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import type { Feature } from '../../context.ts'
import type { Changed, Core } from '../../core.ts'
import { each } from '../../each.ts'
import { scope, type Tx, transact } from '../../journal/journal.ts'
import { voidRest } from './cancel.ts'
import { type Progress, progressOf } from './progress.ts'
import * as Runs from './runs.ts'

function hasEnded({ waiting, sending }: Progress): boolean {
  return waiting.length + sending.length === 0
}

async function recordEnd(tx: Tx, { run, status, paid, unpaid }: Progress): Promise<void> {
  const [amount, left] = [Runs.totalOf(paid), Runs.totalOf(unpaid)]
  const done = paid.length > 0 ? `${Money.usdc(amount)} in ${counted(paid.length, 'payment')}` : 'nothing'
  const rest = unpaid.length > 0 ? `. Not paid: ${Money.usdc(left)} in ${counted(unpaid.length, 'payment')}` : ''
  await tx.record({
    type: RUN_ENDED,
    subject: run.id,
    summary: `${run.name ? `The run ${JSON.stringify(run.name)}` : 'A run'} paid ${done}${rest}`,
    data: { status, paid: paid.length, unpaid: unpaid.length, total: Money.format(amount) },
  })
  await Runs.update(tx, run, { endedAt: tx.now })
}

/** Journals the end of each run that has nothing more on its way, once. */
async function recordEnds(core: Core): Promise<void> {
  const open = core.db.sql.selectFrom('runs').selectAll().where('endedAt', 'is', null).where('startedAt', '>', 0)
  await each(await open.execute(), async (found) => {
    if (!hasEnded(await progressOf(scope(core, found.owner), found))) return
    await transact(core, found.owner, async (tx) => {
      const run = await Runs.find(tx, found.id)
      const progress = run?.endedAt === null && (await progressOf(tx, run))
      if (progress && hasEnded(progress)) await recordEnd(tx, progress)
    })
  })
}

async function wipe(core: Core, tx: Tx, { value }: Changed): Promise<void> {
  if (!value) return
  const { sql, owner, now } = tx
  const recent = sql.selectFrom('runs').selectAll().where('owner', '=', owner)
  for (const run of await recent.where('startedAt', '>', now - Runs.VALID_FOR).execute())
    await voidRest(core, tx, await progressOf(tx, run))
  // Until every row has been stopped, the rest of a call may still be sent again from its sheet.
  tx.beforeCommit('wipe runs', async () => {
    for (const table of ['runs', 'sheets'] as const) await sql.deleteFrom(table).where('owner', '=', owner).execute()
  })
}

export const runs: Feature = (context) => ({
  effects: { wipe },
  jobs: [{ name: 'runs', every: 2 * SECOND, run: () => recordEnds(context) }],
})
