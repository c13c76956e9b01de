import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, inject, onTestFinished, test } from 'vitest'
import { DAY, MINUTE, SECOND } from '../shared/time.ts'
import { waitFor } from './clock.ts'
import { type Customer, createCustomer, PROGRAMS, unlessRefused } from './customer.ts'
import { type Installation, install, OUTAGES } from './installation.ts'
import { judge } from './judge.ts'
import { modes } from './modes.ts'
import * as Moves from './moves.ts'
import { createOrder, hasPayment, newestConnection, nothingInFlight, place } from './orders.ts'
import { checkPromises, transfersOf, type Violation } from './promises.ts'
import { tally } from './proxy.ts'

// docs/chaos.md explains the method and these variables.
const SEQUENCES = Number(process.env.SEQUENCES ?? 12)
const LEFT_OUT = process.env.WITHOUT?.split(',') ?? []
const TERMS = { deposit: 5000, limit: 80, budget: 400, agentLimit: 70, agentBudget: 200 }

/** One sequence's owner, and the backup that a restore would use. The first backup is from before any owner joined. */
type World = { customer: Customer; backup: string }

type Command = fc.AsyncCommand<object, World>

/** How often each move took effect. */
const made = new Map<string, number>()
const expected = new Set<string>()
const commandOf = new Map<string, (values: object) => Command>()

function assertNone(violations: Violation[]) {
  if (violations.length > 0) throw new Error(violations.map(({ kind, detail }) => `${kind}: ${detail}`).join('\n'))
}

/** Lets the server do all that it can, so that a sequence has the same result on every run. */
async function settle(customer: Customer) {
  if (customer.installation.outage.kind) await waitFor(async () => !(await hasPayment(customer, 'queued')), SECOND)
  else await waitFor(() => nothingInFlight(customer), MINUTE)
}

/** Ends an outage, once the server has given up the requests that it was in the middle of repeating. */
async function endOutage({ outage, proxies }: Installation) {
  if (!outage.kind) return false
  const polls = () => proxies[0].asked.get('eth_getBlockByNumber') ?? 0
  const enough = polls() + 7
  await waitFor(() => polls() >= enough, MINUTE)
  outage.kind = undefined
  return true
}

/** A kind of move, as fast-check commands. Its weight is how often it is drawn, and `false` means it had no effect. */
function move<Args extends object>(
  name: string,
  weight: number,
  args: { [Key in keyof Args]: fc.Arbitrary<Args[Key]> },
  run: (world: World, args: Args) => Promise<unknown>,
): fc.Arbitrary<Command>[] {
  if (LEFT_OUT.includes(name)) return []
  expected.add(name)
  const command = (values: object): Command => ({
    check: () => true,
    async run(_: object, world: World) {
      if (await unlessRefused(run(world, values as Args))) tally(made, name)
      await settle(world.customer)
      assertNone(checkPromises(world.customer, await transfersOf(world.customer), 0))
    },
    toString: () => `\n  ${name} ${JSON.stringify(values)}`,
  })
  commandOf.set(name, command)
  return Array(weight).fill(fc.record(args).map(command))
}

/** Counts back from the newest. */
function recent<Item>(items: Item[], back: number): Item | undefined {
  return items.at(-1 - (back % items.length))
}

const doorNames = (Object.keys(Moves.doors) as Moves.Door[]).filter((name) => !LEFT_OUT.includes(name))
const door = fc.constantFrom(...doorNames)
const program = fc.constantFrom('bot', ...PROGRAMS)
const back = fc.nat(2)
const orderFields = {
  by: fc.constantFrom('bot', 'bot', 'owner', ...PROGRAMS),
  usdc: fc.constantFrom(60, 3, 20, 20, 75, 90),
  payee: fc.nat(1),
  approveIfHeld: fc.boolean(),
}

const moves = [
  ...move('order', 24, { ...orderFields, door }, async ({ customer }, { door, ...fields }) => {
    if (fields.by !== 'owner' && !newestConnection(customer, fields.by)) await Moves.connect(customer, fields.by, door)
    return place(customer, createOrder(customer, fields))
  }),
  ...move('retry', 14, { back, door }, async ({ customer }, { back, door }) => {
    const order = recent(customer.orders, back)
    return order !== undefined && Moves.retry(customer, order, door)
  }),
  ...move('retry with the newest token', 4, { back }, async ({ customer }, { back }) => {
    const order = recent(customer.orders, back)
    return order !== undefined && place(customer, order)
  }),
  ...doorNames.flatMap((door) =>
    move(`connect by ${door}`, 3, { program }, ({ customer }, { program }) => Moves.connect(customer, program, door)),
  ),
  ...Object.entries(Moves.agentMoves).flatMap(([name, make]) =>
    move(name, name === 'revoke' ? 5 : 3, { back }, async ({ customer }, { back }) => {
      const connection = recent(customer.connections, back)
      return connection !== undefined && Moves.asStop<unknown>(customer, name, () => make(customer, connection))
    }),
  ),
  ...Object.entries(Moves.ruleMoves).flatMap(([name, make]) =>
    move(name, name === 'freeze' ? 2 : 1, {}, ({ customer }) =>
      Moves.asStop<unknown>(customer, name, () => make(customer)),
    ),
  ),
  ...move('sign the rules', 10, {}, ({ customer }) => Moves.signRules(customer)),
  ...move('unfreeze', 4, {}, async ({ customer }) => {
    if (!customer.stops.some(({ name }) => name === 'freeze')) return false
    await endOutage(customer.installation)
    await settle(customer)
    return Moves.unfreeze(customer)
  }),
  ...move('export', 1, {}, ({ customer }) => Moves.exportMemory(customer)),
  ...move('import', 3, { signed: fc.boolean() }, ({ customer }, options) => Moves.importMemory(customer, options)),
  ...move('outage', 5, { of: fc.constantFrom(...OUTAGES) }, async ({ customer }, { of }) => {
    customer.installation.outage.kind = of
  }),
  ...move('end the outage', 4, {}, ({ customer }) => endOutage(customer.installation)),
  ...move('backup', 1, {}, async (world) => {
    world.backup = await world.customer.installation.backUp()
  }),
  ...move('restore', 1, {}, ({ customer, backup }) => Moves.restore([customer], backup)),
]

/** Few generated sequences withdraw a signed payment or reach an unfreeze, so this one always runs after them. */
const LAST_SEQUENCE: [name: string, values?: object][] = [
  ['outage', { of: 'broadcasts' }],
  ['order', { by: 'owner', usdc: 20, payee: 0, approveIfHeld: false }],
  ['freeze'],
  ['unfreeze'],
  ['retry', { back: 0, door: doorNames[0] }],
]

test('no sequence of moves pays an order twice, beyond what was signed, or after a stop', {
  timeout: DAY,
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'bursar-model-'))
  onTestFinished(({ task }) => {
    if (task.result?.state === 'pass') rmSync(folder, { recursive: true })
    else console.error(`The server's log is in ${folder}.`)
  })
  const installation = await install(
    {
      folder,
      program: process.env.BURSAR_BIN ?? inject('command'),
      postgresUrl: process.env.TEST_DATABASE_URL,
      servers: 1,
      proxies: 1,
      depth: 0,
      pollMs: 100,
      patienceMs: 600,
      mode: modes.direct,
      upgraded: !process.env.BURSAR_BIN,
    },
    (cleanUp) => onTestFinished(async () => void (await cleanUp())),
  )
  const backup = await installation.backUp()
  const totals = { paid: 0, paidByAgents: 0, withdrawn: 0 }

  async function play(commands: Iterable<Command>) {
    const customer = await createCustomer(installation, TERMS)
    await Moves.signRules(customer)
    await Moves.exportMemory(customer)
    try {
      await fc.asyncModelRun(() => ({ model: {}, real: { customer, backup } }), commands)
    } finally {
      await endOutage(installation)
      await settle(customer)
    }
    // The server may still be reading the last block.
    await waitFor(async () => (await judge(customer, 0)).violations.length === 0, SECOND)
    const verdict = await judge(customer, 0)
    assertNone(verdict.violations)
    for (const name of ['paid', 'paidByAgents', 'withdrawn'] as const) totals[name] += verdict[name]
  }
  const sequences = fc.commands(moves, { maxCommands: 50, size: 'max' })
  await fc.assert(fc.asyncProperty(sequences, play), { numRuns: SEQUENCES, unbiased: true })
  await play(LAST_SEQUENCE.flatMap(([name, values = {}]) => commandOf.get(name)?.(values) ?? []))

  console.log(totals, made)
  expect([...expected].filter((name) => !made.has(name))).toEqual([])
  expect(totals.paid).toBeGreaterThanOrEqual(SEQUENCES)
  expect(totals.paidByAgents).toBeGreaterThan(0)
  if (expected.has('outage')) expect(totals.withdrawn).toBeGreaterThan(0)
})
