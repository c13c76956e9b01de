import { sql as raw } from 'kysely'
import type { Db, Sql } from '../../db/db.ts'

/** Few enough rows that one statement can insert them. */
const PAGE = 200

export type Table = { name: string; columns: string[] }
export type Row = Record<string, unknown>

/** The tables and columns that both databases have. SQLite's search index is left out, since triggers rebuild it. */
export async function tablesOf(sql: Sql, store: Db['store']): Promise<Table[]> {
  const current = raw<{ schema: string }>`select current_schema() as schema`
  const ours = store === 'postgres' ? (await current.execute(sql)).rows[0]?.schema : undefined
  return (await sql.introspection.getTables())
    .filter(({ name, schema, isView }) => schema === ours && !isView && !name.includes('_fts'))
    .map(({ name, columns }) => ({
      name,
      columns: columns.filter(({ isAutoIncrementing }) => !isAutoIncrementing).map((column) => column.name),
    }))
}

/** A table's rows, a page at a time. `sql` must be a transaction. */
export async function* pagesOf(sql: Sql, store: Db['store'], { name, columns }: Table): AsyncGenerator<Row[]> {
  const [fields, table] = [raw.join(columns.map((column) => raw.id(column))), raw.id(name)]
  const exact = sql.withoutPlugins()
  if (store === 'postgres') await raw`declare pages cursor for select ${fields} from ${table}`.execute(sql)
  for (let after: unknown = 0; ; ) {
    const next =
      store === 'postgres'
        ? raw<Row>`fetch ${raw.lit(PAGE)} from pages`
        : raw<Row>`select rowid as _at, ${fields} from ${table} where rowid > ${after} order by rowid limit ${raw.lit(PAGE)}`
    const { rows } = await next.execute(exact)
    if (rows.length === 0) break
    after = rows.at(-1)?._at
    yield rows.map(({ _at, ...row }) => row)
  }
  if (store === 'postgres') await raw`close pages`.execute(sql)
}

export async function insert(sql: Sql, table: string, rows: Row[]): Promise<void> {
  await sql.withoutPlugins().withTables<Record<string, Row>>().insertInto(table).values(rows).execute()
}

export async function isEmpty(sql: Sql, store: Db['store']): Promise<boolean> {
  for (const { name } of await tablesOf(sql, store))
    if ((await raw`select 1 from ${raw.id(name)} limit 1`.execute(sql)).rows.length > 0) return false
  return true
}

/** The last migration that has run. */
export async function schemaOf(sql: Sql): Promise<string> {
  const { rows } = await raw<{ name: string }>`select max(name) as name from kysely_migration`.execute(sql)
  return rows[0]?.name ?? ''
}
