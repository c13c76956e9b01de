import { afterEach, expect, onTestFinished, test } from 'vitest'
import { limitedTo, refusingLogs } from '../../chaos/providers.ts'
import { startProxy } from '../../chaos/proxy.ts'
import { seeded } from '../../chaos/random.ts'
import { vaultAbi } from '../../shared/generated/abi.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import { type Faulty, startFaulty } from '../testing/faulty.ts'
import { indexed } from './indexer/indexer.ts'

let world: Faulty
afterEach(() => world.stop())

const head = async () => Number(await world.network.client.getBlockNumber())
const read = () => indexed(world.server.context.db)
const caughtUp = async () => expect.poll(read).toBeGreaterThanOrEqual(await head())

/** Stops the server, and makes a deposit in each of so many blocks. */
async function depositsWhileOff(count) {
  await caughtUp()
  await world.server.restart({ start: false })
  for (let n = 0; n < count; n++) await world.network.mint(world.owner.vault, '7')
  await world.network.client.mine({ blocks: 20 })
}

async function told() {
  const { sql } = world.server.context.db
  const rows = await sql.selectFrom('journal').select('type').execute()
  const count = (type) => rows.filter((row) => row.type === type).length
  return { deposits: count('vault.deposit') - 1, alarms: count('vault.alarm'), floods: count('chain.flooded') }
}

test('a node that fails now and then is not taken for a flood', async () => {
  world = await startFaulty({ depth: 2, pollMs: 10 })
  await caughtUp()
  const working = world.proxy.serves
  const random = seeded(1, 'flaky')
  world.proxy.serves = (request, upstream) => (random() < 0.5 ? refusingLogs : working)(request, upstream)
  for (let n = 0; n < 60; n++) {
    await world.network.mint(world.owner.vault, '7')
    await caughtUp()
  }
  expect(await told()).toEqual({ deposits: 60, alarms: 0, floods: 0 })
})

test('a throttled provider beside a node that refuses logs still catches up', async () => {
  world = await startFaulty({ depth: 2 })
  const second = await startProxy(world.network.url)
  onTestFinished(second.stop)
  second.serves = refusingLogs
  await depositsWhileOff(60)
  await world.network.client.mine({ blocks: 2000 })
  world.proxy.serves = limitedTo({ blocks: 200, perSecond: 25 })
  await world.server.restart({ chain: { rpcUrls: [world.proxy.url, second.url], depth: 2 } })
  await caughtUp()
  expect(await told()).toEqual({ deposits: 60, alarms: 0, floods: 0 })
})

test('a range that the gateway gives up on is halved', async () => {
  world = await startFaulty({ depth: 2 })
  await depositsWhileOff(1)
  await world.network.client.mine({ blocks: 100 })
  world.proxy.serves = async ({ method, params }, upstream) =>
    method === 'eth_getLogs' && Number(params[0].toBlock) - Number(params[0].fromBlock) >= 50
      ? 504
      : upstream(method, params)
  world.server.app.start()
  await caughtUp()
  expect(await told()).toEqual({ deposits: 1, alarms: 0, floods: 0 })
})

test('a cap on results that is worded in a new way still stalls nothing', async () => {
  world = await startFaulty({ depth: 2 })
  await depositsWhileOff(1)
  world.proxy.serves = async ({ method, params }, upstream) => {
    const reply = await upstream(method, params)
    const found = method === 'eth_getLogs' && reply.result.some(({ blockNumber }) => Number(blockNumber) === crowded)
    return found ? { error: { code: -32000, message: 'please narrow it' } } : reply
  }
  const crowded = (await head()) - 20
  world.server.app.start()
  await caughtUp()
  expect(await told()).toEqual({ deposits: 0, alarms: 0, floods: 1 })
})

test('log queries that hang hold up no pause, and the server says that it is blind', async () => {
  world = await startFaulty({ depth: 2, blindMs: 4500 })
  const { owner, proxy, network } = world
  await caughtUp()
  world.mineOn()
  let release = () => {}
  const hung = new Promise((resolve) => {
    release = resolve
  })
  let asked = 0
  proxy.before = ({ method }) => (method === 'eth_getLogs' && ++asked ? hung : undefined)
  await expect.poll(() => asked).toBeGreaterThan(0)
  await owner.set(Kinds.change('freeze', '', {}))
  const paused = () => network.client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'paused' })
  await expect.poll(paused).toBe(true)
  await expect.poll(() => owner.get('/v1/chain')).toMatchObject({ blind: { cause: 'logs' } })
  release()
  await expect.poll(() => world.events('vault.paused')).toHaveLength(1)
})
