import type { Hex } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { isHonoured, type Terms } from '../../../shared/kinds/schedule.ts'
import { DAY } from '../../../shared/time.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { stop } from '../../actions/stop.ts'
import type { Changed, Core, Effects } from '../../core.ts'
import type { Tx } from '../../journal/journal.ts'
import { firstUnsigned } from './dates.ts'
import { assertNew } from './propose.ts'
import { openRuns, originOf } from './runs.ts'
import * as Schedules from './schedules.ts'

function signedPart({ to, amount, dueTimes, vault, epoch }: Terms): string {
  return JSON.stringify([to, amount, dueTimes, vault, epoch])
}

/** Refuses terms that were signed before. The signature names no proposal, so it could otherwise be replayed. */
async function assertUnspent({ sql, owner }: Tx, id: Hex, terms: Terms): Promise<void> {
  const earlier = await sql
    .selectFrom('earlierMemories')
    .select('value')
    .where((eb) => eb.and({ owner, kind: 'schedule', subject: id, signed: 1 }))
    .execute()
  if (earlier.some(({ value }) => signedPart(value as Terms) === signedPart(terms)))
    throw new BursarError('PROPOSAL_EXPIRED', 'This schedule was stopped or replaced since. Make it anew.', 409)
}

async function start(tx: Tx, id: Hex, terms: Terms, { signature, old }: Changed): Promise<void> {
  if (!signature || !isHonoured(terms, await snapshotOf(tx)))
    throw new BursarError('PROPOSAL_EXPIRED', 'Your vault would no longer honour this schedule. Ask again.', 409)
  await assertUnspent(tx, id, terms)
  if (!old) await assertNew(tx, id, terms)
  // A date that passed while a renewal waited counts as missed and is held. A new schedule ignores older dates.
  const doneUntil = (await Schedules.find(tx, id))?.doneUntil ?? tx.now - DAY
  const progress = Schedules.past(terms, doneUntil)
  if (progress.nextAt === null) throw new BursarError('PROPOSAL_EXPIRED', 'Its dates have all passed. Ask again.', 409)
  const unsigned = firstUnsigned(terms)
  const fields = { ...progress, signature, renewAt: unsigned ? unsigned - Schedules.NOTICE : null }
  await tx.sql
    .insertInto('schedules')
    .values({ owner: tx.owner, id, ...fields })
    .onConflict((conflict) => conflict.columns(['owner', 'id']).doUpdateSet(fields))
    .execute()
}

async function end(core: Core, tx: Tx, id: Hex): Promise<void> {
  const row = await tx.sql
    .deleteFrom('schedules')
    .where((eb) => eb.and({ owner: tx.owner, id }))
    .returning('nextAt')
    .executeTakeFirst()
  const waiting = (await openRuns(tx, id)).length > 0
  if (!row?.nextAt && !waiting) return
  const note = 'You stopped its schedule.'
  await stop(core, tx, { statuses: ['held', 'queued'], where: (action) => originOf(action).id === id, note })
  await Schedules.voidOnChain(core, tx, id)
}

export const scheduleEffects: Effects = {
  async schedule(core, tx, change) {
    const id = change.subject as Hex
    await (change.value ? start(tx, id, change.value as Terms, change) : end(core, tx, id))
  },
  async wipe(core, tx, { value }) {
    for (const { id } of value ? await Schedules.all(tx) : []) await end(core, tx, id)
  },
}
