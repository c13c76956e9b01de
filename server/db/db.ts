import type { Kysely } from 'kysely'
import type { Store } from './migrations/columns.ts'
import type { Tables } from './tables/index.ts'

/** The database, or a transaction on it. */
export type Sql = Kysely<Tables>

/** Published after data was deleted that must not stay readable in the database's files. */
export const ERASED = 'erased'

export type Db = {
  store: Store
  /** SQLite has one connection: inside a transaction, use the transaction, or this waits for ever. */
  sql: Sql
  /** Wakes listeners on every server. It is a hint and may be lost, so listeners also poll. */
  publish(topic: string): void
  /** Returns the function that stops listening. */
  listen(topic: string, listener: () => void): () => void
  /** Whether this process is the one that runs the background work, taking that role if it is free. */
  lead(): Promise<boolean>
  close(): Promise<void>
}
