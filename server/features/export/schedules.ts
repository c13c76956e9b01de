import { encodeFunctionData, type Hex, keccak256 } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { type Series, seriesIn } from '../../../shared/kinds/schedule.ts'
import { runId } from '../../../shared/typed-data/approval.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { isUsed } from '../schedules/used.ts'
import type { Remembered } from './read.ts'

/** Whether the vault has used an id, or this server is about to have it voided. */
async function isSpent(core: Core, at: Scope, id: Hex): Promise<boolean> {
  const { sql, owner } = at
  const data = encodeFunctionData({ abi: vaultAbi, functionName: 'void', args: [id] })
  const voiding = await sql
    .selectFrom('calls')
    .select('id')
    .where((eb) => eb.and({ owner, data }))
    .where('status', 'in', ['queued', 'signed'])
    .executeTakeFirst()
  return voiding !== undefined || isUsed(core, at, id)
}

/** The dates after `after`, less those at their start that were paid or skipped under any of these ids. */
async function datesLeft(core: Core, at: Scope, series: Series, ids: Hex[], after: number): Promise<number[]> {
  const dates = series.dueTimes.filter((due) => due > after)
  for (const [index, due] of dates.entries()) {
    const spent = await Promise.all(ids.map((id) => isSpent(core, at, runId(id, due))))
    if (!spent.includes(true)) return dates.slice(index)
  }
  return []
}

/**
 * Makes a file's schedule signable here, without the dates that were paid or skipped. The vault is asked as well as the
 * file, which may be older than a skip. If a stop or a wipe voided the id, it is hashed until an unused one is found.
 */
export async function asItStands(core: Core, at: Scope, memory: Remembered): Promise<Remembered> {
  const { change, doneUntil = 0 } = memory
  const series = seriesIn([change])
  const vault = series && (await snapshotOf(at))
  if (!series || ![vault?.address, vault?.predecessor].includes(series.vault)) return memory
  const voided: Hex[] = []
  let { id } = series
  for (; await isSpent(core, at, id); id = keccak256(id)) voided.push(id)

  const running = await Memories.get(at, 'schedule', id)
  const isCovered = running && Math.max(...running.dueTimes) >= Math.max(...series.dueTimes)
  // Under a new id, a past date could be paid again.
  const after = voided.length > 0 ? Math.max(doneUntil, at.now) : doneUntil
  const value = isCovered
    ? running
    : { ...change.value, dueTimes: await datesLeft(core, at, series, [...voided, id], after) }
  return { ...memory, change: { ...change, subject: id, value }, formerSubject: voided.at(-1) }
}
