import { encodeFunctionData, type Hex } from 'viem'
import type { Schedule } from '../../../shared/api/schedules.ts'
import { BursarError } from '../../../shared/errors.ts'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { isHonoured, type Series } from '../../../shared/kinds/schedule.ts'
import { DAY } from '../../../shared/time.ts'
import { VALID_FOR } from '../../../shared/typed-data/series.ts'
import { payeeCards } from '../../actions/present.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import * as Calls from '../../chain/calls.ts'
import type { Core } from '../../core.ts'
import type { ScheduleTables } from '../../db/tables/schedules.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { firstUnsigned } from './dates.ts'

/** How long before the first unsigned date the owner is asked to renew. */
export const NOTICE = 14 * DAY

type Progress = ScheduleTables['schedules']

/** A signed schedule: its terms, and how far it has got. */
export type Running = Series & Progress

export async function find(at: Scope, id: Hex): Promise<Running | undefined> {
  const terms = await Memories.get(at, 'schedule', id)
  const progress = await at.sql
    .selectFrom('schedules')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, id }))
    .executeTakeFirst()
  return terms && progress && { ...terms, ...progress }
}

export async function get(at: Scope, id: Hex): Promise<Running> {
  const found = await find(at, id)
  if (!found) throw new BursarError('NOT_FOUND', 'There is no such schedule. It may have ended.', 404)
  return found
}

export async function all(at: Scope): Promise<Running[]> {
  const rows = await at.sql.selectFrom('schedules').selectAll().where('owner', '=', at.owner).execute()
  const terms = new Map((await Memories.list(at, ['schedule'])).map(({ subject, value }) => [subject, value]))
  return rows.flatMap((row) => {
    const found = terms.get(row.id)
    return found ? { ...found, ...row } : []
  })
}

export async function update({ sql, owner }: Tx, id: Hex, patch: Partial<Progress>): Promise<void> {
  await sql
    .updateTable('schedules')
    .set(patch)
    .where((eb) => eb.and({ owner, id }))
    .execute()
}

/** Where a schedule stands once every date up to `time` has been dealt with. */
export function past({ dueTimes }: Pick<Series, 'dueTimes'>, time: number): Pick<Progress, 'doneUntil' | 'nextAt'> {
  return { doneUntil: time, nextAt: dueTimes.find((due) => due > time) ?? null }
}

/** Has the agent use up the id of a run or a series, so that not even a thief with its key can have that paid. */
export async function voidOnChain({ chain }: Core, tx: Tx, id: Hex): Promise<void> {
  const vault = await snapshotOf(tx)
  if (!chain.agent || !vault?.mandate) return
  const data = encodeFunctionData({ abi: vaultAbi, functionName: 'void', args: [id] })
  await Calls.enqueue(tx, { to: vault.address, data, expiresAt: tx.now + VALID_FOR })
}

/** The schedules as the API shows them, the soonest first. */
export async function list(at: Scope): Promise<Schedule[]> {
  const running = await all(at)
  const vault = await snapshotOf(at)
  const cardOf = await payeeCards(
    at,
    running.map(({ to }) => to),
  )
  return running
    .sort((a, b) => (a.nextAt ?? 0) - (b.nextAt ?? 0))
    .map((schedule) => {
      const { id, to, amount, memo, when, timeZone, dueTimes, doneUntil } = schedule
      const upcoming = dueTimes.filter((due) => due > doneUntil)
      const runsOut = (firstUnsigned(schedule) ?? Infinity) - NOTICE <= at.now
      const renewal = upcoming[0] && !isHonoured(schedule, vault) ? 'voided' : runsOut ? 'due' : undefined
      return { id, to, amount, memo, when, timeZone, upcoming, renewal, ...cardOf(to) }
    })
}
