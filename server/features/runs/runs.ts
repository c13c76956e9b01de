import { createHash } from 'node:crypto'
import type { Address, Hex } from 'viem'
import { ZERO } from '../../../shared/address.ts'
import { RUN_STARTED } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import { DAY } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import { type Actor, idOf, type Request } from '../../actions/order.ts'
import type { Core } from '../../core.ts'
import { contains } from '../../db/search.ts'
import type { StoredRow, StoredRun } from '../../db/tables/runs.ts'
import type { Scope, Tx } from '../../journal/journal.ts'

/** How long after the preview its signature holds: a day to sign it, and two more to resume it. */
export const VALID_FOR = 3 * DAY

export function ownerAsActor(owner: Address): Actor {
  return { owner, id: 'owner' }
}

/** A run's id. Only the chain, the owner and the key go into it, so it outlasts a lost database and a move. */
export function runIdOf({ chain }: Core, owner: Address, key: string): Hex {
  return idOf(chain.id, ZERO, { owner, id: 'run' }, key, 0)
}

export function rowIdOf({ chain }: Core, owner: Address, run: Hex, position: number): Hex {
  return idOf(chain.id, ZERO, { owner, id: 'row' }, run, position)
}

export function sheetIdOf(name: string): string {
  return createHash('sha256').update(Name.key(name)).digest('hex').slice(0, 16)
}

export function totalOf(rows: { amount: string }[]): bigint {
  return Money.sum(rows.map(({ amount }) => Money.from(amount)))
}

/** A row as `submit` takes it. */
export function requestOf({ id }: StoredRun, { to, amount, memo, ens }: StoredRow): Request {
  return { kind: 'payment', to, amount: Money.from(amount), memo, name: ens, detail: { run: id } }
}

export function find({ sql, owner }: Scope, id: Hex): Promise<StoredRun | undefined> {
  return sql
    .selectFrom('runs')
    .selectAll()
    .where((eb) => eb.and({ owner, id }))
    .executeTakeFirst()
}

export async function get(at: Scope, id: Hex): Promise<StoredRun> {
  const run = await find(at, id)
  if (!run) throw new BursarError('NOT_FOUND', 'There is no such run. If it was a preview, make a new one.', 404)
  return run
}

/** The run that has a row with this id, if that row has not become a payment. */
export async function withUnsentRow({ sql, owner }: Scope, id: Hex): Promise<StoredRun | undefined> {
  if (await sql.selectFrom('actions').select('id').where('id', '=', id).executeTakeFirst()) return undefined
  const runs = await sql.selectFrom('runs').selectAll().where('owner', '=', owner).where(contains('rows', id)).execute()
  return runs.find(({ rows }) => rows.some((row) => row.id === id))
}

type Filter = Partial<Pick<StoredRun, 'source' | 'sheet'>> & { before?: number | undefined; limit: number }

/** The runs that were signed, newest first. */
export function started({ sql, owner }: Scope, { before, limit, ...like }: Filter): Promise<StoredRun[]> {
  return sql
    .selectFrom('runs')
    .selectAll()
    .where((eb) => eb.and({ owner, ...like }))
    .where('startedAt', '<', before ?? Number.MAX_SAFE_INTEGER)
    .orderBy('startedAt', 'desc')
    .limit(limit)
    .execute()
}

export async function update({ sql, owner }: Tx, run: StoredRun, patch: Partial<StoredRun>): Promise<StoredRun> {
  await sql
    .updateTable('runs')
    .set(patch)
    .where((eb) => eb.and({ owner, id: run.id }))
    .execute()
  return { ...run, ...patch }
}

/** "the run "Payroll"", for the middle of a sentence. */
export function titleOf({ name }: StoredRun): string {
  return name ? `the run ${JSON.stringify(name)}` : 'a run'
}

/** Makes a preview a run, which is listed and kept. */
export async function start(tx: Tx, run: StoredRun): Promise<StoredRun> {
  if (run.startedAt !== null) return run
  const rows = run.rows.filter(({ verdict }) => verdict !== 'deny')
  const total = totalOf(rows)
  await tx.record({
    type: RUN_STARTED,
    subject: run.id,
    summary: `You began ${titleOf(run)}: ${Money.usdc(total)} in ${counted(rows.length, 'payment')}`,
    data: { count: rows.length, total: Money.format(total) },
  })
  return update(tx, run, { startedAt: tx.now })
}
