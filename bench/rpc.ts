import { setTimeout as sleep } from 'node:timers/promises'
import { type Address, encodeFunctionData, getAddress, numberToHex, parseEther, parseGwei } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { ask, startProxy } from '../chaos/proxy.ts'
import { refresh } from '../server/actions/refresh.ts'
import { each } from '../server/each.ts'
import { type Network, randomAddress } from '../server/testing/network.ts'
import { startServer, type TestServer } from '../server/testing/server.ts'
import { factoryAbi, vaultAbi } from '../shared/generated/abi.ts'
import { UNIT } from '../shared/money.ts'
import { DAY, HOUR, MINUTE, SECOND, toSeconds } from '../shared/time.ts'
import { listen } from './events.ts'
import { chain, mineSteadily, ruledOwner } from './rig.ts'
import type { Bench, Figures, Row } from './row.ts'

const VAULTS = 1000
const PAYMENTS = 12
/** Long enough to hold the rarest of an idle server's requests. */
const WINDOW = 5 * MINUTE

/** Creates vaults, and returns their owners. */
async function createVaults({ client, url, factory, token }: Network): Promise<Address[]> {
  const owners = Array.from({ length: VAULTS }, (_, n) => getAddress(numberToHex(1e6 + n, { size: 20 })))
  const args = [randomAddress(), token, UNIT, UNIT, BigInt(toSeconds(Date.now() + DAY))] as const
  const data = encodeFunctionData({ abi: factoryAbi, functionName: 'createVault', args })
  await client.setAutomine(false)
  await ask(url, 'anvil_autoImpersonateAccount', [true])
  await each(owners, async (from) => {
    await client.setBalance({ address: from, value: parseEther('1') })
    await ask(url, 'eth_sendTransaction', [{ from, to: factory, data, gas: numberToHex(500_000) }])
  })
  await client.mine({ blocks: 160 })
  return owners
}

/** A server that knows these owners' vaults, and how many calls it has made. */
async function counted(bench: Bench, network: Network, owners: Address[]): Promise<[TestServer, () => number]> {
  const proxy = await startProxy(network.url)
  bench.defer(proxy.stop)
  const fees = { feeCeiling: parseGwei('200'), gasBudget: parseEther('2') }
  const server = await startServer({ network, start: false, chain: { ...fees, pollMs: undefined } })
  bench.defer(server.stop)
  await each(owners, async (owner) => {
    if (!(await refresh(server.context, owner))) throw new Error(`${owner} has no vault.`)
  })
  await server.restart({ start: true, chain: { ...fees, pollMs: undefined, rpcUrls: [proxy.url] } })
  return [server, () => [...proxy.asked.values()].reduce((sum, count) => sum + count, 0)]
}

/** Waits until a server has made no request for a while, which it does only when it is idle. */
async function untilIdle(count: () => number): Promise<void> {
  for (let last = -1; last !== count(); await sleep(3 * SECOND)) last = count()
}

async function idleHour(count: () => number): Promise<number> {
  const before = count()
  await sleep(WINDOW)
  return ((count() - before) * HOUR) / WINDOW
}

/** Has a server with 1,000 vaults pay, go idle, and then notice a theft that comes just after one of its looks. */
async function payAndRob(bench: Bench, server: TestServer, count: () => number): Promise<Figures> {
  const { network } = server
  const owner = await ruledOwner(server)
  const heard = await listen(bench, server.url, owner)
  const before = count()
  for (let paid = 0; paid < PAYMENTS; paid++, await sleep(2 * SECOND)) await owner.pay(randomAddress(), '1')
  await heard('action.confirmed', PAYMENTS)
  await untilIdle(count)
  const perPayment = (count() - before) / PAYMENTS

  for (const resting = count(); count() === resting; ) await sleep(10)
  const args = [numberToHex(1, { size: 32 }), network.token, randomAddress(), UNIT]
  const start = performance.now()
  await network.write(privateKeyToAccount(network.agentKey), {
    address: owner.vault,
    abi: vaultAbi,
    functionName: 'pay',
    args,
  })
  await heard('vault.alarm')
  return { 'rpc.perPayment': perPayment, 'alarm.seconds': (performance.now() - start) / SECOND }
}

/** Three servers follow one chain: idle with one vault, idle with 1,000, and in use with 1,000. */
export const rpc: Row = async (bench) => {
  const network = await chain(bench)
  const owners = await createVaults(network)
  await mineSteadily(bench, network)
  const [, few] = await counted(bench, network, owners.slice(0, 1))
  const [, many] = await counted(bench, network, owners)
  const [server, busy] = await counted(bench, network, owners)
  await Promise.all([few, many, busy].map(untilIdle))
  const [one, thousand, figures] = await Promise.all([idleHour(few), idleHour(many), payAndRob(bench, server, busy)])
  return { ...figures, 'rpc.idleHour': thousand, 'rpc.idleHourOneVault': one }
}
