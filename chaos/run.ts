import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { stringify } from 'viem'
import { open } from '../server/db/open.ts'
import { startPostgres } from '../server/testing/postgres.ts'
import type { Settings } from '../server/testing/process.ts'
import { MINUTE } from '../shared/time.ts'
import { audit } from './audit.ts'
import { now } from './clock.ts'
import { type Customer, createCustomer, PROGRAMS } from './customer.ts'
import { DEPTH } from './disruptions.ts'
import { GRACE_MS, resume } from './episodes.ts'
import { type Installation, install } from './installation.ts'
import { judge, type Verdict, VIOLATIONS } from './judge.ts'
import type { Mode } from './modes.ts'
import { createOrder, type OrderFields } from './orders.ts'
import { broadcastsByAmount } from './promises.ts'
import { pick, seeded } from './random.ts'
import { createChooser, runTraffic } from './traffic.ts'

export type RunOptions = {
  seed: number
  orders: number
  owners: number
  blockMs: number
  store: 'sqlite' | 'postgres'
  mode: Mode
}

/** A line of the report, with whether it is as it must be. */
export type Line = [name: string, value: number | string, ok: boolean]

export const USUAL_BLOCK_MS = 400
const ORDERS_PER_RESTORE = 4000

type Plan = { orders: OrderFields[]; budget: number }

/** Half the orders come from agents. Each owner's budget covers only nine tenths of what they order. */
function plansOf({ seed, orders, owners }: RunOptions): Plan[] {
  const random = seeded(seed, 'orders')
  const all = Array.from({ length: orders }, () => ({
    by: pick(random, ['owner', 'owner', ...PROGRAMS] as const),
    usdc: 1 + Math.floor(20 * random()),
    payee: pick(random, [0, 1]),
    approveIfHeld: random() < 0.5,
  }))
  return Array.from({ length: owners }, (_, owner) => {
    const own = all.filter((_, index) => index % owners === owner)
    return { orders: own, budget: Math.ceil(0.9 * own.reduce((sum, { usdc }) => sum + usdc, 20)) }
  })
}

/** Each order is a little over 10, so exactly ten of them fit the budget. */
const BURST: Plan = { orders: Array(50).fill({ by: 'owner', usdc: 10, payee: 0, approveIfHeld: false }), budget: 101 }

/** With the faults over, the last reorg is given time to be read and to be made good. */
async function judgeAll({ network }: Installation, customers: Customer[]): Promise<Verdict[]> {
  const verdicts = new Map<Customer, Verdict>()
  const isClean = (customer: Customer): boolean => verdicts.get(customer)?.violations.length === 0
  for (const deadline = now() + MINUTE; now() < deadline && !customers.every(isClean); ) {
    await network.client.mine({ blocks: 100 })
    await sleep(2000)
    for (const customer of customers) verdicts.set(customer, await judge(customer, GRACE_MS))
  }
  return [...verdicts.values()]
}

async function countReplaced({ DATABASE_URL: url, BURSAR_DATA: folder = '' }: Settings): Promise<number> {
  const { sql, close } = await open({ url, folder, readOnly: true })
  const query = sql.selectFrom('attempts').select('callId').groupBy(['callId', 'nonce'])
  const replaced = await query
    .having((eb) => eb.fn.countAll(), '>', 1)
    .execute()
    .finally(close)
  return replaced.length
}

/** All that the judge knew of an owner, for whoever has to explain a violation. */
function saveEvidence(folder: string, customer: Customer, { violations }: Verdict): void {
  const { owner, orders, stops, permissions } = customer
  const taken = [...broadcastsByAmount(customer, { taken: true })].map(([amount, all]) => [
    amount,
    all.map(({ at }) => at),
  ])
  const evidence = { violations, orders, stops, permissions: [...permissions], taken }
  writeFileSync(join(folder, `${owner.address}.json`), stringify(evidence, null, 1))
}

async function runOn(installation: Installation, options: RunOptions, folder: string): Promise<Line[]> {
  const { seed, orders, blockMs, mode } = options
  const counts = new Map<string, number>()
  const chooser = createChooser(counts, seed, 'set-up')
  const everyone: Customer[] = []
  for (const { orders, budget } of [BURST, ...plansOf(options)]) {
    const terms = { deposit: 20 * orders.length + 10_000, limit: 100, budget, agentLimit: 50, agentBudget: budget }
    // Three in four begin with version 1, and the traffic moves two of those three.
    const version = everyone.length % 4 === 0 ? 2 : 1
    const customer = await createCustomer(installation, terms, { server: everyone.length, version })
    await resume(customer, chooser)
    for (const fields of orders) createOrder(customer, fields)
    everyone.push(customer)
  }

  const [burst, ...customers] = everyone as [Customer, ...Customer[]]
  await runTraffic(installation, counts, {
    seed,
    customers,
    burst,
    spanMs: Math.max(40_000, mode.paceMs * orders),
    restores: Math.ceil(orders / ORDERS_PER_RESTORE),
    blockMs,
    // Disruptions come as often in time at any pace.
    disruptionRate: Math.min(0.5, (mode.disruptionRate * blockMs) / USUAL_BLOCK_MS),
  })
  const all = await judgeAll(installation, everyone)
  await installation.stopServers()
  const { passes, catchesEdit } = await audit(installation)

  const violations = all.flatMap((verdict, index) =>
    verdict.violations.map((one) => ({ ...one, owner: everyone[index]?.owner.address })),
  )
  for (const { owner, kind, detail } of violations.slice(0, 50)) console.error(`${owner}: ${kind}: ${detail}`)
  for (const [index, verdict] of all.entries())
    if (verdict.violations.length > 0) saveEvidence(folder, everyone[index] as Customer, verdict)
  const [ofBurst, ...verdicts] = all
  const total = (figure: Exclude<keyof Verdict, 'violations'>): number =>
    verdicts.reduce((sum, verdict) => sum + verdict[figure], 0)
  const some = (name: string, count: number): Line => [name, count, count > 0]
  const none = (name: string, count: number): Line => [name, count, count === 0]
  return [
    ...[...counts].map(([name, count]) => some(name, count)),
    ['orders', orders, true],
    ['more orders, each just before a stop', customers.flatMap((customer) => customer.orders).length - orders, true],
    some('paid', total('paid')),
    some('paid for agents', total('paidByAgents')),
    some('signed, taken by no node, never paid', total('withdrawn')),
    ['undone by a reorg and paid again', total('undone'), true],
    ['nonces signed more than once', await countReplaced(installation.settings), true],
    ...VIOLATIONS.map((name) => none(name, violations.filter(({ kind }) => kind === name).length)),
    ['paid of 50 at once, where 10 fit', ofBurst?.paid ?? 0, ofBurst?.paid === 10],
    ['audit passes', passes ? 'yes' : 'no', passes],
    ['audit fails on an edited row', catchesEdit ? 'yes' : 'no', catchesEdit],
  ]
}

/** One whole run: one server on SQLite, or two on PostgreSQL. If it fails, its folder stays, with logs and evidence. */
export async function run(options: RunOptions): Promise<Line[]> {
  const folder = mkdtempSync(join(tmpdir(), 'bursar-chaos-'))
  const postgres = options.store === 'postgres' ? await startPostgres() : undefined
  const cleanUps: (() => Promise<unknown>)[] = postgres ? [postgres.stop] : []
  let passed = false
  try {
    const installation = await install(
      {
        folder,
        postgresUrl: postgres?.url,
        servers: postgres ? 2 : 1,
        proxies: 2,
        depth: DEPTH,
        pollMs: 200,
        patienceMs: 3000,
        mode: options.mode,
        upgraded: true,
      },
      (cleanUp) => cleanUps.unshift(cleanUp),
    )
    const lines = await runOn(installation, options, folder)
    passed = lines.every(([, , ok]) => ok)
    return lines
  } finally {
    for (const cleanUp of cleanUps) await cleanUp()
    if (passed) rmSync(folder, { recursive: true })
    else console.error(`The servers' logs and the judge's evidence are in ${folder}.`)
  }
}
