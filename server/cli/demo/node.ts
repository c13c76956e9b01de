import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { BursarError } from '../../../shared/errors.ts'
import { type Anvil, startAnvil } from '../../chain/anvil.ts'

/**
 * anvil obeys anyone who reaches its port, over a WebSocket too, and cannot run without one. These are among the Fetch
 * standard's "bad ports", to which browsers refuse to connect.
 */
const PORTS = [10080, 6566, 6665, 6666, 6667, 6668, 6669, 6697, 4045, 3659, 1719, 1720, 1723, 5061, 5060]

/**
 * Stands between the demo and anvil, outside the terminal's process group. However the demo ends, its end of the pipe
 * closes, and anvil is asked to save and exit. The marker file lasts until it has.
 *
 * anvil saves by emptying a file and writing it again, which loses the chain on a full disk. So it saves to a draft,
 * and only a whole draft replaces the state. A spare file holds back the space that the last save will need.
 */
const KEEPER = `
const [marker, state, program, ...flags] = process.argv.slice(1)
const [draft, taken, spare] = ['.draft', '.taken', '.spare'].map((ending) => state + ending)
const sizeOf = (file) => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0
const attempt = (step) => { try { step() } catch {} }
function keepTaken() {
  JSON.parse(fs.readFileSync(taken, 'utf8'))
  fs.writeFileSync(taken, '', { flag: 'a', flush: true })
  fs.renameSync(taken, state)
}
function keepDraft() {
  attempt(keepTaken)
  attempt(() => fs.renameSync(draft, taken))
  attempt(keepTaken)
}
function prepare() {
  keepDraft()
  const missing = sizeOf(state) + 4e6 - sizeOf(spare)
  if (missing > 0) attempt(() => fs.appendFileSync(spare, require('node:crypto').randomBytes(missing)))
}
fs.writeFileSync(marker, String(process.pid))
prepare()
const timer = setInterval(prepare, 2000)
const load = fs.existsSync(state) ? ['--load-state', state] : []
const anvil = child_process.spawn(program, [...flags, ...load, '--dump-state', draft], { windowsHide: true })
for (const name of ['stdout', 'stderr']) {
  anvil[name].on('data', (chunk) => process[name].write(chunk))
  process[name].on('error', () => {})
}
function stop() {
  clearInterval(timer)
  fs.rmSync(spare, { force: true })
  anvil.kill()
}
process.stdin.on('close', stop).resume()
process.on('SIGTERM', stop)
anvil.on('close', () => {
  keepDraft()
  for (const file of [taken, spare, marker]) fs.rmSync(file, { force: true })
  process.exit()
})`

function isRunning(marker: string): boolean {
  try {
    return existsSync(marker) && process.kill(Number(readFileSync(marker, 'utf8')), 0)
  } catch {
    return false
  }
}

/** Starts the demo's chain from the state in this folder, which it saves to now and then and when it stops. */
export async function startNode(folder: string): Promise<Anvil> {
  const marker = join(folder, 'running')
  // After a hard kill, the last anvil may still be saving. After a reboot, its number may be another program's.
  for (let wait = 0; wait < 100 && isRunning(marker); wait++) await sleep(100)

  const launch = (program: string, flags: string[]): ChildProcessWithoutNullStreams =>
    spawn(process.execPath, ['-e', KEEPER, '--', marker, join(folder, 'state.json'), program, ...flags], {
      detached: true,
      windowsHide: true,
    })
  const args = ['--no-cors', '--state-interval', '30', '--prune-history', '256']
  for (const port of PORTS) {
    try {
      return await startAnvil({ port, args, launch })
    } catch (error) {
      if (!(error instanceof BursarError && error.message.endsWith('is taken.'))) throw error
    }
  }
  throw new BursarError('TOO_MANY_DEMOS', `At most ${PORTS.length} demos can run at once. Stop one.`)
}
