import { randomBytes } from 'node:crypto'
import { type Address, toHex } from 'viem'
import {
  type Imported,
  type ImportPreview,
  type ImportRequest,
  MAX_LISTED,
  type MemoryFile,
} from '../../../shared/api/export.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { lookAgain } from '../../actions/judge.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import { type Scope, scope, type Tx, transact } from '../../journal/journal.ts'
import { keyOf } from '../../memory/proposals.ts'
import { toPublicError } from '../../public-error.ts'
import { inSlices } from '../../slices.ts'
import * as Archive from './archive.ts'
import type { Choices } from './conflicts.ts'
import * as Debts from './debts.ts'
import * as Ledger from './ledger.ts'
import * as Memories from './memories.ts'
import * as Movements from './movements.ts'
import { type Contents, read } from './read.ts'
import * as Runs from './runs.ts'
import { asItStands } from './schedules.ts'

async function keepDismissed({ sql, owner, now }: Tx, topics: string[]): Promise<void> {
  const blank = { source: { via: 'import' }, needsSignature: 0, status: 'dismissed' } as const
  for (const topic of topics) {
    const here = sql.selectFrom('proposals').select('status')
    const earlier = await here.where((eb) => eb.and({ owner, topic })).execute()
    if (earlier.some(({ status }) => status === 'dismissed')) continue
    const id = toHex(randomBytes(32))
    const row = { ...blank, id, owner, topic, changes: [], evidence: [], createdAt: now, expiresAt: now }
    await sql.insertInto('proposals').values(row).execute()
  }
}

/** A checked file, and what importing it would do. */
type Plan = {
  at: Scope
  contents: Contents
  memories: Memories.Plan
  ledger: Ledger.Plan
  debts: Debts.Plan
  runs: Runs.Plan
  notes: string[]
}

async function plan(core: Core, owner: Address, file: MemoryFile, choices: Choices): Promise<Plan> {
  const contents = await read(file)
  const at = scope(core, owner)
  const mayBeOwnVault = file.owner === owner && file.chainId === core.chain.id && contents.movements.length > 0
  const hasSchedules = contents.memories.some(({ change }) => change.kind === 'schedule')
  if (hasSchedules || (mayBeOwnVault && !(await snapshotOf(at)))) await lookAgain(core, owner)
  const vault = await snapshotOf(at)
  const isOwnVault = file.vault && [vault?.address, vault?.predecessor].includes(file.vault)
  if (!mayBeOwnVault || !isOwnVault) contents.movements = []
  for (const [index, memory] of contents.memories.entries())
    contents.memories[index] = await asItStands(core, at, { ...memory, updatedAt: memory.updatedAt ?? file.exportedAt })
  const memories = await Memories.plan(at, contents.memories, choices)
  const ledger = await Ledger.plan(at, contents.ledger, choices)
  const debts = await Debts.plan(at, contents.debts, choices)
  const runs = await Runs.plan(at, contents, choices)

  const { notes } = memories
  if (contents.unknown.length > 0)
    notes.push(`Left out, since this server does not know them: ${contents.unknown.slice(0, 10).join(', ')}.`)
  if ((file.chainId ?? core.chain.id) !== core.chain.id)
    notes.push('This file is from another network. Check that its addresses and amounts are right for this one.')
  return { at, contents, memories, ledger, debts, runs, notes }
}

/** Says what importing a file with `keepNewer` would do, and refuses any file that the import would. It changes nothing. */
export async function previewImport(core: Core, owner: Address, file: MemoryFile): Promise<ImportPreview> {
  const choices = { keepNewer: true, overwrite: new Set<string>() }
  const { at, contents, memories, ledger, debts, runs, notes } = await plan(core, owner, file, choices)
  const conflicts = [memories, ledger, debts, runs].map((planned) => planned.conflicts)
  const changes = memories.changes.sort((a, b) => Number(a.here === null) - Number(b.here === null))
  return {
    exportedAt: file.exportedAt,
    counts: {
      memories: changes.length,
      ledger: ledger.count,
      debts: debts.count || undefined,
      sheets: runs.sheets.length || undefined,
      history: (await Archive.countMissing(at, contents)) + runs.runs.length,
      conflicts: conflicts.reduce((sum, { count }) => sum + count, 0),
    },
    changes: changes.slice(0, MAX_LISTED).map(({ change, here, needsSignature }) => ({
      key: keyOf(change),
      file: Kinds.describe(change),
      here,
      needsSignature,
    })),
    conflicts: conflicts.flatMap(({ listed }) => listed).slice(0, MAX_LISTED),
    notes,
  }
}

async function store(core: Core, planned: Plan, choices: Choices): Promise<Imported> {
  const { at, contents, runs, notes } = planned
  const { owner } = at
  const { added: memories, proposals } = await Memories.add(core, at, planned.memories)
  const ledger = await Ledger.add(core, owner, contents.ledger, choices)
  const debts = await Debts.add(core, owner, contents.debts, choices)
  await Runs.add(core, owner, runs)
  const sheets = runs.sheets.length
  const history = (await Archive.add(core, owner, contents)) + runs.runs.length
  await Movements.add(core, at, contents.movements)
  await inSlices(contents.dismissed, 100, (topics) => transact(core, owner, (tx) => keepDismissed(tx, topics)))
  const added = { memories, ledger, ...(debts > 0 && { debts }), ...(sheets > 0 && { sheets }), history }
  const summary = 'Memory was imported from a file'
  await transact(core, owner, (tx) => tx.record({ type: 'memory.imported', summary, data: added }))
  return { added, proposals, notes }
}

/**
 * Adds an export to what the owner has here. The whole file is checked first, so a refused file leaves nothing behind.
 * It is then stored in short transactions, which keep nobody waiting. Importing it again adds only what is missing.
 */
export async function importFile(
  core: Core,
  owner: Address,
  file: ImportRequest,
  { keepNewer }: Pick<Choices, 'keepNewer'>,
): Promise<Imported> {
  const choices = { keepNewer, overwrite: new Set(file.overwrite) }
  return store(core, await plan(core, owner, file, choices), choices).catch((error) => {
    const { message, status } = toPublicError(core, error)
    const advice = 'Part of the file may have been imported. Import it again to add the rest.'
    throw new BursarError('IMPORT_INCOMPLETE', `${advice} It stopped because: ${message}`, status)
  })
}
