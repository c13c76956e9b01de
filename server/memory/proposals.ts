import { randomBytes } from 'node:crypto'
import { sql as raw, type SelectQueryBuilder } from 'kysely'
import { type Hex, toHex } from 'viem'
import type { Change, Proposal, Source } from '../../shared/api/changes.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import { seriesIn } from '../../shared/kinds/schedule.ts'
import { WORDINGS } from '../../shared/kinds/wordings.ts'
import { DAY, HOUR } from '../../shared/time.ts'
import { toJson } from '../../shared/typed-data/json.ts'
import { proposal } from '../../shared/typed-data/proposal.ts'
import { seriesApproval } from '../../shared/typed-data/series.ts'
import type { Core } from '../core.ts'
import type { CoreTables } from '../db/tables/core.ts'
import type { Tables } from '../db/tables/index.ts'
import type { Scope, Tx } from '../journal/journal.ts'
import { takeTurns } from '../slices.ts'
import { tightens } from './apply.ts'
import * as Memories from './memories.ts'

export type Row = CoreTables['proposals']

const MAX_OPEN = 200

export function keyOf({ kind, subject }: Change): string {
  return `${kind}:${subject}`
}

function describeChanges({ changes }: Row): string {
  const more = changes.length > 3 ? `; and ${changes.length - 3} more` : ''
  return changes.slice(0, 3).map(Kinds.describe).join('; ') + more
}

export function present({ chain, origin, clock }: Core, row: Row): Proposal {
  const { id, owner, changes, expiresAt } = row
  const series = seriesIn(changes)
  return {
    id,
    summary: describeChanges(row),
    changes,
    evidence: row.evidence,
    needsSignature: row.needsSignature === 1,
    status: row.status === 'open' && expiresAt <= clock.now() ? 'expired' : row.status,
    expiresAt,
    typedData: toJson(
      series
        ? seriesApproval(series, { chainId: chain.id, token: chain.token })
        : proposal({ id, chainId: chain.id, owner, server: origin, changes, expiresAt }),
    ),
    wordings: [...WORDINGS],
  }
}

export async function get({ sql, owner }: Scope, id: Hex): Promise<Row> {
  const row = await sql
    .selectFrom('proposals')
    .selectAll()
    .where((eb) => eb.and({ owner, id }))
    .executeTakeFirst()
  if (!row) throw new BursarError('NOT_FOUND', 'There is no such proposal.', 404)
  return row
}

function whereOpen({ sql, owner, now }: Scope): SelectQueryBuilder<Tables, 'proposals', object> {
  return sql
    .selectFrom('proposals')
    .where((eb) => eb.and({ owner, status: 'open' }))
    .where('expiresAt', '>', now)
}

/** The proposals that wait for the owner, oldest first. */
export function open(at: Scope): Promise<Row[]> {
  return whereOpen(at).selectAll().orderBy('createdAt').execute()
}

export async function countOpen(at: Scope): Promise<number> {
  return (await whereOpen(at).select('id').execute()).length
}

/** Each change with the version of the memory that it would replace. */
async function withVersions(at: Scope, changes: Change[]): Promise<Row['changes']> {
  const versioned = []
  for (const { kind, subject, value } of changes)
    versioned.push({ kind, subject, value, replaces: (await Memories.row(at, kind, subject))?.version ?? 0 })
  return versioned
}

function findOpen(at: Scope, changes: Row['changes']): Promise<Row | undefined> {
  return whereOpen(at).selectAll().where(raw`changes`, '=', JSON.stringify(changes)).executeTakeFirst()
}

/** Refuses these proposals if too many would then be open. One that is open already takes no more room. */
export async function assertRoom(at: Scope, proposals: Change[][]): Promise<void> {
  let room = MAX_OPEN - (await countOpen(at))
  if (proposals.length <= room) return
  for (const changes of proposals) {
    if (!(await findOpen(at, await withVersions(at, changes))) && --room < 0)
      throw new BursarError('TOO_MANY', `At most ${MAX_OPEN} proposals can wait. Accept or dismiss some first.`, 429)
    await takeTurns()
  }
}

export async function close(tx: Tx, row: Row, status: Exclude<Row['status'], 'open'>, data = {}): Promise<Row> {
  await tx.sql.updateTable('proposals').set({ status }).where('id', '=', row.id).execute()
  await tx.record({ type: `proposal.${status}`, subject: row.id, summary: describeChanges(row), data })
  return { ...row, status }
}

/** Expires the open proposals that are about the same subjects as these newer changes. */
export async function outdate(tx: Tx, changes: Change[]): Promise<void> {
  const keys = new Set(changes.map(keyOf))
  for (const row of keys.size > 0 ? await open(tx) : [])
    if (row.changes.some((one) => keys.has(keyOf(one)))) await close(tx, row, 'expired')
}

export type ProposeOptions = {
  source: Source
  /** For a learned suggestion: its evidence, and a topic by which Bursar avoids suggesting it twice. */
  learned?: { evidence: string[]; topic: string }
}

/** Makes a proposal of parsed changes. Asking again for the same thing gives the proposal that is already open. */
export async function propose(core: Core, tx: Tx, changes: Change[], options: ProposeOptions): Promise<Proposal> {
  const { source, learned } = options
  const versioned = await withVersions(tx, changes)
  const same = await findOpen(tx, versioned)
  if (same) return present(core, same)
  await assertRoom(tx, [changes])
  let loosens = false
  for (const one of changes) loosens ||= !(await tightens(tx, one))

  const row: Row = {
    id: toHex(randomBytes(32)),
    owner: tx.owner,
    changes: versioned,
    evidence: learned?.evidence ?? [],
    source,
    topic: learned?.topic ?? null,
    needsSignature: loosens ? 1 : 0,
    status: 'open',
    createdAt: tx.now,
    expiresAt: tx.now + (learned ? 30 * DAY : HOUR),
  }
  await tx.sql.insertInto('proposals').values(row).execute()
  await tx.record({ type: 'proposal.made', subject: row.id, summary: describeChanges(row), data: { ...learned } })
  return present(core, row)
}
