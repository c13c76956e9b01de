import type { Address } from 'viem'
import type { SavedSheet, SaveSheetRequest } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import type { Context } from '../../context.ts'
import type { Core } from '../../core.ts'
import type { RunTables } from '../../db/tables/runs.ts'
import { type Scope, scope, type Tx, transact } from '../../journal/journal.ts'
import { resolveRows } from './payees.ts'
import { sheetIdOf, totalOf } from './runs.ts'

type Stored = RunTables['sheets']

export const MAX_SHEETS = 100

export function all({ sql, owner }: Scope): Promise<Stored[]> {
  return sql.selectFrom('sheets').selectAll().where('owner', '=', owner).execute()
}

export async function get({ sql, owner }: Scope, id: string): Promise<Stored> {
  const sheet = await sql
    .selectFrom('sheets')
    .selectAll()
    .where((eb) => eb.and({ owner, id }))
    .executeTakeFirst()
  if (!sheet) throw new BursarError('NOT_FOUND', 'There is no such saved sheet.', 404)
  return sheet
}

async function present({ sql, owner }: Scope, { id, name, payments, updatedAt }: Stored): Promise<SavedSheet> {
  const last = await sql
    .selectFrom('runs')
    .select(['id', 'startedAt'])
    .where((eb) => eb.and({ owner, sheet: id }))
    .where('startedAt', 'is not', null)
    .orderBy('startedAt', 'desc')
    .limit(1)
    .executeTakeFirst()
  const lastRun = last && { id: last.id, at: last.startedAt ?? 0 }
  return { id, name, payments, total: Money.format(totalOf(payments)), updatedAt, lastRun }
}

/** The saved sheets, by name. */
export async function listSheets(at: Scope): Promise<SavedSheet[]> {
  const sheets = (await all(at)).sort((a, b) => a.name.localeCompare(b.name, 'en'))
  return Promise.all(sheets.map((sheet) => present(at, sheet)))
}

/** Stores a sheet in place of any of the same name. */
export async function put(
  { sql, owner }: Tx,
  fields: Pick<Stored, 'name' | 'payments' | 'updatedAt'>,
): Promise<Stored> {
  const sheet = { ...fields, owner, id: sheetIdOf(fields.name) }
  const others = await sql
    .selectFrom('sheets')
    .select('id')
    .where('owner', '=', owner)
    .where('id', '!=', sheet.id)
    .execute()
  if (others.length >= MAX_SHEETS)
    throw new BursarError('TOO_MANY', `You can save at most ${MAX_SHEETS} sheets. Forget one first.`, 409)
  await sql
    .insertInto('sheets')
    .values(sheet)
    .onConflict((conflict) => conflict.columns(['owner', 'id']).doUpdateSet(fields))
    .execute()
  return sheet
}

/** Saving takes no signature, since a saved sheet pays nothing until a run of it is signed. */
export async function saveSheet(
  context: Context,
  owner: Address,
  { name, payments }: SaveSheetRequest,
): Promise<SavedSheet> {
  await resolveRows(context, scope(context, owner), payments)
  return transact(context, owner, async (tx) => {
    const sheet = await put(tx, { name, payments, updatedAt: tx.now })
    const summary = `You saved the sheet ${JSON.stringify(name)}, with ${counted(payments.length, 'row')}`
    await tx.record({ type: 'sheet.saved', subject: sheet.id, summary })
    return present(tx, sheet)
  })
}

export function forgetSheet(core: Core, owner: Address, id: string): Promise<void> {
  return transact(core, owner, async (tx) => {
    const { name } = await get(tx, id)
    await tx.sql
      .deleteFrom('sheets')
      .where((eb) => eb.and({ owner, id }))
      .execute()
    await tx.record({ type: 'sheet.forgotten', subject: id, summary: `You forgot the sheet ${JSON.stringify(name)}` })
  })
}
