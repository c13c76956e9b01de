import { setTimeout as sleep } from 'node:timers/promises'
import { type Address, encodeFunctionData, getAddress, numberToHex, parseEther, parseGwei } from 'viem'
import { ask, startProxy } from '../chaos/proxy.ts'
import { refresh } from '../server/actions/refresh.ts'
import { each } from '../server/each.ts'
import { type Network, randomAddress } from '../server/testing/network.ts'
import { startServer, type TestServer } from '../server/testing/server.ts'
import { factoryAbi } from '../shared/generated/abi.ts'
import { UNIT } from '../shared/money.ts'
import { DAY, HOUR, MINUTE, SECOND, toSeconds } from '../shared/time.ts'
import { BLOCK_TIME, chain, ruledOwner } from './rig.ts'
import type { Bench, Row } from './row.ts'

const VAULTS = 1000
/** One a block. The last is settled at depth before the minute ends. */
const PAYMENTS = 12

/** Creates vaults, long enough ago that no server reads of their creation. Returns their owners. */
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
  await client.setAutomine(true)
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

/** Three servers follow one chain for a minute: idle with one vault, idle with 1,000, and paying with 1,000. */
export const rpc: Row = async (bench) => {
  const network = await chain(bench)
  const owners = await createVaults(network)
  const [, few] = await counted(bench, network, owners.slice(0, 1))
  const [, many] = await counted(bench, network, owners)
  const [server, paying] = await counted(bench, network, owners)
  const owner = await ruledOwner(server)
  await network.client.setIntervalMining({ interval: BLOCK_TIME })
  await sleep(2 * BLOCK_TIME * SECOND)

  const counters = [few, many, paying]
  const before = counters.map((count) => count())
  const minute = sleep(MINUTE)
  const payments = []
  for (; payments.length < PAYMENTS; await sleep(BLOCK_TIME * SECOND))
    payments.push(await owner.pay(randomAddress(), '1'))
  await minute
  const [one = 0, idle = 0, busy = 0] = counters.map((count, index) => count() - (before[index] ?? 0))
  for (const payment of payments) await owner.until(payment)
  return {
    'rpc.perPayment': (busy - idle) / PAYMENTS,
    'rpc.idleHour': (idle * HOUR) / MINUTE,
    'rpc.idleHourOneVault': (one * HOUR) / MINUTE,
  }
}
