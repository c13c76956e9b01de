import { open } from '../server/db/open.ts'
import type { Installation } from './installation.ts'

/** Runs `bursar audit` on the database as it is, and again with one row edited. The servers must have stopped. */
export async function audit({ settings, command }: Installation): Promise<{ passes: boolean; catchesEdit: boolean }> {
  const passes = await command('audit')
  const db = await open({ url: settings.DATABASE_URL, folder: settings.BURSAR_DATA ?? '' })
  const { hash } = await db.sql
    .selectFrom('journal')
    .select('hash')
    .orderBy('seq', 'desc')
    .limit(1)
    .offset(1)
    .executeTakeFirstOrThrow()
  await db.sql.updateTable('journal').set({ summary: 'Edited' }).where('hash', '=', hash).execute()
  await db.close()
  return { passes, catchesEdit: !(await command('audit')) }
}
