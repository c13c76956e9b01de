import type { Sql } from './db.ts'

/** More than any one order or change writes. On a full disk, a smaller write may still fit where a larger one failed. */
const FILLER = ' '.repeat(256 * 1024)

/** Throws unless the database takes a write. It leaves nothing behind. */
export async function probe(sql: Sql): Promise<void> {
  await sql.transaction().execute(async (transaction) => {
    await transaction.insertInto('meta').values({ key: 'probe', value: FILLER }).execute()
    await transaction.deleteFrom('meta').where('key', '=', 'probe').execute()
  })
}

/** Whether SQLite or PostgreSQL refused a write for lack of space. */
export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && 'code' in error && ['SQLITE_FULL', '53100'].includes(`${error.code}`)
}
