import { randomBytes } from 'node:crypto'
import { type Address, toHex } from 'viem'
import type { Imported, MemoryFile } from '../../../shared/api/export.ts'
import { BursarError } from '../../../shared/errors.ts'
import { lookAgain } from '../../actions/judge.ts'
import type { Core } from '../../core.ts'
import { type Scope, scope, type Tx, transact } from '../../journal/journal.ts'
import { toPublicError } from '../../public-error.ts'
import { inSlices } from '../../slices.ts'
import { withUnusedId } from '../schedules/used.ts'
import * as Archive from './archive.ts'
import * as Ledger from './ledger.ts'
import * as Memories from './memories.ts'
import { type Contents, read } from './read.ts'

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

async function store(core: Core, at: Scope, contents: Contents, plan: Memories.Plan): Promise<Omit<Imported, 'notes'>> {
  const { owner } = at
  const { added: memories, proposals } = await Memories.add(core, at, plan)
  const ledger = await Ledger.add(core, owner, contents.ledger)
  const history = await Archive.add(core, owner, contents)
  await inSlices(contents.dismissed, 100, (topics) => transact(core, owner, (tx) => keepDismissed(tx, topics)))
  const added = { memories, ledger, history }
  const summary = 'Memory was imported from a file'
  await transact(core, owner, (tx) => tx.record({ type: 'memory.imported', summary, data: added }))
  return { added, proposals }
}

/**
 * Adds an export to what the owner has here. The whole file is checked first, so a refused file leaves nothing behind.
 * It is then stored in short transactions, which keep nobody waiting. Importing it again adds only what is missing.
 */
export async function importFile(core: Core, owner: Address, file: MemoryFile): Promise<Imported> {
  const contents = await read(file)
  const { memories, unknown } = contents
  if (memories.some(({ change }) => change.kind === 'schedule')) await lookAgain(core, owner)
  const at = scope(core, owner)
  for (const memory of memories) memory.change = await withUnusedId(core, at, memory.change)
  const plan = await Memories.plan(at, memories)
  await Ledger.assertRoom(at, contents.ledger)

  const stored = await store(core, at, contents, plan).catch((error) => {
    const { message, status } = toPublicError(core, error)
    const advice = 'Part of the file may have been imported. Import it again to add the rest.'
    throw new BursarError('IMPORT_INCOMPLETE', `${advice} It stopped because: ${message}`, status)
  })
  const { notes } = plan
  if (unknown.length > 0)
    notes.push(`Left out, since this server does not know them: ${unknown.slice(0, 10).join(', ')}.`)
  if ((file.chainId ?? core.chain.id) !== core.chain.id)
    notes.push('This file is from another network. Check that its addresses and amounts are right for this one.')
  return { ...stored, notes }
}
