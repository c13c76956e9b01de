import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Argument, Command } from 'commander'
import { burst, fastBurst } from './burst.ts'
import { catchUp } from './catch-up.ts'
import { confirm } from './confirm.ts'
import { contacts } from './contacts.ts'
import { gas } from './gas.ts'
import { history } from './history.ts'
import { latency } from './latency.ts'
import { limits } from './limits.ts'
import { previews } from './previews.ts'
import type { Figures, Row } from './row.ts'
import { rpc } from './rpc.ts'
import { SIZE_LIMITS, size } from './size.ts'
import { x402 } from './x402.ts'

/** These stand on the browser tests' fixtures, which are outside the type check. */
const popup: Row = async (bench) => (await import(import.meta.resolve('../e2e/popup-time.ts'))).popup(bench)
const scroll: Row = async (bench) => (await import(import.meta.resolve('../e2e/scroll-time.ts'))).scroll(bench)

const rows: Record<string, Row> = {
  gas,
  latency,
  confirm,
  burst,
  fastBurst,
  history,
  contacts,
  popup,
  size,
  scroll,
  previews,
  limits,
  rpc,
  catchUp,
  x402,
}

/** The most that each may be. */
const TARGETS: Figures = {
  'gas.pay': 76_000,
  'gas.payNextHour': 83_000,
  'gas.batched': 38_000,
  'gas.sheetRow': 42_000,
  'latency.ratio': 1,
  'confirm.ratio': 1,
  'rpc.idleHour': 900,
  'rpc.idleHourOneVault': 900,
  'alarm.seconds': 30,
  'x402.blocks': 3,
  'burst.blocks': 4,
  'memory.server': 250,
  'history.ratio': 1.5,
  'contacts.ratio': 2,
  'popup.ratio': 2,
  'limits.waitMs': 1000,
  'limits.memory': 400,
  ...SIZE_LIMITS,
}

async function measure(row: Row): Promise<Figures> {
  const folder = mkdtempSync(join(tmpdir(), 'bursar-bench-'))
  const cleanUps: (() => Promise<unknown>)[] = []
  try {
    return await row({ folder, defer: (cleanUp) => cleanUps.unshift(cleanUp) })
  } finally {
    for (const cleanUp of cleanUps) await cleanUp()
    rmSync(folder, { recursive: true })
  }
}

const program = new Command('bench')
  .description('Measures Bursar beside its baselines, on a local chain.')
  .addArgument(new Argument('[rows...]', 'only these').choices(Object.keys(rows)))
  .option('--json', 'end with one line of JSON that holds every figure')
  .parse()

// Exiting runs the handlers that end the child processes.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

const all: Figures = {}
for (const [name, row] of Object.entries(rows)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue
  const figures = await measure(row).catch((error): Figures => {
    console.error(`The row "${name}" could not be measured.`, error)
    process.exitCode = 1
    return {}
  })
  for (const [key, value] of Object.entries(figures)) {
    all[key] = Number(value.toFixed(2))
    const target = TARGETS[key]
    const verdict = target === undefined ? '' : `  ${value <= target ? 'within' : 'OVER'} ${target}`
    console.log(`${key.padEnd(30)}${`${all[key]}`.padStart(9)}${verdict}`)
  }
}
if (program.opts().json) console.log(JSON.stringify(all))
