import { isDeepStrictEqual } from 'node:util'
import type { Change, Proposal } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { isHonoured, type Terms } from '../../../shared/kinds/schedule.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'
import { tightens } from '../../memory/apply.ts'
import { changeIn, groupForSigning } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import { inSlices } from '../../slices.ts'
import type { Remembered } from './read.ts'

/** These kinds are commands to the server that stored them, so they are never imported. */
const LOCAL = ['wipe', 'review']

/** How many changes, and how many earlier values, one transaction takes. */
const CHANGES_AT_ONCE = 25
const EARLIER_AT_ONCE = 200

/** What importing a file's memories would do. */
export type Plan = {
  /** Those that apply at once. */
  tightening: Remembered[]
  /** Those that need a signature, with one list for each proposal. */
  loosening: Change[][]
  /** Those whose earlier values are missing here. */
  withHistory: Remembered[]
  /** The name of every agent in the file, by its id. A revoked agent's name is empty. */
  agentsInFile: Map<string, string>
  /** What is left out, and why. */
  notes: string[]
}

/** Why a memory cannot hold here, if it cannot. */
async function whyNotImportable(at: Scope, { kind, value }: Change): Promise<string | undefined> {
  if (kind === 'agent') return (value as Kinds.Value<'agent'>).expiresAt <= at.now ? 'it has expired' : undefined
  if (kind !== 'schedule') return undefined
  const terms = value as Terms
  if (!isHonoured(terms, await snapshotOf(at))) return 'it was signed for another vault or agent'
  return terms.dueTimes.some((due) => due > at.now) ? undefined : 'its dates have passed'
}

/** Imported values have the versions up to -1, which is written last. This server's own have positive ones. */
async function hasHistory({ sql, owner }: Scope, { kind, subject }: Change): Promise<boolean> {
  const found = await sql
    .selectFrom('earlierMemories')
    .select('version')
    .where((eb) => eb.and({ owner, kind, subject }))
    .where('version', '>=', -1)
    .limit(1)
    .executeTakeFirst()
  return found !== undefined
}

/** Sorts a file's memories, and refuses them if they would not all fit. It changes nothing. */
export async function plan(at: Scope, memories: Remembered[]): Promise<Plan> {
  const planned: Plan = { tightening: [], loosening: [], withHistory: [], agentsInFile: new Map(), notes: [] }
  const loosening: Change[] = []
  const added = new Map<string, number>()

  async function sort(memory: Remembered): Promise<void> {
    const { change } = memory
    if (change.kind === 'agent') planned.agentsInFile.set(change.subject, `${change.value?.name ?? ''}`)
    if (memory.earlier.length > 0 && !(await hasHistory(at, change))) planned.withHistory.push(memory)
    const here = (await Memories.row(at, change.kind, change.subject))?.value
    if (!change.value || isDeepStrictEqual(here, change.value)) return
    const why = await whyNotImportable(at, change)
    if (why) return void planned.notes.push(`Left out, since ${why}: ${Kinds.describe(change)}.`)
    if (!(await tightens(at, change))) return void loosening.push(change)
    planned.tightening.push(memory)
    if (!here) added.set(change.kind, (added.get(change.kind) ?? 0) + 1)
  }

  await inSlices(memories, 100, async (slice) => {
    for (const memory of slice) if (!LOCAL.includes(memory.change.kind)) await sort(memory)
  })
  planned.loosening = groupForSigning(loosening)
  for (const [kind, count] of added) await Memories.assertRoom(at, kind, count)
  await Proposals.assertRoom(at, planned.loosening)
  return planned
}

async function addHistory(core: Core, { owner, now }: Scope, memories: Remembered[]): Promise<void> {
  const values = memories.flatMap(({ earlier }) => {
    const kept = earlier.filter(({ change }) => change.value)
    return kept.map((past, index) => ({ past, version: index - kept.length }))
  })
  await inSlices(values, EARLIER_AT_ONCE, (slice) => {
    const rows = slice.map(({ past: { change, source, updatedAt = now }, version }) => {
      const { kind, subject, value } = change
      const [text, address] = [Kinds.describe(change), Memories.addressOf(change)]
      return { owner, kind, subject, value, text, source, address, version, signed: 0, updatedAt } as const
    })
    return core.db.sql
      .insertInto('earlierMemories')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  })
}

/** A memory keeps the words and the time that it had on the other server. */
async function keepOrigin(
  tx: Tx,
  { change: { kind, subject }, source, updatedAt = tx.now }: Remembered,
): Promise<void> {
  await tx.sql
    .updateTable('memories')
    .set({ source, updatedAt: Math.min(updatedAt, tx.now) })
    .where((eb) => eb.and({ owner: tx.owner, kind, subject }))
    .execute()
}

/** Makes the planned changes like any others, so that what loosens waits for a signature. */
export async function add(core: Core, at: Scope, planned: Plan): Promise<{ added: number; proposals: Proposal[] }> {
  const result = { added: 0, proposals: [] as Proposal[] }
  async function make(tx: Tx, changes: Change[]): Promise<Set<string>> {
    const { applied, proposals } = await changeIn(core, tx, changes, { via: 'import' }, planned)
    result.added += applied.length
    result.proposals.push(...proposals)
    return new Set(applied.map(Proposals.keyOf))
  }

  await addHistory(core, at, planned.withHistory)
  await inSlices(planned.tightening, CHANGES_AT_ONCE, (slice) =>
    transact(core, at.owner, async (tx) => {
      const applied = await make(
        tx,
        slice.map(({ change }) => change),
      )
      for (const memory of slice) if (applied.has(Proposals.keyOf(memory.change))) await keepOrigin(tx, memory)
    }),
  )
  await inSlices(planned.loosening, 1, (groups) => transact(core, at.owner, (tx) => make(tx, groups.flat())))
  return result
}
