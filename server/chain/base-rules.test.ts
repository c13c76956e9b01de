import { concat, formatEther, pad, parseEther, toHex } from 'viem'
import { afterEach, expect, test } from 'vitest'
import { isBroadcast } from '../../chaos/faults.ts'
import { testUsdcAbi } from '../../shared/generated/abi.ts'
import { submit } from '../actions/submit.ts'
import { type Faulty, startFaulty } from '../testing/faulty.ts'
import { randomAddress } from '../testing/network.ts'
import { ORACLE } from './l1-fee.ts'

let world: Faulty
afterEach(() => world.stop())

test("a payment that USDC's issuer stops says so, alone or in a batch", async () => {
  world = await startFaulty()
  const { owner, network, server } = world
  const issuer = (functionName, ...args) =>
    network.write(owner.account, { address: network.token, abi: testUsdcAbi, functionName, args })
  const batch = (key, payees) => {
    const requests = payees.map((to) => ({ kind: 'payment', to, amount: 2_000_000n }))
    return submit(server.context, { owner: owner.address, id: 'owner' }, { key, requests })
  }
  const noteOf = async (payment) => (await owner.until(payment, 'failed')).note

  const banned = randomAddress()
  await issuer('blacklist', banned)
  expect(await noteOf(await owner.pay(banned, '1'))).toMatch(/issuer has blacklisted/)
  const [refused, paid] = await batch('first', [banned, randomAddress()])
  expect(await noteOf(refused)).toMatch(/issuer has blacklisted/)
  await owner.until(paid)

  await issuer('pause')
  for (const payment of [
    await owner.pay(randomAddress(), '1'),
    ...(await batch('second', [randomAddress(), randomAddress()])),
  ])
    expect(await noteOf(payment)).toMatch(/issuer has paused/)
})

test('a payment waits until the agent can pay the L1 fee too', async () => {
  world = await startFaulty()
  const { owner, network, server, agent } = world
  // An oracle that gives this fee for any size.
  const fee = parseEther('0.1')
  await network.client.setCode({ address: ORACLE, bytecode: concat(['0x7f', pad(toHex(fee)), '0x5f5260205ff3']) })
  await network.client.setBalance({ address: agent, value: fee })
  await server.restart()

  const gas = await owner.get('/v1/gas')
  expect(Number(gas.perPayment)).toBeGreaterThan(Number(formatEther(fee)))
  expect(gas.funds.payments).toBe(0)
  const payment = await owner.pay(randomAddress(), '5')
  await expect
    .poll(() => owner.get(`/v1/payments/${payment.id}`))
    .toMatchObject({ status: 'queued', note: expect.stringMatching(/out of gas/) })
  await network.client.setBalance({ address: agent, value: 10n * fee })
  await owner.until(payment)
})

test('a delegated agent never has more than four transactions in flight', async () => {
  world = await startFaulty({ patienceMs: 60_000 })
  const { owner, network, server, agent, proxy } = world
  const { client } = network
  await client.setCode({ address: agent, bytecode: concat(['0xef0100', randomAddress()]) })
  await server.restart()
  await client.setAutomine(false)
  let [sent, most] = [0, 0]
  proxy.before = async (request) => {
    if (!isBroadcast(request)) return
    const count = ++sent
    most = Math.max(most, count - (await client.getTransactionCount({ address: agent })))
  }

  const payments = []
  while (payments.length < 7) payments.push(await owner.pay(randomAddress(), '1'))
  await expect.poll(() => most).toBeGreaterThanOrEqual(4)
  world.mineOn()
  for (const payment of payments) await owner.until(payment)
  expect(most).toBe(4)
})
