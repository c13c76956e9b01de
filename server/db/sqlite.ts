import { EventEmitter } from 'node:events'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Kysely, sql as raw, SqliteAdapter, type SqliteDatabase, SqliteDialect } from 'kysely'
import Database from 'libsql'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'
import { type Db, ERASED, type Sql } from './db.ts'
import { integers } from './integers.ts'
import { json } from './json.ts'
import type { Tables } from './tables/index.ts'

export const FILE = 'bursar.db'

const BUSY_TIMEOUT = 5 * SECOND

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
    prepare(asked) {
      // On a full disk SQLite rolls back by itself, and the failure of a second rollback would hide the cause.
      const text = asked === 'rollback' && !database.inTransaction ? 'select 1' : asked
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

/**
 * Moves the write-ahead log into the main file and empties it, since it keeps old copies of deleted rows. Returns false
 * if it cannot yet, as while a backup is reading or the disk is full. It never waits, because every request would.
 */
function emptyLog(sql: Sql): Promise<boolean> {
  return sql.connection().execute(async (connection) => {
    await raw`PRAGMA busy_timeout = 0`.execute(connection)
    const result = await raw<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`.execute(connection).catch(() => null)
    await raw`PRAGMA busy_timeout = ${raw.lit(BUSY_TIMEOUT)}`.execute(connection)
    return result?.rows[0]?.busy === 0
  })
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
  const database = new Database(file, { timeout: BUSY_TIMEOUT })
  database.defaultSafeIntegers(true)
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON')
  const dialect = new SqliteDialect({ database: reusingStatements(database) })
  dialect.createAdapter = () => new Adapter()
  const sql = new Kysely<Tables>({ dialect, plugins: [integers, json] })
  const topics = new EventEmitter().setMaxListeners(0)

  let closed = false
  async function erase(): Promise<void> {
    while (!closed && !(await emptyLog(sql))) await setTimeout(SECOND, undefined, { ref: false })
  }
  topics.on(ERASED, erase)
  // The last server may have died between a wipe and this.
  if (!readOnly) void erase()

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
      closed = true
      // libsql closes only once its statements are collected, so an exit would leave the newest rows out of the file.
      if (!readOnly) await emptyLog(sql)
      await sql.destroy()
      unlock?.()
    },
  }
}
