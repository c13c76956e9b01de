import { afterAll, expect, test } from 'vitest'
import { change } from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner } from '../testing/owner.ts'
import { startServer } from '../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())
const { network } = server
const codes = (reasons) => reasons.map(({ code }) => code)

async function standing(owner, { id }) {
  await owner.get('/v1/overview?refresh=true')
  const { reasons, obstacles } = (await owner.get(`/v1/payments/${id}`)).standing
  return { reasons: codes(reasons), obstacles: codes(obstacles) }
}

test('a held payment follows the rules, stays held, and keeps what was true of its arrival', async () => {
  const owner = await fundedOwner(server)
  const to = randomAddress()
  const [first, repeat] = [await owner.pay(to, '150'), await owner.pay(to, '150')]
  expect(await standing(owner, first)).toEqual({ reasons: ['OVER_LIMIT'], obstacles: [] })
  await owner.set(change('limit', '', { amount: '200' }))
  expect(await standing(owner, first)).toEqual({ reasons: [], obstacles: [] })
  expect(await standing(owner, repeat)).toEqual({ reasons: ['REPEAT'], obstacles: [] })
  expect(await owner.get(`/v1/payments/${first.id}`)).toMatchObject({ status: 'held', reasons: first.reasons })
  const judged = async (query) => (await owner.get(`/v1/payments?${query}`)).items.map((one) => 'standing' in one)
  expect(await judged('status=held')).toEqual([true, true])
  expect(await judged('status=held&standing=false')).toEqual([false, false])
})

test('what a signature would not get past is an obstacle', async () => {
  const owner = await fundedOwner(server)
  const held = await owner.pay(randomAddress(), '150')
  await owner.onVault('pause')
  expect(await standing(owner, held)).toEqual({ reasons: ['OVER_LIMIT'], obstacles: ['FROZEN'] })
  await owner.onVault('unpause')
  await owner.onVault('withdraw', network.token, owner.address, Money.from('900'))
  await owner.onVault('revokeMandate', (await owner.get('/v1/config')).agent, network.token)
  expect(await standing(owner, held)).toEqual({
    reasons: ['OVER_LIMIT'],
    obstacles: ['INSUFFICIENT_FUNDS', 'OVER_MANDATE'],
  })
})

test('an expired mandate is no obstacle, because the vault still takes the approval', async () => {
  const owner = await fundedOwner(server)
  const { timestamp } = await network.client.getBlock()
  const expiry = Math.max(Number(timestamp), Math.ceil(Date.now() / 1000)) + 120
  await owner.onVault('setMandate', (await owner.get('/v1/config')).agent, network.token, 1n, 1n, expiry, false)
  await network.client.request({ method: 'evm_mine', params: [expiry + 1] })
  server.skip((expiry + 1) * 1000 - Date.now())
  await owner.get('/v1/overview?refresh=true')
  const held = await owner.pay(randomAddress(), '5')
  expect(held.standing).toMatchObject({ reasons: [{ message: expect.stringContaining('expired') }], obstacles: [] })
  await owner.until(await owner.approve(held))
})
