import { setTimeout as sleep } from 'node:timers/promises'
import { MINUTE } from '../shared/time.ts'
import { now, waitFor } from './clock.ts'
import type { Customer, Order } from './customer.ts'
import { chainDisruptions, DEPTH, serverDisruptions } from './disruptions.ts'
import { type Chooser, EPISODE_MOVES, type Exclusively, loseDatabase, stopAndResume, stopInOutage } from './episodes.ts'
import { faults } from './faults.ts'
import type { Installation } from './installation.ts'
import { nothingInFlight, place } from './orders.ts'
import { tally } from './proxy.ts'
import { pick, seeded } from './random.ts'
import { moveToVersion2 } from './upgrade.ts'

/** The share of requests that each fault strikes. */
const FAULT_RATE = 0.04
/** A slow machine may take any time, but not this long without the node taking a new transaction. */
const STUCK_AFTER = 2 * MINUTE
/** The rounds of stops that are made, at the least, before a move that never took effect is given up. */
const MIN_ROUNDS = 20

export type TrafficOptions = {
  seed: number
  customers: Customer[]
  /** An owner whose orders all come at once. */
  burst: Customer
  spanMs: number
  restores: number
  blockMs: number
  disruptionRate: number
}

/** Counts how often each fault and move took effect. What has not yet done so is chosen first. */
export function createChooser(counts: Map<string, number>, seed: number, stream: string): Chooser {
  const random = seeded(seed, stream)
  return {
    random,
    count: (name) => tally(counts, name),
    next: (names) => names.find((name) => !counts.get(name)) ?? pick(random, names),
  }
}

/**
 * Places every order amid faults and the owners' moves, and keeps the faults going until nothing is in flight.
 * Adds to `counts` how often each of them took effect.
 */
export async function runTraffic(
  installation: Installation,
  counts: Map<string, number>,
  { seed, customers, burst, spanMs, restores, blockMs, disruptionRate }: TrafficOptions,
): Promise<void> {
  const { network, proxies, broadcasts } = installation
  const everyone = [...customers, burst]
  const onServers = serverDisruptions(installation, seeded(seed, 'servers'))
  for (const name of [faults, chainDisruptions, onServers].flatMap(Object.keys).concat(EPISODE_MOVES))
    counts.set(name, counts.get(name) ?? 0)
  const ended = new AbortController()
  const running = (): boolean => !ended.signal.aborted
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal: ended.signal }).catch(() => {})

  let lock: Promise<unknown> = Promise.resolve()
  const exclusively: Exclusively = (work) => {
    const result = lock.then(work)
    lock = result.catch(() => {})
    return result
  }

  const dice = seeded(seed, 'requests')
  for (const proxy of proxies)
    proxy.strikes = (name) => {
      const strikes = running() && (name === 'log range capped' || dice() < (counts.get(name) ? FAULT_RATE : 0.3))
      if (strikes) tally(counts, name)
      return strikes
    }

  async function mineBlocks(): Promise<void> {
    const { random, next, count } = createChooser(counts, seed, 'chain')
    for (; running(); await pause(blockMs - (now() % blockMs) + 1)) {
      if (random() < disruptionRate) {
        const name = next(Object.keys(chainDisruptions))
        await chainDisruptions[name]?.({ network, random, vaults: everyone.flatMap(({ vaults }) => vaults) })
        count(name)
      }
      await network.client.mine({ blocks: 1 })
    }
  }

  async function disruptServers(): Promise<void> {
    const { random, next, count } = createChooser(counts, seed, 'moments')
    for (await pause(2000); running(); await pause(5000 + Math.max(15_000, spanMs / 12) * random())) {
      const name = next(Object.keys(onServers))
      await exclusively(async () => onServers[name]?.())
      count(name)
    }
  }

  const timing = seeded(seed, 'timing')
  /** Sends an order as an anxious client does: twice at once, and again a little later. */
  async function placeThrice(customer: Customer, order: Order): Promise<void> {
    const again = sleep(3000 * timing()).then(() => place(customer, order))
    await Promise.all([place(customer, order), place(customer, order), again])
  }

  async function placeOrders(): Promise<void> {
    const placing = customers.flatMap((customer) =>
      customer.orders.map((order) => sleep(spanMs * timing()).then(() => placeThrice(customer, order))),
    )
    await Promise.all(placing)
  }

  /** Every fifth owner makes no stop, so that nothing but a restore can excuse a payment of theirs that is lost. */
  async function makeMoves(): Promise<void> {
    const chooser = createChooser(counts, seed, 'moves')
    const moving = customers.filter((_, index) => index % 5 !== 4)
    const start = now()
    const progress = (): number => (now() - start) / spanMs
    const stopBriefly = (): Promise<void> => stopAndResume(moving, chooser, () => sleep(500))
    const lacks = (prefix: string): boolean =>
      EPISODE_MOVES.some((name) => name.startsWith(prefix) && !counts.get(name))
    async function moveQuarter(quarter: number): Promise<void> {
      const movers = customers.filter(({ vaults }, index) => index % 4 === quarter && vaults.length === 1)
      await Promise.all(movers.map((one) => moveToVersion2(one).then(() => chooser.count('move to version 2'))))
    }
    // Some owners move now, and some between a backup and its restore.
    const stopAndMove = (): Promise<void> => stopBriefly().then(() => moveQuarter(1))
    await moveQuarter(0)
    let restored = 0
    let bursting: Promise<unknown> | undefined
    for (let round = 0; running() && (progress() < 1 || !bursting || (lacks('') && round < MIN_ROUNDS)); round++) {
      await pause(spanMs / 50)
      // The restores are spread over the first half, and the burst follows them.
      if (restored < restores && progress() > (0.5 * (restored + 1)) / (restores + 1)) {
        await loseDatabase(everyone, chooser, { exclusively, meanwhile: stopAndMove })
        if (++restored === restores) bursting = Promise.all(burst.orders.map((order) => placeThrice(burst, order)))
      } else if (round % 3 === 0 || lacks('outage')) await stopInOutage(moving, chooser, exclusively)
      else await stopBriefly()
    }
    await bursting
  }

  async function waitUntilSettled(): Promise<void> {
    const seen = new Set<string>()
    let progressAt = now()
    await waitFor(
      async () => {
        const before = seen.size
        for (const { taken, text } of broadcasts) if (taken) seen.add(text)
        if (seen.size > before) progressAt = now()
        if (!running() || now() - progressAt > STUCK_AFTER) return true
        for (const customer of everyone) if (!(await nothingInFlight(customer))) return false
        return Object.keys({ ...faults, ...chainDisruptions, ...onServers }).every((name) => counts.get(name))
      },
      spanMs + 5 * MINUTE,
    )
  }

  await network.client.setAutomine(false)
  await network.client.mine({ blocks: DEPTH })
  const parts = [mineBlocks(), disruptServers(), Promise.all([placeOrders(), makeMoves()]).then(waitUntilSettled)]
  const results = await Promise.allSettled(parts.map((part) => part.finally(() => ended.abort())))
  for (const result of results) if (result.status === 'rejected') throw result.reason
}
