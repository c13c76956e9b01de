import { BursarError } from '../../../shared/errors.ts'
import type { EarlierFields, EntryRow, MemoryTables } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Entries from './entries.ts'

/** How many of the latest steps can be undone. */
const MAX_UNDO = 20

export type Patch = Partial<Pick<EntryRow, Exclude<keyof EarlierFields, 'id'>>>

/** What an edit did, and the entry that it was about. */
export type Edited = { summary: string; entry: EntryRow }

/** An entry before an edit, and the fields that the edit changes. */
export type Edit = [EntryRow, Patch]

/** Journals a step, and stores the old values that would undo it. `before` begins with the step's main entry. */
export async function record(tx: Tx, what: string, { summary, entry }: Edited, before: EarlierFields[]): Promise<void> {
  const { sql, owner } = tx
  const seq = await Entries.journal(tx, what, entry, summary)
  await sql.insertInto('ledgerSteps').values({ owner, seq, summary, before }).execute()
  const latest = sql.selectFrom('ledgerSteps').select('seq').where('owner', '=', owner).orderBy('seq', 'desc')
  await sql
    .deleteFrom('ledgerSteps')
    .where('owner', '=', owner)
    .where('seq', 'not in', latest.limit(MAX_UNDO))
    .execute()
}

/** Applies several edits as one step, which can be undone. */
export async function apply(tx: Tx, what: string, summary: string, edits: [Edit, ...Edit[]]): Promise<Edited> {
  const before: EarlierFields[] = []
  for (const [entry, patch] of edits) {
    const old = (Object.keys(patch) as (keyof Patch)[]).map((key) => [key, entry[key]])
    before.push({ id: entry.id, ...Object.fromEntries(old) })
    await Entries.replace(tx, entry, patch)
  }
  const edited = { summary, entry: { ...edits[0][0], ...edits[0][1] } }
  await record(tx, what, edited, before)
  return edited
}

export function last({ sql, owner }: Scope): Promise<MemoryTables['ledgerSteps'] | undefined> {
  const steps = sql.selectFrom('ledgerSteps').selectAll().where('owner', '=', owner)
  return steps.orderBy('seq', 'desc').limit(1).executeTakeFirst()
}

/** Takes back the latest edit. With `only`, it does so only if that is still the latest. */
export async function undo(tx: Tx, only?: number): Promise<Edited> {
  const step = await last(tx)
  if (only !== undefined && only !== step?.seq)
    throw new BursarError(
      'NOT_LATEST',
      'That edit was undone already, or another came after it. Nothing more was undone.',
      409,
    )
  if (!step) throw new BursarError('NOTHING_TO_UNDO', 'There is nothing to undo in your ledger.', 409)
  const restored = []
  for (const { id, ...patch } of step.before) {
    const entry = (await Entries.find(tx, id)) as EntryRow
    restored.push(await Entries.replace(tx, entry, patch))
  }
  await tx.sql
    .deleteFrom('ledgerSteps')
    .where((eb) => eb.and({ owner: tx.owner, seq: step.seq }))
    .execute()
  const undone = { summary: `Undone: ${step.summary}`, entry: restored[0] as EntryRow }
  await Entries.journal(tx, 'undone', undone.entry, undone.summary)
  return undone
}
