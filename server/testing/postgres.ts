import { execFileSync, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import getPort from 'get-port'
import pg from 'pg'

/** Debian keeps the server's programs off the PATH. */
const DEBIAN = '/usr/lib/postgresql'

function program(name: string): string {
  const version = existsSync(DEBIAN) ? readdirSync(DEBIAN).at(-1) : undefined
  return version ? join(DEBIAN, version, 'bin', name) : name
}

/** PostgreSQL refuses to run as root. */
function user(): { uid: number; gid: number } | undefined {
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'postgres']))
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined
}

/** Starts a throwaway PostgreSQL on a free loopback port. One that is not `durable` skips fsync. */
export async function startPostgres({ durable = true } = {}): Promise<{ url: string; stop(): Promise<void> }> {
  const folder = mkdtempSync(join(tmpdir(), 'bursar-postgres-'))
  const account = user()
  if (account) chownSync(folder, account.uid, account.gid)
  const options = { ...account, cwd: folder }
  const setup = ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale', 'C.UTF-8', '--no-sync']
  execFileSync(program('initdb'), setup, options)
  const port = await getPort({ host: '127.0.0.1' })
  const flags = ['-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', folder, ...(durable ? [] : ['-F'])]
  const server = spawn(program('postgres'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(server, 'exit')
  await new Promise((resolve, reject) => {
    server.stderr.on('data', (line) => `${line}`.includes('ready to accept connections') && resolve(undefined))
    exited.then(() => reject(new Error('PostgreSQL did not start.')))
  })
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    async stop() {
      server.kill('SIGINT')
      await exited
      rmSync(folder, { recursive: true })
    },
  }
}

/** Makes an empty database on the server at `url`, and returns its URL. */
export async function createDatabase(url: string): Promise<string> {
  const name = `bursar_${randomBytes(8).toString('hex')}`
  const client = new pg.Client(url)
  await client.connect()
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end())
  return new URL(name, url).href
}
