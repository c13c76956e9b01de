import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import type { Server as HttpServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { serve } from '@hono/node-server'
import getPort from 'get-port'
import { pino } from 'pino'
import { type App, type AppOptions, createApp } from '../app.ts'
import { type ChainOptions, createChain } from '../chain/chain.ts'
import type { Context } from '../context.ts'
import { open } from '../db/open.ts'
import { type Network, startNetwork } from './network.ts'
import { createDatabase } from './postgres.ts'

export type ServerOptions = Pick<AppOptions, 'model' | 'settings' | 'catalogue'> & {
  /** By default the server starts a chain of its own, and stops it. */
  network?: Network
  /** True makes that chain one that began with version 1, so that owners get version 1 vaults and can move. */
  upgraded?: boolean
  chain?: Partial<ChainOptions>
  /** A PostgreSQL database to share with other servers. By default it has one of its own. */
  databaseUrl?: string
  /** The folder of its SQLite database, which is deleted when it stops. By default a new one. */
  folder?: string
  /** True compares the server's clock with the chain's, as a real server does. Otherwise `skip` is believed. */
  checksClock?: boolean
  /** False leaves the sender, indexer and jobs off until `app.start()`. */
  start?: boolean
}

export type TestServer = {
  url: string
  network: Network
  app: App
  context: Context
  /** Moves the server's clock ahead, but not the chain's. */
  skip(ms: number): void
  /** Starts again on the same database and port. */
  restart(options?: ServerOptions): Promise<void>
  stop(): Promise<void>
}

/** The whole server over HTTP, on a real chain node and a new database. `LOG=debug` shows its log. */
export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const network = options.network ?? (await startNetwork({ upgraded: options.upgraded }))
  const folder = options.folder ?? mkdtempSync(join(tmpdir(), 'bursar-test-'))
  const postgres = process.env.TEST_DATABASE_URL
  const database = { folder, url: options.databaseUrl ?? (postgres && (await createDatabase(postgres))) }
  const port = await getPort({ host: '127.0.0.1' })
  const url = `http://127.0.0.1:${port}`
  let ahead = 0

  async function run({
    model,
    catalogue,
    settings,
    chain,
    checksClock,
    start = true,
  }: ServerOptions): Promise<[App, () => Promise<void>]> {
    const { id, token, factory, factory2, agentKey } = network
    const rpc = { rpcUrls: [network.url], publicRpcUrl: network.url }
    const app = createApp({
      db: await open(database),
      chain: createChain({ id, token, factory, factory2, agentKey, ...rpc, pollMs: 100, ...chain }),
      clock: { now: () => Date.now() + ahead },
      checkClock: checksClock ? undefined : async () => 'right',
      log: pino({ level: process.env.LOG ?? 'silent' }),
      origin: url,
      model,
      catalogue,
      settings: { ownerRate: 1e6, anonymousRate: 1e6, ...settings },
    })
    const http = serve({ fetch: app.http.fetch, hostname: '127.0.0.1', port }) as HttpServer
    // No client keeps a connection that a restart would break under it.
    http.prependListener('request', (_, response) => response.setHeader('Connection', 'close'))
    await once(http, 'listening')
    if (start) app.start()
    const close = async (): Promise<void> => {
      await app.stop()
      http.closeAllConnections()
      await once(http.close(), 'close')
      await app.context.db.close()
    }
    return [app, close]
  }

  let [app, close] = await run(options)
  return {
    url,
    network,
    get app() {
      return app
    },
    get context() {
      return app.context
    },
    skip(ms) {
      ahead += ms
    },
    async restart(changed) {
      await close()
      ;[app, close] = await run({ ...options, ...changed })
    },
    async stop() {
      await close()
      if (!options.network) await network.stop()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
