import { encodeFunctionData, keccak256, toHex } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { afterEach, expect, test } from 'vitest'
import { testUsdcAbi, vaultAbi } from '../../shared/generated/abi.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import { HOUR, toSeconds } from '../../shared/time.ts'
import { deploy } from '../chain/deploy.ts'
import { indexed } from '../chain/indexer/indexer.ts'
import { type Faulty, startFaulty } from '../testing/faulty.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner } from '../testing/owner.ts'
import { rebuild } from './rebuild.ts'
import { submit } from './submit.ts'

let world: Faulty
afterEach(() => world.stop())

const overview = () => world.owner.get('/v1/overview')
const types = async (area) => (await world.events(area)).map(({ type }) => type)

/** Mines a block, and waits until the indexer has read it. */
async function caughtUp(blocks = 1) {
  await world.network.client.mine({ blocks })
  const head = Number(await world.network.client.getBlockNumber())
  await expect.poll(() => indexed(world.server.context.db)).toBeGreaterThanOrEqual(head)
}

function payAsThief(id, to, amount) {
  const { network, owner } = world
  const call = { address: owner.vault, abi: vaultAbi, functionName: 'pay', args: [id, network.token, to, amount] }
  return network.write(privateKeyToAccount(network.agentKey), call)
}

test('what the vault and the wallet do is journalled once', async () => {
  world = await startFaulty({ depth: 2 })
  const { owner, network, agent } = world
  const friend = await network.account()
  await network.mint(friend.address, '30')
  const transfer = (amount) => ({
    address: network.token,
    abi: testUsdcAbi,
    functionName: 'transfer',
    args: [owner.address, amount],
  })
  const txHash = await network.write(friend, transfer(12_500_000n))
  await network.write(friend, transfer(0n))
  await owner.onVault('withdraw', network.token, friend.address, 100_000_000n)
  await owner.onVault('revokeMandate', agent, network.token)
  await caughtUp(6)
  await world.server.restart()
  await caughtUp(6)

  expect(await types('vault')).toEqual(
    ['created', 'mandate', 'deposit', 'withdrawal', 'mandate'].map((x) => `vault.${x}`),
  )
  expect(await world.events('wallet')).toMatchObject([
    { data: { from: friend.address, amount: '12.5', txHash, logIndex: 0 } },
  ])
  expect((await overview()).vault).toMatchObject({ balance: '900', mandate: null })
})

test.each([0, 3])('a reorg puts a confirmed payment back in flight, at depth %i', async (depth) => {
  world = await startFaulty({ depth })
  const { owner, proxy } = world
  const to = randomAddress()
  const payment = await owner.until(await owner.pay(to, '60'))
  proxy.strikes = (name) => name === 'broadcast dropped'
  await world.reorg(1)
  await owner.until(payment, 'submitted')
  await expect.poll(overview).toMatchObject({ available: '940', vault: { balance: '1000' } })
  proxy.strikes = () => false
  const { txHash } = await owner.until(payment)
  expect(await world.transfersTo(to)).toEqual([txHash])
  await expect.poll(overview).toMatchObject({ available: '940', vault: { balance: '940' } })
})

test('a deposit that a reorg moves is journalled once, and one that it drops is taken back', async () => {
  world = await startFaulty()
  const { owner, network } = world
  const { client } = network
  const data = encodeFunctionData({ abi: testUsdcAbi, functionName: 'mint', args: [owner.vault, 7_000_000n] })
  const request = await client.prepareTransactionRequest({ to: network.token, data })
  const serializedTransaction = await client.signTransaction(request)
  await client.sendRawTransaction({ serializedTransaction })
  await network.mint(owner.vault, '9')
  await expect.poll(() => world.events('vault.deposit')).toHaveLength(3)
  await world.reorg(2)
  await caughtUp()
  await client.sendRawTransaction({ serializedTransaction })
  await caughtUp(40)
  expect(await world.events('vault.deposit')).toHaveLength(3)
  expect(await world.events('chain.reverted')).toMatchObject([{ data: { type: 'vault.deposit', amount: '9' } }])
  expect((await overview()).vault.balance).toBe('1007')
})

test('a payment that this server did not order raises the alarm, and counts as spending', async () => {
  world = await startFaulty()
  const { owner } = world
  await owner.set(Kinds.change('budget', 'day', { amount: '300' }))
  const held = await owner.pay(randomAddress(), '150')
  const thief = randomAddress()
  await payAsThief(keccak256(toHex('stolen')), thief, 200_000_000n)
  await payAsThief(held.id, thief, 50_000_000n)
  await expect
    .poll(() => world.events('vault.alarm'))
    .toMatchObject([{ data: { to: thief, amount: '200' } }, { data: { amount: '50' } }])
  expect((await owner.get('/v1/payments?actor=chain')).items.map(({ status }) => status)).toEqual([
    'confirmed',
    'confirmed',
  ])
  expect((await owner.get(`/v1/payments/${held.id}`)).status).toBe('held')
  expect(await owner.reasons(randomAddress(), '60')).toEqual(['OVER_BUDGET'])
  await owner.until(await owner.pay(randomAddress(), '10'))
})

test('what no column could hold raises the alarm, and does not stop the indexer', async () => {
  world = await startFaulty()
  const { owner, network, server, agent } = world
  await server.restart({ start: false })
  const [huge, expiry] = [10n ** 19n, toSeconds(Date.now() + HOUR)]
  const other = await deploy(network.client, 'TestUSDC')
  const market = await deploy(network.client, 'ExampleMarket', [other, 'Other', 0, 0, 0])
  for (const address of [network.token, other]) {
    await network.write(owner.account, { address, abi: testUsdcAbi, functionName: 'mint', args: [owner.vault, huge] })
    await owner.onVault('setMandate', agent, address, huge, 2n * huge, expiry, false)
  }
  await payAsThief(keccak256(toHex('huge')), randomAddress(), huge)
  await owner.onVault('listMarket', market, 0n, huge, huge)
  const allocation = { functionName: 'allocate', args: [keccak256(toHex('other')), market, 5_000_000n] }
  await network.write(privateKeyToAccount(network.agentKey), { address: owner.vault, abi: vaultAbi, ...allocation })
  await owner.onVault('unlistMarket', market)

  server.app.start()
  await caughtUp()
  expect(await world.events('vault.alarm')).toHaveLength(2)
  expect((await owner.get('/v1/payments?actor=chain')).items).toEqual([])
  await owner.until(await owner.pay(randomAddress(), '5'))
})

test('each payment of a batch ends by its own event', async () => {
  world = await startFaulty()
  const { owner, server } = world
  await server.restart({ start: false })
  const requests = [1n, 2n, 3n].map((n) => ({ kind: 'payment', to: randomAddress(), amount: n * 1_000_000n }))
  const [first, second, third] = await submit(
    server.context,
    { owner: owner.address, id: 'owner' },
    { key: 'k', requests },
  )
  await owner.onVault('void', second.id)
  server.app.start()
  expect((await owner.until(first)).txHash).toBe((await owner.until(third)).txHash)
  expect((await owner.until(second, 'failed')).note).toMatch(/already used or voided/)
  await expect.poll(overview).toMatchObject({ available: '996' })
})

test('a freeze pauses a vault whose creation, or last unpause, the server had not yet read', async () => {
  world = await startFaulty()
  const { owner, server } = world
  await owner.onVault('pause')
  await expect.poll(() => world.events('vault.paused')).toHaveLength(1)
  await server.restart({ start: false })
  await owner.onVault('unpause')
  const newcomer = await fundedOwner(server, { unread: true })
  for (const one of [owner, newcomer]) await one.set(Kinds.change('freeze', '', {}))
  server.app.start()
  for (const one of [owner, newcomer])
    await expect.poll(async () => (await one.get('/v1/overview?refresh=true')).vault.paused).toBe(true)
})

test.each([
  ['just before a freeze that sent no pause leaves it', 1, true],
  ['well after such a freeze lifts it', 10, false],
])('an unpause %s, on a node that gives logs no time too', async (_, seconds, stays) => {
  world = await startFaulty()
  const { owner, server, network, proxy } = world
  for (const timed of [true, false]) {
    proxy.serves = async ({ method, params }, upstream) => {
      const reply = await upstream(method, params)
      if (timed || method !== 'eth_getLogs' || reply.error) return reply
      return { result: reply.result.map(({ blockTimestamp: _, ...log }) => log) }
    }
    const frozen = async () => (await owner.get('/v1/memory?kind=freeze')).items.length === 1
    if (!(await overview()).vault.paused) await owner.onVault('pause')
    await caughtUp()
    await server.restart({ start: false })
    const { timestamp } = await network.client.getBlock()
    server.skip(Math.max(0, Number(timestamp) * 1000 - server.context.clock.now()))
    await owner.set(Kinds.change('freeze', '', {}))
    // The block that is being built bears a time that has yet to come.
    await network.client.setNextBlockTimestamp({ timestamp: BigInt(toSeconds(server.context.clock.now()) + seconds) })
    await owner.onVault('unpause')
    server.skip(60_000)
    server.app.start()
    await caughtUp()
    await expect.poll(overview).toMatchObject({ vault: { paused: stays } })
    expect(await frozen()).toBe(stays)
  }
})

test('a renewal and an unpause that are read together lift the freeze', async () => {
  world = await startFaulty()
  const { owner, server, agent, network } = world
  await owner.onVault('pause')
  await expect.poll(() => world.events('vault.paused')).toHaveLength(1)
  await owner.set(Kinds.change('freeze', '', {}))
  await server.restart({ start: false })
  await network.client.increaseTime({ seconds: 10 })
  await owner.onVault('setMandate', agent, network.token, 1n, 1n, 2 ** 32 - 1, false)
  await owner.onVault('unpause')
  server.app.start()
  await expect.poll(overview).toMatchObject({ frozen: false })
})

test('an unpause lifts the freeze, unless it came before it', async () => {
  world = await startFaulty({ depth: 3 })
  const { owner, server } = world
  const frozen = async () => (await owner.get('/v1/memory?kind=freeze')).items.length === 1
  await owner.set(Kinds.change('freeze', '', {}))
  await expect.poll(() => world.events('vault.paused')).toHaveLength(1)
  await owner.onVault('unpause')
  await expect.poll(frozen).toBe(false)

  await server.restart({ start: false })
  await owner.onVault('pause')
  await owner.onVault('unpause')
  await owner.set(Kinds.change('freeze', '', {}))
  server.app.start()
  await expect.poll(() => world.events('vault.paused')).toHaveLength(3)
  expect(await frozen()).toBe(true)
})

test.each([
  ['before the pause leaves the freeze', true],
  ['after the pause lifts the freeze', false],
])('an unpause in the same block and %s', async (_, isFirst) => {
  world = await startFaulty()
  const { owner, network, pooled } = world
  const { client } = network
  await caughtUp()
  await client.setAutomine(false)
  await owner.set(Kinds.change('freeze', '', {}))
  await expect.poll(pooled).toHaveLength(1)

  // A block takes the highest fee first.
  const [{ maxFeePerGas }] = await pooled()
  const tip = isFirst ? BigInt(maxFeePerGas) * 100n : 1n
  const fees = { gas: 100_000n, maxPriorityFeePerGas: tip, maxFeePerGas: tip + (await client.getBlock()).baseFeePerGas }
  const call = { address: owner.vault, abi: vaultAbi, account: owner.account, chain: null, ...fees }
  for (const functionName of isFirst ? ['pause', 'unpause'] : ['unpause'])
    await client.writeContract({ ...call, functionName })
  await caughtUp()

  expect(await types('vault')).toContain('vault.unpaused')
  expect(await overview()).toMatchObject({ vault: { paused: isFirst } })
  expect((await owner.get('/v1/memory?kind=freeze')).items).toHaveLength(isFirst ? 1 : 0)
})

test('a rebuild counts what was paid since the backup, and sends nothing that it left waiting', async () => {
  world = await startFaulty()
  const { owner, server, network } = world
  await owner.set(Kinds.change('budget', 'day', { amount: '300' }))
  await caughtUp()
  await server.restart({ start: false })
  const [paid, unsent] = [await owner.pay(randomAddress(), '20'), await owner.pay(randomAddress(), '30')]
  await payAsThief(paid.id, paid.to, 20_000_000n)
  await payAsThief(keccak256(toHex('later')), randomAddress(), 45_000_000n)
  await rebuild(server.context)
  expect(await overview()).toMatchObject({ available: '935', budgets: [{ spent: '65' }] })

  server.app.start()
  await owner.until(await owner.pay(randomAddress(), '1'))
  await owner.until(paid)
  await owner.until(unsent, 'cancelled')
  expect([await network.balanceOf(paid.to), await network.balanceOf(unsent.to)]).toEqual(['20', '0'])
})

test('with 1,200 vaults, no query names more than a node takes, and a deposit is still seen', async () => {
  world = await startFaulty({ patienceMs: HOUR })
  const { proxy, server, network, owner } = world
  const address = (n) => toHex(n, { size: 20 })
  const rows = Array.from({ length: 1200 }, (_, n) => ({
    address: address(n + 1),
    vault: address(n + 5000),
    seq: 0,
    head: '',
  }))
  await server.context.db.sql.insertInto('owners').values(rows).execute()
  let longest = 0
  proxy.after = ({ method, params: [filter] }) => {
    if (method !== 'eth_getLogs') return
    longest = Math.max(longest, ...[filter.address, ...filter.topics].filter(Array.isArray).map(({ length }) => length))
  }
  await network.mint(owner.vault, '5')
  await expect.poll(() => world.events('vault.deposit')).toHaveLength(2)
  expect(longest).toBe(1000)
})
