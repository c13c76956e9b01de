import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import getPort from 'get-port'
import type { Network } from './network.ts'

/** `BURSAR_BIN` names another build, such as an earlier release's. */
const MAIN = process.env.BURSAR_BIN ?? fileURLToPath(new URL('../../dist/bursar.js', import.meta.url))

export type Settings = Record<string, string>

/** The built `bursar serve`, on one port through any number of deaths. */
export type ServerProcess = {
  url: string
  pid(): number | undefined
  /** Starts it, again if a fault stops it from starting, and resolves once it answers. */
  start(): Promise<void>
  signal(name: 'SIGSTOP' | 'SIGCONT'): void
  /** `kill -9` */
  kill(): Promise<void>
}

/** Runs a `bursar` command with these settings alone, adding its output to a file. */
export function bursar(args: string | string[], settings: Settings, log: string, program = MAIN): ChildProcess {
  const output = openSync(log, 'a')
  const env = { PATH: process.env.PATH, ...settings }
  const child = spawn(process.execPath, [program, args].flat(), { env, stdio: ['ignore', output, output] })
  closeSync(output)
  const kill = (): boolean => child.kill('SIGKILL')
  process.once('exit', kill)
  return child.once('exit', () => process.off('exit', kill))
}

/** What points a server at a network, with no limit on the rate of requests. */
export function settingsFor(network: Network, rpcUrls = [network.url]): Settings {
  return {
    BURSAR_CHAIN_ID: `${network.id}`,
    BURSAR_RPC_URLS: rpcUrls.join(),
    BURSAR_PUBLIC_RPC_URL: network.url,
    BURSAR_TOKEN: network.token,
    BURSAR_FACTORY: network.factory,
    ...(network.factory2 && network.factory2 !== network.factory && { BURSAR_FACTORY2: network.factory2 }),
    BURSAR_AGENT_KEY: network.agentKey,
    BURSAR_OWNER_RATE: '1000000',
    BURSAR_ANONYMOUS_RATE: '1000000',
  }
}

export async function createProcess(settings: Settings, log: string, program = MAIN): Promise<ServerProcess> {
  const port = await getPort({ host: '127.0.0.1' })
  const url = `http://127.0.0.1:${port}`
  let child: ChildProcess | undefined
  const alive = (): boolean => child?.exitCode === null && child.signalCode === null
  const answers = (): Promise<boolean> =>
    fetch(`${url}/v1/config`).then(
      (response) => response.text().then(() => response.ok),
      () => false,
    )

  return {
    url,
    pid: () => child?.pid,
    async start() {
      for (let tries = 0; tries < 5; tries++) {
        child = bursar('serve', { ...settings, BURSAR_PORT: `${port}`, BURSAR_ORIGIN: url }, log, program)
        for (; alive(); await sleep(100)) if (await answers()) return
      }
      throw new Error(`The server does not start. See ${log}.`)
    },
    signal: (name) => void child?.kill(name),
    async kill() {
      if (child && alive()) await Promise.all([once(child, 'exit'), child.kill('SIGKILL')])
    },
  }
}
