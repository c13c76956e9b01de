import { concat, encodeFunctionData, toEventSelector } from 'viem'
import { afterEach, expect, onTestFinished, test } from 'vitest'
import { limitedTo, refusingLogs, stuckAt } from '../../chaos/providers.ts'
import { startProxy } from '../../chaos/proxy.ts'
import { testUsdcAbi, vaultAbi } from '../../shared/generated/abi.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import { HOUR } from '../../shared/time.ts'
import { type Faulty, startFaulty } from '../testing/faulty.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner } from '../testing/owner.ts'
import { startInbox } from '../testing/webhook.ts'
import { indexed } from './indexer/indexer.ts'

let world: Faulty
afterEach(() => world.stop())

const head = async () => Number(await world.network.client.getBlockNumber())
const read = () => indexed(world.server.context.db)
const health = () => world.owner.send('GET', '/health')
const deposits = async () => (await world.events('vault.deposit')).map(({ data }) => data.amount)
const caughtUp = async () => expect.poll(read).toBeGreaterThanOrEqual(await head())

test.each([
  ['logs', () => refusingLogs],
  ['stale', stuckAt],
])('a server that is blind (%s) says so, and says when it has caught up', async (cause, provider) => {
  const inbox = await startInbox()
  onTestFinished(inbox.close)
  world = await startFaulty({ depth: 2, blindMs: 1500 }, { webhookHosts: [inbox.host] })
  const { owner, proxy, network } = world
  world.mineOn()
  await owner.post('/v1/alerts', { url: `http://${inbox.host}/services/a`, on: [] })
  const last = () => inbox.at('/services/a').at(-1)?.text
  const working = proxy.serves
  proxy.serves = provider(await head())
  await network.mint(owner.vault, '7')

  await expect.poll(health).toMatchObject({ status: 503, body: { chain: false, blind: { cause } } })
  expect(await owner.get('/v1/chain')).toMatchObject({ blind: { cause } })
  await expect.poll(last).toMatch(/a theft would raise no alarm/)

  proxy.serves = working
  await expect.poll(last).toMatch(/has caught up/)
  await expect.poll(deposits).toContain('7')
  await expect.poll(health).toMatchObject({ status: 200 })
})

test('a node that is stuck is left for a live one, so a deposit is seen and a pause lands', async () => {
  world = await startFaulty()
  const { owner, proxy, network, server } = world
  await server.restart({ chain: { rpcUrls: [proxy.url, network.url], depth: 2, blindMs: 1500, patienceMs: 600 } })
  await caughtUp()
  proxy.serves = stuckAt(await head())
  world.mineOn()
  await network.mint(owner.vault, '7')
  await owner.set(Kinds.change('freeze', '', {}))
  await expect.poll(() => world.events('vault.paused')).toHaveLength(1)
  expect(await deposits()).toContain('7')
})

test('a stuck node is not believed about logs that a live one refuses', async () => {
  world = await startFaulty()
  const { owner, proxy, network, server } = world
  await caughtUp()
  const stuck = await startProxy(network.url)
  onTestFinished(stuck.stop)
  stuck.serves = stuckAt(await head())
  await server.restart({ start: false })
  await network.mint(owner.vault, '7')
  await network.client.mine({ blocks: 20 })
  proxy.serves = limitedTo({ blocks: 5 })
  await server.restart({ chain: { rpcUrls: [proxy.url, stuck.url] } })
  await caughtUp()
  expect(await deposits()).toContain('7')
})

test("10,001 of a vault's events from a stranger's contract are never asked for", async () => {
  world = await startFaulty()
  const { owner, proxy, network } = world
  proxy.serves = limitedTo({ results: 10_000 })
  const stranger = randomAddress()
  // Counts down from 10,001, with one log each time.
  const bytecode = concat(['0x6127115b7f', toEventSelector('Unpaused()'), '0x5f5fa1600190038060035700'])
  await network.client.setCode({ address: stranger, bytecode })
  let most = 0
  proxy.after = (_, reply) => {
    most = Math.max(most, Array.isArray(reply?.result) ? reply.result.length : 0)
  }
  const hash = await network.client.sendTransaction({ to: stranger, gas: 15_000_000n })
  expect((await network.client.waitForTransactionReceipt({ hash })).logs).toHaveLength(10_001)
  await network.mint(owner.vault, '7')
  await expect.poll(deposits).toContain('7')
  expect(most).toBeLessThan(10)
})

/** Puts these calls, each from its wallet, in one block. */
async function inOneBlock(calls) {
  const { client } = world.network
  await client.setAutomine(false)
  for (const [account, to, call] of calls) {
    const nonce = await client.getTransactionCount({ address: account.address, blockTag: 'pending' })
    await client.sendTransaction({ account, to, nonce, gas: 200_000n, data: encodeFunctionData(call) })
  }
  await client.mine({ blocks: 1 })
  await client.setAutomine(true)
}
const minting = (to, amount) => [
  world.owner.account,
  world.network.token,
  { abi: testUsdcAbi, functionName: 'mint', args: [to, amount] },
]

test('only the first dust in a block is journalled, and the balance counts it all', async () => {
  world = await startFaulty()
  const { owner } = world
  await inOneBlock([0n, ...Array(12).fill(1n), 7_000_000n].map((amount) => minting(owner.vault, amount)))
  await expect.poll(deposits).toEqual(['1000', ...Array(10).fill('0.000001'), '7'])
  expect((await owner.get('/v1/overview')).vault.balance).toBe('1007.000012')
})

test('more logs for one party than the node will list hold up nobody, and that owner is told', async () => {
  world = await startFaulty()
  const { owner, proxy, server } = world
  const [dusted, noisy] = [await fundedOwner(server), await fundedOwner(server)]
  await caughtUp()
  proxy.serves = limitedTo({ results: 5 })
  const toggle = (n) => [noisy.account, noisy.vault, { abi: vaultAbi, functionName: n % 2 ? 'unpause' : 'pause' }]
  await inOneBlock([
    ...Array(6).fill(minting(dusted.vault, 1n)),
    ...Array.from({ length: 6 }, (_, n) => toggle(n)),
    minting(owner.vault, 7_000_000n),
  ])
  await caughtUp()
  expect(await deposits()).toEqual(['1000', '7'])
  expect(await world.events('chain')).toEqual([])
  expect((await dusted.get('/v1/journal?type=chain.flooded')).items).toHaveLength(1)
  expect((await dusted.get('/v1/overview')).vault.balance).toBe('1000.000006')
  expect((await noisy.get('/v1/journal?type=vault.alarm')).items).toHaveLength(1)
})

test('catching up through a throttled provider keeps its progress, and shows it', async () => {
  world = await startFaulty()
  const { owner, proxy, network, server } = world
  await caughtUp()
  const start = await head()
  await server.restart({ start: false })
  await network.client.mine({ blocks: 400 })
  await network.mint(owner.vault, '7')
  const limited = limitedTo({ blocks: 20, perSecond: 25 })
  const beyond = ({ method, params }) => method === 'eth_getLogs' && Number(params[0].fromBlock) > start + 150
  proxy.serves = async (request, upstream) => (beyond(request) ? 429 : limited(request, upstream))
  server.app.start()

  await expect.poll(read).toBeGreaterThan(start + 130)
  await expect.poll(health).toMatchObject({ status: 503, body: { blind: { cause: 'behind' } } })
  expect((await owner.get('/v1/chain')).blind.blocksLeft).toBeLessThan(400)
  proxy.serves = limited
  await expect.poll(deposits).toContain('7')
  await expect.poll(() => owner.get('/v1/chain')).toEqual({ blind: null })
  expect(await world.events('chain')).toEqual([])
})

test('an idle server stops asking, until a panel looks or an order comes', async () => {
  world = await startFaulty()
  const { owner, network, server, proxy } = world
  async function goIdle() {
    await caughtUp()
    await network.client.mine({ blocks: 1 })
    await server.restart({ chain: { rpcUrls: [proxy.url], idleMs: HOUR } })
    await caughtUp()
  }
  await expect.poll(deposits).toEqual(['1000'])
  await goIdle()
  await network.mint(owner.vault, '7')
  await new Promise((resolve) => setTimeout(resolve, 500))
  expect(await deposits()).toEqual(['1000'])
  await owner.get('/v1/chain')
  await expect.poll(deposits).toEqual(['1000', '7'])

  await goIdle()
  await owner.until(await owner.pay(randomAddress(), '5'))
})
