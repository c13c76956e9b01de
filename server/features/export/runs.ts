import type { Address } from 'viem'
import type { Row } from '../../../shared/api/export.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import type { Core } from '../../core.ts'
import type { StoredRun } from '../../db/tables/runs.ts'
import { type Scope, transact } from '../../journal/journal.ts'
import { inSlices } from '../../slices.ts'
import { asAction } from '../runs/present.ts'
import { progressOf } from '../runs/progress.ts'
import * as Runs from '../runs/runs.ts'
import * as Sheets from '../runs/sheets.ts'
import * as Conflicts from './conflicts.ts'

type Lists = { sheets: Row<'sheets'>[]; runs: Row<'runs'>[] }

/** A run as a file has it: how each row stands, and no signature. */
export async function toRow(at: Scope, run: StoredRun): Promise<Row<'runs'>> {
  const { actions } = await progressOf(at, run)
  const rows = run.rows.map((row) => {
    const { id, line, given, to, amount, name, memo, verdict } = row
    const { status, note, txHash, reasons } = actions.get(id) ?? asAction(run, row, at.now)
    const why = note ?? (status === 'denied' ? reasons.map(({ message }) => message).join(' ') : undefined)
    return { id, line, given, to, amount, name, memo, verdict, status, note: why, txHash: txHash ?? undefined }
  })
  const { id, fingerprint, source, name, createdAt, startedAt, cancelledAt } = run
  return { id, fingerprint, source, name, createdAt, startedAt: startedAt ?? createdAt, cancelledAt, rows }
}

function fromRow({ owner, now }: Scope, { rows, ...run }: Row<'runs'>): StoredRun {
  const blank = { included: false, reasons: [], used: [], unusual: [] }
  return {
    ...run,
    owner,
    sheet: run.name && Runs.sheetIdOf(run.name),
    rows: rows.map(({ status, note, txHash, ...row }) => ({ ...row, ...blank, outcome: { status, note, txHash } })),
    previous: null,
    terms: null,
    signEach: 0,
    signature: null,
    // A date in the future would make it the last run for good.
    startedAt: Math.min(run.startedAt, now),
    endedAt: now,
  }
}

function describe({ name, payments }: Pick<Row<'sheets'>, 'name' | 'payments'>): string {
  return `The sheet ${JSON.stringify(name)}: ${Money.usdc(Runs.totalOf(payments))} in ${counted(payments.length, 'row')}`
}

function contentsOf({ payments }: Pick<Row<'sheets'>, 'payments'>): string {
  return JSON.stringify(payments.map(({ to, amount, memo, name }) => [to, amount, memo, name]))
}

/** What an import would add or replace, and the sheets that it would leave as they are here. */
export type Plan = Lists & { conflicts: Conflicts.Conflicts }

/** Sorts a file's sheets and runs, and refuses them if too many sheets would be saved. It changes nothing. */
export async function plan(at: Scope, file: Lists, { keepNewer, overwrite }: Conflicts.Choices): Promise<Plan> {
  const planned: Plan = { sheets: [], runs: [], conflicts: { count: 0, listed: [] } }
  const saved = new Map((await Sheets.all(at)).map((sheet) => [sheet.id, sheet]))
  let count = saved.size
  for (const sheet of file.sheets) {
    const id = Runs.sheetIdOf(sheet.name)
    const [here, key] = [saved.get(id), `sheet:${id}`]
    if (!here) count++
    else if (contentsOf(here) === contentsOf(sheet)) continue
    if (!here || !keepNewer || overwrite.has(key) || sheet.updatedAt > here.updatedAt) planned.sheets.push(sheet)
    else Conflicts.note(planned.conflicts, () => ({ key, file: describe(sheet), here: describe(here) }))
  }
  if (count > Sheets.MAX_SHEETS)
    throw new BursarError('TOO_MANY', `That would be ${count} saved sheets, and the most is ${Sheets.MAX_SHEETS}.`, 409)
  const known = await at.sql.selectFrom('runs').select('id').where('owner', '=', at.owner).execute()
  const ids = new Set(known.map(({ id }) => id))
  planned.runs = file.runs.filter(({ id }) => !ids.has(id))
  return planned
}

/** Stores what was planned. An imported run is a record: it can be run again, and never resumed. */
export async function add(core: Core, owner: Address, { sheets, runs }: Plan): Promise<void> {
  await inSlices(sheets, 10, (slice) =>
    transact(core, owner, async (tx) => {
      for (const sheet of slice) await Sheets.put(tx, { ...sheet, updatedAt: Math.min(sheet.updatedAt, tx.now) })
    }),
  )
  await inSlices(runs, 10, (slice) =>
    transact(core, owner, (tx) =>
      tx.sql
        .insertInto('runs')
        .values(slice.map((run) => fromRow(tx, run)))
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    ),
  )
}
