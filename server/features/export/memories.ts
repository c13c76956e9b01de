import { isDeepStrictEqual } from 'node:util'
import type { Change, Proposal } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { isHonoured, rhythm, seriesIn, type Terms } from '../../../shared/kinds/schedule.ts'
import * as Money from '../../../shared/money.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'
import { tightens } from '../../memory/apply.ts'
import { changeIn, groupForSigning } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import { inSlices } from '../../slices.ts'
import * as Conflicts from './conflicts.ts'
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
  /** What each of the changes would replace, if anything. */
  changes: { change: Change; here: string | null; needsSignature: boolean }[]
  /** Those that were changed here since, and stay so. */
  conflicts: Conflicts.Conflicts
  /** What is left out, and why. */
  notes: string[]
}

/** Why a memory cannot hold here, if it cannot. */
async function whyNotImportable(at: Scope, { kind, value }: Change): Promise<string | undefined> {
  if (kind === 'agent') return (value as Kinds.Value<'agent'>).expiresAt <= at.now ? 'it has expired' : undefined
  if (kind !== 'schedule') return undefined
  const terms = value as Terms
  if (!isHonoured(terms, await snapshotOf(at))) return 'it was signed for another vault or agent'
  return terms.dueTimes.some((due) => due > at.now) ? undefined : 'its dates have passed or were skipped'
}

/** A schedule's own words name its dates, and one that is left out may have none. */
function describeLeftOut(change: Change): string {
  const series = seriesIn([change])
  if (!series || series.dueTimes.length > 0) return Kinds.describe(change)
  return `Pay ${Money.usdc(series.amount)} to ${series.to}, ${rhythm(series.when)}`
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
export async function plan(at: Scope, memories: Remembered[], choices: Conflicts.Choices): Promise<Plan> {
  const planned: Plan = {
    tightening: [],
    loosening: [],
    withHistory: [],
    agentsInFile: new Map(),
    changes: [],
    conflicts: { count: 0, listed: [] },
    notes: [],
  }
  const loosening: Change[] = []
  const added = new Map<string, number>()

  async function sort(memory: Remembered): Promise<void> {
    const { change, updatedAt, formerSubject } = memory
    if (change.kind === 'agent') planned.agentsInFile.set(change.subject, `${change.value?.name ?? ''}`)
    if (memory.earlier.length > 0 && !(await hasHistory(at, change))) planned.withHistory.push(memory)
    const row =
      (await Memories.row(at, change.kind, change.subject)) ??
      (formerSubject ? await Memories.row(at, change.kind, formerSubject) : undefined)
    if (!change.value || isDeepStrictEqual(row?.value, change.value)) return
    const why = await whyNotImportable(at, change)
    if (why) return void planned.notes.push(`Left out, since ${why}: ${describeLeftOut(change)}.`)

    const key = Proposals.keyOf(change)
    const here = row?.value ? row.text : null
    const isNewerHere = row !== undefined && row.updatedAt >= (updatedAt ?? Infinity)
    if (isNewerHere && choices.keepNewer && !choices.overwrite.has(key))
      return Conflicts.note(planned.conflicts, () => ({ key, file: Kinds.describe(change), here }))
    const needsSignature = !(await tightens(at, change))
    planned.changes.push({ change, here, needsSignature })
    if (needsSignature) return void loosening.push(change)
    // Going back to an older value is an edit made today, which the next file must not undo unasked.
    planned.tightening.push(isNewerHere ? { ...memory, updatedAt: at.now } : memory)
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

/** An agent that this server knows by name keeps its id here, so the file's pause of it must follow it to that id. */
function pausesFor(proposals: Proposal[], { agentsInFile, tightening }: Plan): Change[] {
  const paused = tightening.flatMap(({ change }) => (change.kind === 'agentPause' ? change.subject : []))
  const names = paused.map((id) => agentsInFile.get(id))
  return proposals
    .flatMap(({ changes }) => changes)
    .filter(
      ({ kind, subject, value }) => kind === 'agent' && !agentsInFile.has(subject) && names.includes(`${value?.name}`),
    )
    .map(({ subject }) => Kinds.change('agentPause', subject, {}))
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
  await transact(core, at.owner, (tx) => make(tx, pausesFor(result.proposals, planned)))
  return result
}
