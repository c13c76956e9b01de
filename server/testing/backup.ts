import { recover } from '../cli/backup/recover.ts'
import { insert, pagesOf, type Row, tablesOf } from '../cli/backup/tables.ts'
import type { TestServer } from './server.ts'

/**
 * Copies a test server's database into memory. The function that it returns puts that copy back and recovers it, as
 * `bursar restore` does, without the cost of starting that command.
 */
export async function backUp(server: TestServer): Promise<() => Promise<void>> {
  await server.restart({ start: false })
  const { sql, store } = server.context.db
  const tables = await tablesOf(sql, store)
  const pages: [table: string, rows: Row[]][] = []
  await sql.transaction().execute(async (transaction) => {
    for (const table of tables)
      for await (const rows of pagesOf(transaction, store, table)) pages.push([table.name, rows])
  })
  server.app.start()

  return async () => {
    await server.restart({ start: false })
    await server.context.db.sql.transaction().execute(async (transaction) => {
      for (const { name } of tables) await transaction.withTables<Record<string, Row>>().deleteFrom(name).execute()
      for (const [name, rows] of pages) await insert(transaction, name, rows)
    })
    await recover(server.context)
    server.app.start()
  }
}
