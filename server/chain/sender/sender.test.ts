import { parseEther, parseGwei } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { afterEach, expect, test } from 'vitest'
import * as Kinds from '../../../shared/kinds/index.ts'
import { DAY, HOUR } from '../../../shared/time.ts'
import { scope, transact } from '../../journal/journal.ts'
import { type Faulty, startFaulty } from '../../testing/faulty.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'
import * as Calls from '../calls.ts'
import { acquireLease, LeaseLostError } from './lease.ts'
import { NOTES } from './notes.ts'

let world: Faulty
afterEach(() => world.stop())

const read = (payment) => world.owner.get(`/v1/payments/${payment.id}`)
const noteOf = (payment) => expect.poll(async () => (await read(payment)).note)
const attempts = () => world.server.context.db.sql.selectFrom('attempts').selectAll().orderBy('number').execute()
const spent = async () => (await world.owner.get('/v1/overview')).budgets[0].spent
const pooled = async () => (await world.network.client.getTxpoolStatus()).pending
const dropBroadcasts = (name) => name === 'broadcast dropped'

async function startWithoutGas() {
  world = await startFaulty()
  await world.network.client.setBalance({ address: world.agent, value: 0n })
  await world.server.restart()
}

test('after a restart, the stored bytes are sent', async () => {
  world = await startFaulty({ patienceMs: HOUR })
  world.proxy.strikes = dropBroadcasts
  const { txHash, ...payment } = await world.owner.until(await world.owner.pay(randomAddress(), '5'), 'submitted')
  await expect.poll(() => world.proxy.struck.size).toBe(1)
  world.proxy.strikes = () => false
  await world.server.restart()
  expect((await world.owner.until(payment)).txHash).toBe(txHash)
  expect(await attempts()).toHaveLength(1)
})

test('many are in flight at once, and the one that reverts does not hold up the rest', async () => {
  world = await startFaulty()
  const { owner, network, server } = world
  const other = await fundedOwner(server)
  await other.get('/v1/overview?refresh=true')
  await network.client.setAutomine(false)
  const doomed = await other.pay(randomAddress(), '5')
  const payments = await Promise.all(Array.from({ length: 8 }, () => owner.pay(randomAddress(), '5')))
  await expect.poll(pooled).toBe(9)
  const fees = { maxFeePerGas: parseGwei('900'), maxPriorityFeePerGas: parseGwei('800'), gas: 100_000n }
  await network.client.sendTransaction({ account: other.account, to: other.vault, data: '0x8456cb59', ...fees })
  await network.client.mine({ blocks: 1 })
  world.mineOn()
  for (const payment of payments) await owner.until(payment)
  expect((await other.until(doomed, 'failed')).note).toBe('The chain refused it: the vault is paused.')
})

test('a call that needs more gas than nodes take is refused, and takes no nonce', async () => {
  world = await startFaulty()
  const { owner, network, server } = world
  // It pays for 3.4 MB of memory, about 24 million gas, as a smart wallet's check of a signature might.
  const hog = randomAddress()
  await network.client.setCode({ address: hog, bytecode: '0x6235c0005100' })
  const call = { to: hog, data: '0x', expiresAt: Date.now() + HOUR }
  await transact(server.context, owner.address, (tx) => Calls.enqueue(tx, call))
  await owner.until(await owner.pay(randomAddress(), '5'))
  await expect.poll(() => world.events('call.failed')).toMatchObject([{ data: { note: NOTES.tooMuchGas } }])
  expect(await attempts()).not.toContainEqual(expect.objectContaining({ nonce: 1 }))
})

test('a stuck transaction is replaced at rising fees, up to the ceiling', async () => {
  const feeCeiling = parseGwei('6')
  world = await startFaulty({ feeCeiling })
  await world.network.client.setAutomine(false)
  const to = randomAddress()
  const payment = await world.owner.pay(to, '5')
  await noteOf(payment).toBe(NOTES.feesTooHigh)
  const offers = await attempts()
  expect(offers.length).toBeGreaterThan(2)
  expect(new Set(offers.map(({ nonce }) => nonce)).size).toBe(1)
  expect(offers.at(-1).feeAmount).toBe(feeCeiling)
  world.mineOn()
  const { txHash } = await world.owner.until(payment)
  expect(await world.transfersTo(to)).toEqual([txHash])
})

test('a call whose nonce something else took is sent under another', async () => {
  world = await startFaulty()
  const { owner, network, proxy } = world
  proxy.strikes = dropBroadcasts
  const to = randomAddress()
  const payment = await owner.until(await owner.pay(to, '5'), 'submitted')
  await network.client.sendTransaction({ account: privateKeyToAccount(network.agentKey), to: world.agent })
  await expect.poll(() => network.client.getTransactionCount({ address: world.agent })).toBe(1)
  proxy.strikes = () => false
  await owner.until(payment)
  expect(await world.transfersTo(to)).toHaveLength(1)
})

test('a nonce that no call holds is filled', async () => {
  world = await startFaulty()
  const { owner, network } = world
  await network.client.sendTransaction({ account: privateKeyToAccount(network.agentKey), to: world.agent })
  await expect.poll(() => network.client.getTransactionCount({ address: world.agent })).toBe(1)
  await world.server.restart()
  const payment = await owner.until(await owner.pay(randomAddress(), '5'))
  await world.reorg(2)
  await expect.poll(async () => (await world.events('action.submitted')).length).toBeGreaterThan(1)
  await owner.until(payment)
  expect(await network.client.getTransactionCount({ address: world.agent })).toBe(2)
})

test('with no gas a payment stays queued and says why, then goes', async () => {
  await startWithoutGas()
  const payment = await world.owner.pay(randomAddress(), '5')
  await noteOf(payment).toBe(NOTES.outOfGas)
  expect((await read(payment)).status).toBe('queued')
  await world.network.client.setBalance({ address: world.agent, value: parseEther('1') })
  expect((await world.owner.until(payment)).note).toBeUndefined()
})

test('what expired, or was blocked or frozen, while queued is never sent', async () => {
  await startWithoutGas()
  const { owner, server, network } = world
  const late = await owner.pay(randomAddress(), '5')
  server.skip(HOUR)
  await owner.until(late, 'expired')
  const [blocked, frozen] = [await owner.pay(randomAddress(), '5'), await owner.pay(randomAddress(), '5')]
  await owner.set(Kinds.change('block', blocked.to, {}))
  expect([(await read(blocked)).status, (await read(frozen)).status]).toEqual(['cancelled', 'queued'])
  await owner.set(Kinds.change('freeze', '', {}))
  await network.client.setBalance({ address: world.agent, value: parseEther('1') })
  await expect.poll(() => world.events('vault.paused')).toHaveLength(1)
  expect((await read(frozen)).status).toBe('cancelled')
  expect(await network.balanceOf(owner.vault)).toBe('1000')
})

test('a cancellation and the signer never both win', async () => {
  world = await startFaulty()
  const { context } = world.server
  const { address } = world.owner
  const call = { to: address, data: '0x', gas: 30_000, expiresAt: Date.now() + HOUR }
  const cancelled = []
  for (let turns = 0; turns < 30; turns++) {
    const id = await transact(context, address, (tx) => Calls.enqueue(tx, call))
    if (turns % 3 === 1) await new Promise(setImmediate)
    if (turns % 3 === 2) await expect.poll(async () => (await attempts()).map(({ callId }) => callId)).toContain(id)
    cancelled.push(await transact(context, address, (tx) => Calls.withdraw(tx, id)))
  }
  const signed = cancelled.filter((won) => !won).length
  const calls = () => context.db.sql.selectFrom('calls').select(['status', 'signedAt']).orderBy('id').execute()
  await expect.poll(async () => (await calls()).filter(({ status }) => status === 'signed')).toEqual([])
  expect((await calls()).map(({ status, signedAt }) => status === 'cancelled' && signedAt === null)).toEqual(cancelled)
  expect(await world.network.client.getTransactionCount({ address: world.agent })).toBe(signed)
})

test('a payment that reverted keeps its reservation until that is settled', async () => {
  world = await startFaulty({ depth: 3 })
  const { owner, network, proxy } = world
  await owner.set(Kinds.change('budget', 'day', { amount: '50' }))
  proxy.strikes = dropBroadcasts
  const payment = await owner.until(await owner.pay(randomAddress(), '40'), 'submitted')
  await owner.onVault('withdraw', network.token, owner.address, 1_000_000_000n)
  proxy.strikes = () => false
  await expect.poll(() => network.client.getTransactionCount({ address: world.agent })).toBe(1)
  await network.mint(owner.address, '1')
  await expect.poll(() => world.events('wallet.received')).toHaveLength(2)
  expect([(await read(payment)).status, await spent()]).toEqual(['submitted', '40'])
  await network.client.mine({ blocks: 2 })
  expect((await owner.until(payment, 'failed')).note).toBe('The chain refused it: the vault held too little.')
  expect(await spent()).toBe('0')
})

test("an owner's gas budget holds their calls, but neither their pause nor others' calls", async () => {
  world = await startFaulty()
  const { owner, server } = world
  const cost = async () => (await Calls.gasSpent(scope(server.context, owner.address))).all
  const { txHash } = await owner.until(await owner.pay(randomAddress(), '5'))
  const { gasUsed, effectiveGasPrice } = await world.network.client.getTransactionReceipt({ hash: txHash })
  await expect.poll(cost).toBe(gasUsed * effectiveGasPrice)

  await server.context.db.sql.updateTable('calls').set({ gasAmount: server.context.chain.gasBudget }).execute()
  await noteOf(await owner.pay(randomAddress(), '5')).toBe(NOTES.overBudget)
  const other = await fundedOwner(server)
  await other.until(await other.pay(randomAddress(), '5'))
  await owner.set(Kinds.change('freeze', '', {}))
  await expect.poll(() => world.events('vault.paused')).toHaveLength(1)
  server.skip(DAY + HOUR)
  expect(await cost()).toBe(0n)
})

test('a sender whose lease has ended can store nothing', async () => {
  world = await startFaulty()
  await world.server.restart({ start: false })
  const { context } = world.server
  const [old, next] = [await acquireLease(context), await acquireLease(context)]
  await expect(old.transact(world.owner.address, async () => 'stored')).rejects.toThrow(LeaseLostError)
  expect(await next.transact(world.owner.address, async () => 'stored')).toBe('stored')
})

test('from order to broadcast, the chain is asked nothing else', async () => {
  world = await startFaulty()
  const { owner, proxy } = world
  await owner.until(await owner.pay(randomAddress(), '5'))
  proxy.strikes = (name, { method }) => name === 'HTTP 5xx' && method !== 'eth_sendRawTransaction'
  const to = randomAddress()
  await owner.pay(to, '5')
  await expect.poll(() => world.transfersTo(to)).toHaveLength(1)
})
