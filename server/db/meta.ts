import type { z } from 'zod'
import type { Sql } from './db.ts'

export type MetaValue<Value> = {
  get(sql: Sql): Promise<Value | undefined>
  set(sql: Sql, value: Value): Promise<void>
  /** Stores a value unless there is one already. */
  init(sql: Sql, value: Value): Promise<void>
}

/** One JSON value that belongs to the whole server. Each key of the `meta` table has a schema of its own. */
export function define<Value>(key: string, schema: z.ZodType<Value>): MetaValue<Value> {
  async function write(sql: Sql, given: Value, { replace }: { replace: boolean }): Promise<void> {
    const value = JSON.stringify(schema.encode(given))
    await sql
      .insertInto('meta')
      .values({ key, value })
      .onConflict((conflict) => (replace ? conflict.column('key').doUpdateSet({ value }) : conflict.doNothing()))
      .execute()
  }
  return {
    async get(sql) {
      const row = await sql.selectFrom('meta').select('value').where('key', '=', key).executeTakeFirst()
      return row && schema.parse(JSON.parse(row.value))
    },
    set: (sql, value) => write(sql, value, { replace: true }),
    init: (sql, value) => write(sql, value, { replace: false }),
  }
}
