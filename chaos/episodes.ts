import { setTimeout as sleep } from 'node:timers/promises'
import { now } from './clock.ts'
import { type Connection, type Customer, type Order, PROGRAMS, unlessRefused, works } from './customer.ts'
import { OUTAGES } from './installation.ts'
import * as Moves from './moves.ts'
import { createOrder, newestConnection, place } from './orders.ts'
import { pick, type Random } from './random.ts'

// The chaos run's use of the owners' moves. Each stop is undone a moment later, so that payments keep flowing.

/** How long after a stop a broadcast may still arrive. It is longer than a server is ever suspended. */
export const GRACE_MS = 3000

/** Counts what took effect, and chooses what comes next. */
export type Chooser = { random: Random; count(name: string): void; next<Name extends string>(names: Name[]): Name }

const stops: Record<string, (customer: Customer, connection: Connection) => Promise<unknown>> = {
  ...Moves.ruleMoves,
  ...Moves.agentMoves,
}
const CONNECTS = Object.keys(Moves.doors).map((door) => `connect by ${door}`)

/** Everything that must take effect at least once in a run. */
export const EPISODE_MOVES = [
  ...CONNECTS,
  ...Object.keys(stops),
  ...OUTAGES.map((kind) => `outage of ${kind}`),
  ...['unfreeze', 'import', 'backup', 'restore', 'retry', 'move to version 2'],
]

async function attempt({ count }: Chooser, name: string, move: Promise<unknown>): Promise<void> {
  if (await unlessRefused(move)) count(name)
}

/** Signs the owner's full terms, and connects each program that has no working token. */
export async function resume(customer: Customer, chooser: Chooser): Promise<void> {
  await unlessRefused(Moves.signRules(customer))
  for (const program of PROGRAMS) {
    const connection = newestConnection(customer, program)
    if (connection && works(customer, connection)) continue
    const name = chooser.next(CONNECTS)
    const door = name.replace('connect by ', '') as Moves.Door
    if (await unlessRefused(Moves.connect(customer, program, door))) chooser.count(name)
    else await attempt(chooser, 'connect by API', Moves.connect(customer, program, 'API'))
  }
}

async function retryAll(customer: Customer, orders: Order[], chooser: Chooser): Promise<void> {
  await Promise.all(orders.map((order) => attempt(chooser, 'retry', place(customer, order))))
}

function sentSince({ orders }: Customer, time: number): Order[] {
  return orders.filter(({ firstSentAt = 0 }) => firstSentAt > time)
}

/** An agent orders a payment, and the owner makes a stop while it is on its way. Returns how to undo that. */
async function stopOnce(customer: Customer, chooser: Chooser, name: string): Promise<() => Promise<void>> {
  const from = now()
  const by = pick(chooser.random, PROGRAMS)
  const connection = newestConnection(customer, by)
  await place(customer, createOrder(customer, { by, usdc: 10, payee: 0, approveIfHeld: false }))
  await sleep(500 * chooser.random())
  const stop = async (): Promise<unknown> => connection !== undefined && stops[name]?.(customer, connection)
  await attempt(chooser, name, Moves.asStop(customer, name, stop))

  return async () => {
    if (name === 'freeze') await attempt(chooser, 'unfreeze', Moves.unfreeze(customer))
    if (name === 'wipe') await attempt(chooser, 'import', Moves.importMemory(customer, { signed: true }))
    await resume(customer, chooser)
    await retryAll(customer, sentSince(customer, from - 2000), chooser)
  }
}

/** Each of these owners makes a stop, and then undoes it and retries their latest orders. */
export async function stopAndResume(
  customers: Customer[],
  chooser: Chooser,
  meanwhile: () => Promise<unknown>,
): Promise<void> {
  const names = Object.keys(stops)
  const stopping = customers.map((customer) => {
    const name = chooser.next(names)
    if (names.length > 1) names.splice(names.indexOf(name), 1)
    return stopOnce(customer, chooser, name)
  })
  const undos = await Promise.all(stopping)
  await meanwhile()
  await Promise.all(undos.map((undo) => undo()))
}

/** The same with the node down, so that the payments which are stopped are signed and have reached nobody. */
export async function stopInOutage(customers: Customer[], chooser: Chooser, exclusively: Exclusively): Promise<void> {
  const { outage } = (customers[0] as Customer).installation
  const name = chooser.next(OUTAGES.map((kind) => `outage of ${kind}`))
  await exclusively(() => {
    outage.kind = OUTAGES.find((kind) => name.endsWith(kind))
    return stopAndResume(customers, chooser, async () => {
      await sleep(GRACE_MS + 500)
      outage.kind = undefined
    })
  })
  chooser.count(name)
}

/** Runs work while no server is being killed. A server cannot start in an outage, or in the middle of a restore. */
export type Exclusively = <T>(work: () => Promise<T>) => Promise<T>

/** Backs up, lets `meanwhile` happen, and restores. Then every order that the restore may have lost is retried. */
export async function loseDatabase(
  customers: Customer[],
  chooser: Chooser,
  { exclusively, meanwhile }: { exclusively: Exclusively; meanwhile(): Promise<void> },
): Promise<void> {
  const from = now()
  const backup = await (customers[0] as Customer).installation.backUp()
  chooser.count('backup')
  await meanwhile()
  await exclusively(() => Moves.restore(customers, backup))
  chooser.count('restore')
  await Promise.all(
    customers.map(async (customer) => {
      await resume(customer, chooser)
      await retryAll(customer, sentSince(customer, from - 2000), chooser)
    }),
  )
}
