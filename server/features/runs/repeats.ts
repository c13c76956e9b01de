import { CHAIN } from '../../../shared/actor.ts'
import type { Status } from '../../../shared/api/payments.ts'
import type { Run } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import { DAY } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import { runOf } from '../../actions/sheet.ts'
import { mayStillBePaid } from '../../actions/stop.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { StoredRow, StoredRun } from '../../db/tables/runs.ts'
import type { Scope } from '../../journal/journal.ts'
import { groupBy } from './group.ts'

// Repeats are found among payments, not among runs, so that a wipe or a restore does not hide one.

type Row = Pick<StoredRow, 'id' | 'to' | 'amount'>

const GOING: Status[] = ['queued', 'submitted', 'confirmed']

/** Whether an action was paid, or may still be. */
export function isGoing(action: ActionRow): boolean {
  return GOING.includes(action.status) || mayStillBePaid(action)
}

function lastActive({ createdAt, countedAt }: ActionRow): number {
  return countedAt ?? createdAt
}

/** Finds the other payments since a time that have a row's payee and amount. */
export async function twinsOf(at: Scope, rows: Row[], since = at.now - DAY): Promise<(row: Row) => ActionRow[]> {
  const own = new Set(rows.map(({ id }) => id))
  const found = await at.sql
    .selectFrom('actions')
    .selectAll()
    .where('owner', '=', at.owner)
    .where('to', 'in', [...new Set(rows.map(({ to }) => to))])
    .where('updatedAt', '>=', since)
    .execute()
  const others = found.filter(
    (action) => action.kind === 'payment' && !own.has(action.id) && lastActive(action) >= since,
  )
  const twins = groupBy(others, ({ to, amount }) => `${to} ${Money.format(amount)}`)
  return ({ to, amount }) => twins.get(`${to} ${amount}`) ?? []
}

/**
 * Whether these rows of a sheet repeat the last 24 hours: most were paid, or some were and the others were in a run.
 * Of a run that a restore has lost, only the paid rows are known, so then one match is enough.
 */
async function repeatOfToday(at: Scope, run: StoredRun, rows: StoredRow[]): Promise<Run['repeats']> {
  const twins = await twinsOf(at, run.rows)
  const going = rows.flatMap(twins).filter(isGoing)
  const count = rows.filter((row) => twins(row).some(isGoing)).length
  const isSame = 2 * count > rows.length || rows.every((row) => twins(row).some((twin) => isGoing(twin) || runOf(twin)))
  const [latest] = going.sort((a, b) => b.seq - a.seq)
  if (!latest || !(isSame || going.some(({ actor }) => actor === CHAIN))) return undefined
  const which =
    count === rows.length ? 'The same payments were' : `${counted(count, 'row')} of this sheet matched what was`
  const message = `${which} sent in the last 24 hours. Signing pays them a second time.`
  return { id: runOf(latest) ?? latest.id, at: lastActive(latest), message }
}

function repeatOfUnfinished({ previous }: StoredRun, rows: StoredRow[]): Run['repeats'] {
  const { length } = rows.filter(({ unusual }) => unusual.some(({ code }) => code === 'PAID_EARLIER'))
  if (!previous || length === 0) return undefined
  const message = `The last run of this sheet was not finished, but it paid ${counted(length, 'row')} of these. Signing pays ${length > 1 ? 'them' : 'it'} a second time.`
  return { id: previous.id, at: previous.at, message }
}

/** What the owner must agree to before these rows are sent, if it may be a mistake to pay them again. */
export async function repeatOf(at: Scope, run: StoredRun, rows: StoredRow[]): Promise<Run['repeats']> {
  if (run.source === 'held' || rows.length === 0) return undefined
  return (await repeatOfToday(at, run, rows)) ?? repeatOfUnfinished(run, rows)
}
