import { EventEmitter } from 'node:events'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Kysely, sql as raw, SqliteAdapter, type SqliteDatabase, SqliteDialect } from 'kysely'
import Database from 'libsql'
import { BursarError } from '../../shared/errors.ts'
import type { Db } from './db.ts'
import { integers } from './integers.ts'
import { json } from './json.ts'
import type { Tables } from './tables/index.ts'

export const FILE = 'bursar.db'

/** Holds an operating-system lock on the folder, which even a killed process gives up. */
export function lockFolder(folder: string): () => void {
  const lock = new Database(join(folder, 'lock'), { timeout: 0 })
  try {
    lock.exec('BEGIN EXCLUSIVE')
  } catch {
    lock.close()
    throw new BursarError(
      'DATA_IN_USE',
      `Another Bursar process is using ${folder}. Stop it, or choose another folder.`,
    )
  }
  return () => {
    lock.exec('ROLLBACK')
    lock.close()
  }
}

/** Preparing costs more than running most of Bursar's queries, and each statement holds native memory. */
function reusingStatements(database: Database.Database): SqliteDatabase {
  const statements = new Map<string, ReturnType<SqliteDatabase['prepare']>>()
  return {
    close: () => database.close(),
    prepare(text) {
      const known = statements.get(text)
      if (known) return known
      if (statements.size >= 1000) statements.clear()
      const statement = database.prepare(text) as ReturnType<SqliteDatabase['prepare']>
      statements.set(text, statement)
      return statement
    },
  }
}

/** SQLite can change its schema in a transaction, but Kysely migrates in one only if its adapter says so. */
class Adapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true
  }
}

export type SqliteOptions = {
  /** Open beside a running server, to read only. */
  readOnly?: boolean
}

export function openSqlite(folder: string, { readOnly = false }: SqliteOptions = {}): Db {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const unlock = readOnly ? undefined : lockFolder(folder)
  const file = join(folder, FILE)
  // The folder may be one that others can read. SQLite gives its other files the mode of this one.
  if (!existsSync(file)) writeFileSync(file, '', { mode: 0o600, flag: 'a' })
  const database = new Database(file, { timeout: 5000 })
  database.defaultSafeIntegers(true)
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON')
  const dialect = new SqliteDialect({ database: reusingStatements(database) })
  dialect.createAdapter = () => new Adapter()
  const sql = new Kysely<Tables>({ dialect, plugins: [integers, json] })
  const topics = new EventEmitter().setMaxListeners(0)
  return {
    store: 'sqlite',
    sql,
    publish: (topic) => void topics.emit(topic),
    listen(topic, listener) {
      topics.on(topic, listener)
      return () => topics.off(topic, listener)
    },
    lead: async () => !readOnly,
    async close() {
      // libsql closes only once its statements are collected, so an exit would leave the newest rows out of the file.
      if (!readOnly) await raw`PRAGMA wal_checkpoint(TRUNCATE)`.execute(sql)
      await sql.destroy()
      unlock?.()
    },
  }
}
