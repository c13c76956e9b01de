import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Address } from 'viem'
import { type Network, randomAddress, startNetwork } from '../server/testing/network.ts'
import { fundedOwner, type Owner } from '../server/testing/owner.ts'
import { createProcess, type ServerProcess, type Settings, settingsFor } from '../server/testing/process.ts'
import { baseSepolia } from '../shared/chains.ts'
import * as Kinds from '../shared/kinds/index.ts'
import type { Bench } from './row.ts'

/** Base's time between blocks, in milliseconds. */
export const BLOCK_MS = 200
/** What it was before, in seconds. */
export const BLOCK_TIME = 2

/** A local chain with Base Sepolia's id, so that servers use a public chain's depth and pace. */
export async function chain({ defer }: Bench, args: string[] = []): Promise<Network> {
  const network = await startNetwork({ chainId: baseSepolia.id, args })
  defer(network.stop)
  return network
}

/** Makes a block this often, and at no other time, until the row ends. Anvil's own timer takes only whole seconds. */
export async function mineSteadily({ defer }: Bench, { client }: Network, ms = BLOCK_MS): Promise<void> {
  await client.setAutomine(false)
  let stopped = false
  async function mine(): Promise<void> {
    for (; !stopped; await sleep(ms - (performance.now() % ms) + 1)) await client.mine({ blocks: 1 })
  }
  const mining = mine()
  defer(() => {
    stopped = true
    return mining
  })
}

export type Served = ServerProcess & { network: Network; data: string }

/** The built `bursar serve` in a process of its own. Only the limits on fees are raised, since anvil's are high. */
export async function serve(bench: Bench, network: Network, name: string, more: Settings = {}): Promise<Served> {
  const data = join(bench.folder, name)
  const fees = { BURSAR_FEE_CEILING_GWEI: '200', BURSAR_GAS_BUDGET_ETH: '2' }
  const server = await createProcess({ ...settingsFor(network), ...fees, BURSAR_DATA: data, ...more }, `${data}.log`)
  bench.defer(server.kill)
  await server.start()
  return { ...server, network, data }
}

/** An owner with a rule of every kind that bears on a payment, and a contact, Alice. */
export async function ruledOwner(server: Pick<Served, 'url' | 'network'>): Promise<Owner & { alice: Address }> {
  const owner = await fundedOwner(server, { deposit: '100000', perDay: '100000' })
  const alice = randomAddress()
  await owner.set(
    ...(['day', 'week', 'month'] as const).map((period) => Kinds.change('budget', period, { amount: '900000' })),
    Kinds.change('frequency', 'day', { count: 100_000 }),
    Kinds.change('reserve', '', { amount: '100' }),
    Kinds.change('block', randomAddress(), {}),
    Kinds.change('contact', 'alice', { name: 'Alice', address: alice }),
  )
  await owner.get('/v1/overview?refresh=true')
  return { ...owner, alice }
}
