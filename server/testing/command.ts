import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import getPort from 'get-port'
import { inject, onTestFinished } from 'vitest'
import type { Env } from '../cli/settings-file.ts'
import type { Network } from './network.ts'
import { createDatabase } from './postgres.ts'

export type Outcome = { code: number | null; output: string }

export type Command = {
  /** Standard output and error so far. */
  output(): string
  ended: Promise<Outcome>
  /** Resolves once it has printed this, and throws if it ends first. */
  until(text: string): Promise<void>
  stop(signal?: NodeJS.Signals): Promise<Outcome>
}

/** A real `bursar` process with these variables alone. It ends with the test at the latest. */
export function bursar(args: string[], env: Env = {}): Command {
  const flags = [inject('command'), ...args]
  const child = spawn(process.execPath, flags, { env: { PATH: process.env.PATH, ...env } })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const ended = once(child, 'close').then(([code]) => ({ code, output }))
  const alive = (): boolean => child.exitCode === null && child.signalCode === null

  function stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<Outcome> {
    child.kill(signal)
    return ended
  }
  async function until(text: string): Promise<void> {
    while (!output.includes(text) && alive()) await sleep(50)
    if (!output.includes(text)) throw new Error(`bursar ended with: ${(await ended).output}`)
  }
  onTestFinished(async () => void (await stop()))
  return { output: () => output, ended, until, stop }
}

/** A folder that lasts for this test. Its name has a space, as people's folders do. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), 'bursar test-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** A new PostgreSQL database if the tests run on that; otherwise nothing, which means SQLite. */
export async function newDatabase(): Promise<Env> {
  const postgres = process.env.TEST_DATABASE_URL
  return postgres ? { DATABASE_URL: await createDatabase(postgres) } : {}
}

/** The settings of a new server on this network, and the URL that it will have. */
export async function settingsFor(network: Network): Promise<{ url: string; env: Env }> {
  const port = await getPort({ host: '127.0.0.1' })
  const env = {
    ...(await newDatabase()),
    BURSAR_DATA: scratch(),
    BURSAR_PORT: `${port}`,
    BURSAR_CHAIN_ID: `${network.id}`,
    BURSAR_RPC_URLS: network.url,
    BURSAR_TOKEN: network.token,
    BURSAR_FACTORY: network.factory,
    ...(network.factory2 && network.factory2 !== network.factory && { BURSAR_FACTORY2: network.factory2 }),
    BURSAR_AGENT_KEY: network.agentKey,
    BURSAR_DEPTH: '0',
    BURSAR_POLL_MS: '100',
    BURSAR_OWNER_RATE: '100000',
  }
  return { url: `http://localhost:${port}`, env }
}

export async function serve(env: Env, ...flags: string[]): Promise<Command> {
  const server = bursar(['serve', ...flags], env)
  await server.until('Listening')
  return server
}
