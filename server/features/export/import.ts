import { randomBytes } from 'node:crypto'
import { type Address, toHex } from 'viem'
import type { Imported, MemoryFile, Row } from '../../../shared/api/export.ts'
import * as Money from '../../../shared/money.ts'
import { lookAgain } from '../../actions/judge.ts'
import type { Core } from '../../core.ts'
import { scope, type Tx, transact } from '../../journal/journal.ts'
import * as Entries from '../ledger/entries.ts'
import { unnoticed } from '../recall/visit.ts'
import { revive } from '../schedules/used.ts'
import * as Archive from './archive.ts'
import { restore } from './memories.ts'
import { read } from './read.ts'

/** Adds the entries that are not here. One that this server has just seen on chain takes what the owner made of it. */
async function addEntries(tx: Tx, rows: Row<'ledger'>[]): Promise<number> {
  const fresh: Entries.Fields[] = []
  const known = await Entries.findAll(
    tx,
    rows.map(({ id }) => id),
  )
  let revived = 0
  for (const { deleted, amount, party = null, txHash = null, twin = null, ...row } of rows) {
    const fields = {
      ...row,
      amount: Money.from(amount),
      party,
      txHash,
      twin,
      state: deleted ? 'deleted' : 'live',
    } as const
    const here = known.get(row.id)
    if (!here) fresh.push(fields)
    else if (here.origin === 'typed' && here.state === 'deleted' && !deleted) {
      await Entries.replace(tx, here, fields)
      revived++
    } else if (here.origin !== 'typed' && here.state === 'live' && !here.note)
      await Entries.replace(tx, here, { note: row.note, date: row.date, state: fields.state, twin: twin ?? here.twin })
  }
  await Entries.insert(tx, fresh)
  return fresh.length + revived
}

async function keepDismissed({ sql, owner, now }: Tx, topics: string[]): Promise<void> {
  const blank = {
    source: { via: 'import' },
    needsSignature: 0,
    status: 'dismissed',
  } as const
  for (const topic of topics) {
    const here = sql.selectFrom('proposals').select('id')
    if (await here.where((eb) => eb.and({ owner, topic, status: 'dismissed' })).executeTakeFirst()) continue
    const row = {
      ...blank,
      changes: [],
      evidence: [],
      id: toHex(randomBytes(32)),
      owner,
      topic,
      createdAt: now,
      expiresAt: now,
    }
    await sql.insertInto('proposals').values(row).execute()
  }
}

/** Adds an export to what the owner has here, whole or not at all. A second time, it adds nothing. */
export async function importFile(core: Core, owner: Address, file: MemoryFile): Promise<Imported> {
  const { memories, unknown, ledger, dismissed, payments, journal } = read(file)
  if (memories.some(({ change }) => change.kind === 'schedule')) await lookAgain(core, owner)
  for (const memory of memories) memory.change = await revive(core, scope(core, owner), memory.change)
  return transact(core, owner, async (tx) => {
    const history = await Archive.add(tx, payments, journal)
    const { added: applied, proposals, notes } = await restore(core, tx, memories)
    const added = { memories: applied, ledger: await unnoticed(tx, () => addEntries(tx, ledger)), history }
    await keepDismissed(tx, dismissed)
    if (unknown.length > 0)
      notes.push(`Left out, since this server does not know them: ${unknown.slice(0, 10).join(', ')}.`)
    if ((file.chainId ?? core.chain.id) !== core.chain.id)
      notes.push('This file is from another network. Check that its addresses and amounts are right for this one.')
    await tx.record({ type: 'memory.imported', summary: 'Memory was imported from a file', data: added })
    return { added, proposals, notes }
  })
}
