import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { type Network, startNetwork } from '../server/testing/network.ts'
import { createDatabase } from '../server/testing/postgres.ts'
import { bursar, createProcess, type ServerProcess, type Settings, settingsFor } from '../server/testing/process.ts'
import { now } from './clock.ts'
import { isBroadcast } from './faults.ts'
import type { Mode, SetUp } from './modes.ts'
import { type FaultyProxy, startProxy } from './proxy.ts'

/** In an outage the node answers nothing, or answers everything but broadcasts. */
export const OUTAGES = ['all requests', 'broadcasts'] as const

/** A transaction or user operation that a server sent, as lower-case text, and whether the node took it. */
export type Broadcast = { at: number; text: string; taken: boolean }

/** A chain, a database, and real `bursar serve` processes that reach the chain only through proxies. */
export type Installation = {
  network: Network
  proxies: FaultyProxy[]
  servers: ServerProcess[]
  settings: Settings
  /** The blocks after which the servers take an outcome as settled. */
  depth: number
  outage: { kind?: (typeof OUTAGES)[number] | undefined }
  broadcasts: Broadcast[]
  /** Runs a `bursar` command, with the node itself in place of the proxies. Resolves to whether it succeeded. */
  command(...args: string[]): Promise<boolean>
  /** Returns the backup's file. */
  backUp(): Promise<string>
  stopServers(): Promise<void>
  /** Restores a backup into a new database, and starts the stopped servers on it. It ends any outage. */
  restore(backup: string): Promise<void>
}

export type InstallOptions = {
  folder: string
  /** The built `bursar` command. By default `BURSAR_BIN`, or the one in dist. */
  program?: string | undefined
  /** A PostgreSQL server. Without one, the database is SQLite. */
  postgresUrl: string | undefined
  servers: number
  /** How many RPC URLs each server has. */
  proxies: number
  depth: number
  pollMs: number
  patienceMs: number
  mode: Mode
  /** Whether the chain has factories of both versions, or only version 1's, which release 1 can use too. */
  upgraded: boolean
}

export async function install(options: InstallOptions, defer: SetUp['defer']): Promise<Installation> {
  const { folder, program, postgresUrl, depth, mode } = options
  const both = await startNetwork({ upgraded: true })
  const network = options.upgraded ? both : { ...both, factory2: undefined }
  defer(network.stop)
  const proxies: FaultyProxy[] = []
  const broadcasts: Broadcast[] = []
  const outage: Installation['outage'] = {}

  async function behindProxy(url: string): Promise<string> {
    const proxy = await startProxy(url)
    defer(proxy.stop)
    proxy.isDown = (request) => outage.kind === 'all requests' || (outage.kind === 'broadcasts' && isBroadcast(request))
    proxy.after = (request, reply) => {
      if (!isBroadcast(request)) return
      const text = JSON.stringify(request.params[0]).toLowerCase()
      broadcasts.push({ at: now(), text, taken: reply !== undefined && !reply.error })
    }
    proxies.push(proxy)
    return proxy.url
  }

  const rpcUrls = await Promise.all(Array.from({ length: options.proxies }, () => behindProxy(network.url)))
  const data = join(folder, 'data')
  const settings: Settings = {
    ...settingsFor(network, rpcUrls),
    BURSAR_DATA: data,
    BURSAR_DEPTH: `${depth}`,
    BURSAR_POLL_MS: `${options.pollMs}`,
    BURSAR_PATIENCE_MS: `${options.patienceMs}`,
    ...(await mode.start({ network, behindProxy, defer })),
  }

  async function emptyDatabase(): Promise<void> {
    rmSync(data, { recursive: true, force: true })
    if (postgresUrl) settings.DATABASE_URL = await createDatabase(postgresUrl)
  }

  const log = join(folder, 'commands.log')
  async function command(...args: string[]): Promise<boolean> {
    const [code] = await once(bursar(args, { ...settings, BURSAR_RPC_URLS: network.url }, log, program), 'exit')
    return code === 0
  }

  await emptyDatabase()
  const servers: ServerProcess[] = []
  for (let number = 1; number <= options.servers; number++) {
    const server = await createProcess(settings, join(folder, `server-${number}.log`), program)
    defer(server.kill)
    await server.start()
    servers.push(server)
  }

  let backups = 0
  return {
    network,
    proxies,
    servers,
    settings,
    depth,
    outage,
    broadcasts,
    command,
    async backUp() {
      const file = join(folder, `backup-${++backups}.jsonl.gz`)
      if (!(await command('backup', file))) throw new Error(`The backup failed. See ${log}.`)
      return file
    },
    async stopServers() {
      await Promise.all(servers.map((server) => server.kill()))
    },
    async restore(backup) {
      outage.kind = undefined
      await emptyDatabase()
      if (!(await command('restore', backup))) throw new Error(`The restore failed. See ${log}.`)
      await Promise.all(servers.map((server) => server.start()))
    },
  }
}
