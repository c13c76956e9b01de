import type { Address, Hex } from 'viem'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import { BursarError } from '../../../shared/errors.ts'
import { isHonoured } from '../../../shared/kinds/schedule.ts'
import { SECOND } from '../../../shared/time.ts'
import { runId } from '../../../shared/typed-data/approval.ts'
import { lookAgain } from '../../actions/judge.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { chainTime } from '../../chain/time.ts'
import type { Feature } from '../../context.ts'
import type { Core } from '../../core.ts'
import { each } from '../../each.ts'
import { type Scope, scope, transact } from '../../journal/journal.ts'
import { scheduleEffects } from './effects.ts'
import { renew } from './propose.ts'
import { endVoided, followRun, forgetIfFinished, run, skipUsed } from './runs.ts'
import * as Schedules from './schedules.ts'
import { isUsed } from './used.ts'

/** The chain's clock may be a little behind, and the vault pays nothing early. */
const LAG = 10 * SECOND

/** Finds the runs that are due, and which of their ids, or the series' own id, the vault has already used. */
async function findDue(core: Core, at: Scope, id: Hex): Promise<{ dues: number[]; used: Set<Hex> }> {
  const used = new Set<Hex>()
  const schedule = await Schedules.find(at, id)
  if (!schedule) return { dues: [], used }
  const dues = schedule.dueTimes.filter((due) => due > schedule.doneUntil && due + LAG <= at.now)
  for (const one of [id, ...dues.map((due) => runId(id, due))]) if (await isUsed(core, at, one)) used.add(one)
  return { dues, used }
}

async function runSchedule(server: Core, { owner, id }: { owner: Address; id: Hex }): Promise<void> {
  await lookAgain(server, owner)
  // A clock that is ahead would make future runs look missed, so nothing counts as due before the chain says so.
  const now = Math.min(server.clock.now(), (await chainTime(server.chain.client)) + LAG)
  const core = { ...server, clock: { now: () => now } }
  const { dues, used } = await findDue(core, scope(core, owner), id)
  await transact(core, owner, async (tx) => {
    const schedule = await Schedules.find(tx, id)
    if (!schedule) return
    if (used.has(id)) return endVoided(core, tx, schedule)
    for (const due of schedule.dueTimes.filter((due) => due > schedule.doneUntil && dues.includes(due)))
      await (used.has(runId(id, due)) ? skipUsed : run)(core, tx, schedule, due)
    if (dues[0] || (schedule.renewAt ?? Infinity) > tx.now) return

    await Schedules.update(tx, id, { renewAt: null })
    const voided = !isHonoured(schedule, await snapshotOf(tx))
    const why = voided
      ? 'Revoking an agent voided your signature for it.'
      : 'The dates that you signed are running out.'
    await renew(core, tx, schedule, `${why} Sign to keep this schedule going.`).catch((error) => {
      if (!(error instanceof BursarError)) throw error
      return forgetIfFinished(core, tx, id)
    })
  })
}

/** Orders the runs that are due, and proposes the renewals that are due. */
export async function runDueSchedules(core: Core): Promise<void> {
  const now = core.clock.now()
  const due = await core.db.sql
    .selectFrom('schedules')
    .select(['owner', 'id'])
    .where((eb) => eb.or([eb('nextAt', '<=', now - LAG), eb('renewAt', '<=', now)]))
    .execute()
  await each(due, (row) => runSchedule(core, row))
}

/** Revoking an agent voids every approval. Once there is a mandate again, the owner is asked to sign anew. */
async function followMandate(core: Core, { type }: JournalEvent, owner: Address): Promise<void> {
  if (type !== 'vault.mandate' && type !== 'vault.moved') return
  await transact(core, owner, async (tx) => {
    const vault = await snapshotOf(tx)
    for (const schedule of vault?.mandate ? await Schedules.all(tx) : [])
      if (!isHonoured(schedule, vault)) await Schedules.update(tx, schedule.id, { renewAt: tx.now })
  })
}

export const schedules: Feature = (core) => ({
  effects: scheduleEffects,
  jobs: [{ name: 'schedules', every: 2 * SECOND, needsRightClock: true, run: () => runDueSchedules(core) }],
  followers: [
    {
      name: 'runs',
      async handle(event, owner) {
        await followRun(core, event, owner)
        await followMandate(core, event, owner)
      },
    },
  ],
})
