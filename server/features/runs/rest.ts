import { MAX_NAME, THE_REST } from '../../../shared/api/runs.ts'
import type { StoredRow, StoredRun } from '../../db/tables/runs.ts'
import type { Scope } from '../../journal/journal.ts'
import { type Progress, progressOf } from './progress.ts'
import { isGoing, twinsOf } from './repeats.ts'
import * as Runs from './runs.ts'

/** The name of a run of what another left unpaid. It differs, so that the whole sheet is never compared with that part. */
export function restNameOf({ name }: StoredRun): string {
  if (name?.endsWith(THE_REST)) return name
  const start = (name ?? 'Sheet').slice(0, MAX_NAME - THE_REST.length).replace(/\p{Surrogate}$/u, '')
  return `${start}${THE_REST}`
}

/** The rows that runs of this one's rest have sent. A name may have stood for another address by then. */
async function sentAsRest(at: Scope, run: StoredRun): Promise<StoredRow[]> {
  const later = await at.sql
    .selectFrom('runs')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, sheet: Runs.sheetIdOf(restNameOf(run)) }))
    .where('startedAt', '>=', run.startedAt)
    .where('id', '!=', run.id)
    .execute()
  const sent = []
  for (const one of later) {
    const { paid, sending } = await progressOf(at, one)
    sent.push(...paid, ...sending)
  }
  return sent
}

/** The unpaid and denied rows of a signed run, but for those that a later payment may have made up for. */
export async function stillOwed(at: Scope, { run, unpaid, denied }: Progress): Promise<StoredRow[]> {
  const left = run.rows.filter((row) => unpaid.includes(row) || denied.includes(row))
  if (run.startedAt === null || left.length === 0) return []
  const twins = await twinsOf(at, run.rows, run.startedAt)
  const sent = await sentAsRest(at, run)
  const isSent = ({ line, given, amount }: StoredRow): boolean =>
    sent.some((one) => one.line === line && one.given === given && one.amount === amount)
  return left.filter((row) => !twins(row).some(isGoing) && !isSent(row))
}

/**
 * Notes the rows that the last run paid, if that run is unfinished: the sheet may have come back only for the others.
 * A row that was denied then counts as unfinished only if it can be paid now. Returns whether it noted any.
 */
export async function notePaidEarlier(at: Scope, rows: StoredRow[], last: StoredRun): Promise<boolean> {
  const progress = await progressOf(at, last)
  const isAllowedNow = ({ given }: StoredRow): boolean => rows.some((row) => row.given === given && row.included)
  const owed = await stillOwed(at, progress)
  if (!owed.some((row) => row.verdict !== 'deny' || isAllowedNow(row))) return false
  const paid = rows.filter((row) =>
    progress.paid.some(({ to, given, amount }) => amount === row.amount && (to === row.to || given === row.given)),
  )
  for (const { unusual } of paid)
    unusual.push({ code: 'PAID_EARLIER', message: 'The last run paid this row, though not all of the others.' })
  return paid.length > 0
}
