import { isDeepStrictEqual } from 'node:util'
import type { Change, Proposal } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { isHonoured, type Terms } from '../../../shared/kinds/schedule.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { Tx } from '../../journal/journal.ts'
import { changeIn } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'
import type { Remembered } from './read.ts'

/** Orders to one server, which mean nothing on another. */
const LOCAL = ['wipe', 'review']

/** Why a memory cannot hold here, if it cannot. */
async function obstacle(tx: Tx, { kind, value }: Change): Promise<string | undefined> {
  if (kind === 'agent') return (value as Kinds.Value<'agent'>).expiresAt <= tx.now ? 'it has expired' : undefined
  if (kind !== 'schedule') return undefined
  const terms = value as Terms
  if (!isHonoured(terms, await snapshotOf(tx))) return 'it was signed for another vault or agent'
  return terms.dueTimes.some((due) => due > tx.now) ? undefined : 'its dates have passed'
}

/** Gives a subject its earlier values, unless it has some here. Their versions lie before any of this journal's. */
async function restoreEarlier(
  { sql, owner, now }: Tx,
  { change: { kind, subject }, earlier }: Remembered,
): Promise<void> {
  if (earlier.length === 0) return
  const here = sql.selectFrom('earlierMemories').select('version')
  if (await here.where((eb) => eb.and({ owner, kind, subject })).executeTakeFirst()) return
  for (const [index, { change, source, updatedAt = now }] of earlier.entries()) {
    if (!change.value) continue
    const address = Kinds.get(kind).address?.(change.value, subject) ?? null
    const stored = { value: change.value, text: Kinds.describe(change), source }
    const row = {
      owner,
      kind,
      subject,
      ...stored,
      address,
      version: index - earlier.length,
      signed: 0,
      updatedAt,
    } as const
    await sql.insertInto('earlierMemories').values(row).execute()
  }
}

export type Restored = { added: number; proposals: Proposal[]; notes: string[] }

/** Makes a file's memories as changes like any other, so that what loosens waits for a signature. */
export async function restore(core: Core, tx: Tx, memories: Remembered[]): Promise<Restored> {
  const notes = []
  const fresh = new Map<string, Remembered>()
  for (const memory of memories) {
    const { kind, subject, value } = memory.change
    if (LOCAL.includes(kind)) continue
    await restoreEarlier(tx, memory)
    const here = await Memories.row(tx, kind, subject)
    if (!value || isDeepStrictEqual(here?.value, value)) continue
    const why = await obstacle(tx, memory.change)
    if (why) notes.push(`Left out, since ${why}: ${Kinds.describe(memory.change)}.`)
    else fresh.set(`${kind}:${subject}`, memory)
  }

  const changes = [...fresh.values()].map(({ change }) => change)
  const { applied, proposals } = await changeIn(core, tx, changes, { via: 'import' })
  for (const { kind, subject } of applied) {
    const { source, updatedAt = tx.now } = fresh.get(`${kind}:${subject}`) as Remembered
    await tx.sql
      .updateTable('memories')
      .set({ source, updatedAt: Math.min(updatedAt, tx.now) })
      .where((eb) => eb.and({ owner: tx.owner, kind, subject }))
      .execute()
  }
  return { added: applied.length, proposals, notes }
}
