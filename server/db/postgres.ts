import { randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { Kysely, PostgresDialect } from 'kysely'
import pg from 'pg'
import type { Db } from './db.ts'
import { integers } from './integers.ts'
import { json } from './json.ts'
import type { Tables } from './tables/index.ts'

const CHANNEL = 'bursar'
const LEADER_LOCK = 0x62757273
/** PostgreSQL ends a session that is silent for this long, so a server that hangs loses the lead. */
const SILENCE_MS = 30_000
/** A notification holds 8,000 bytes, and the longest topic is an address. */
const TOPICS_AT_ONCE = 100

const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, BigInt)
types.setTypeParser(pg.types.builtins.NUMERIC, BigInt)

/** A broken connection also fails the query that uses it, and that is where it is handled. */
function ignore(): void {}

export function openPostgres(url: string, { silenceMs = SILENCE_MS } = {}): Db {
  const settings = { connectionString: url, types, keepAlive: true, connectionTimeoutMillis: 15_000 }
  // A server that hangs in a transaction must not keep an owner locked on the others.
  const pool = new pg.Pool({ ...settings, idle_in_transaction_session_timeout: 60_000 })
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore))
  const sql = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }), plugins: [integers, json] })
  const topics = new EventEmitter().setMaxListeners(0)

  // Topics that are published while a notification is being sent go out together in the next one.
  const self = randomUUID()
  const unsent = new Set<string>()
  let notifying: Promise<void> | undefined
  async function notify(): Promise<void> {
    await new Promise(setImmediate)
    while (unsent.size > 0) {
      const batch = [...unsent].slice(0, TOPICS_AT_ONCE)
      for (const topic of batch) unsent.delete(topic)
      await pool.query('SELECT pg_notify($1, $2)', [CHANNEL, [self, ...batch].join('\n')]).catch(ignore)
    }
    notifying = undefined
  }
  function hear({ payload = '' }: pg.Notification): void {
    const [from, ...batch] = payload.split('\n')
    if (from !== self) for (const topic of batch) topics.emit(topic)
  }

  // One connection listens and holds the leader's lock, which PostgreSQL frees when that connection ends.
  let session: Promise<pg.Client> | undefined
  let leader: pg.Client | undefined
  let asking: Promise<boolean> | undefined
  let askedAt = 0
  let closed = false
  function connect(): Promise<pg.Client> {
    if (session) return session
    const client = new pg.Client({ ...settings, query_timeout: silenceMs })
    const opening = client
      .connect()
      .then(() => client.query(`SET idle_session_timeout = ${silenceMs}; LISTEN ${CHANNEL}`))
      .then(() => {
        // Something may have been published while nobody here was listening.
        for (const topic of topics.eventNames()) topics.emit(topic)
        return client
      })
    const drop = (): void => {
      if (session !== opening) return
      session = undefined
      client.end().catch(ignore)
    }
    client.on('error', drop).on('end', drop).on('notification', hear)
    opening.catch(drop)
    session = opening
    return opening
  }

  async function ask(): Promise<boolean> {
    const client = await connect()
    if (leader === client && performance.now() - askedAt < silenceMs / 10) return true
    try {
      const { rows } = await client.query('SELECT $1 OR pg_try_advisory_lock($2) AS won', [
        leader === client,
        LEADER_LOCK,
      ])
      askedAt = performance.now()
      if (rows[0].won) leader = client
      return leader === client
    } catch (error) {
      client.emit('error', error)
      throw error
    }
  }

  return {
    store: 'postgres',
    sql,
    publish(topic) {
      topics.emit(topic)
      if (closed) return
      unsent.add(topic)
      notifying ??= notify()
    },
    listen(topic, listener) {
      topics.on(topic, listener)
      if (!closed) connect().catch(ignore)
      return () => topics.off(topic, listener)
    },
    async lead() {
      if (closed) return false
      asking ??= ask().finally(() => {
        asking = undefined
      })
      return asking
    },
    async close() {
      closed = true
      await notifying
      await session?.then((client) => client.end(), ignore)
      await sql.destroy()
    },
  }
}
