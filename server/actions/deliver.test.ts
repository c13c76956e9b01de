import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, expect, it } from 'vitest'
import { withBursar } from '../../client/fetch.ts'
import { change } from '../../shared/kinds/index.ts'
import { MINUTE } from '../../shared/time.ts'
import { sponsored } from '../chain/sponsored/sponsored.ts'
import { connectAgent } from '../testing/agent.ts'
import { UNTRACED } from '../testing/bundler.ts'
import { startMarkets } from '../testing/markets.ts'
import { startSeller } from '../testing/seller.ts'
import { startSponsor } from '../testing/sponsor.ts'

// The kinds of action other than a payment, sent by an agent that has no ETH.

const { server, saver, stop } = await startMarkets()
const { url, network } = server
const seller = await startSeller(network)
const sponsor = await startSponsor(network, UNTRACED)
await server.restart({ chain: { transport: sponsored(sponsor) } })
afterAll(async () => {
  seller.stop()
  await sponsor.bundler.stop()
  await stop()
})

const ether = () => network.client.getBalance(privateKeyToAccount(network.agentKey))

it('puts money into markets and takes it out, sponsored', async () => {
  const owner = await saver('safe', 'euro')
  const atOnce = await Promise.all(['safe', 'safe', 'euro'].map((id) => owner.allocate(id, '100')))
  for (const allocation of atOnce) await owner.until(allocation)
  await owner.set(change('earnUnasked', '', null))
  await owner.until(await owner.approve(await owner.allocate('euro', '50')))
  expect(await network.balanceOf(owner.vault)).toBe('650')

  await owner.until((await owner.redeem({ opportunityId: 'safe', amount: '30' }))[0])
  for (const redemption of await owner.redeem()) await owner.until(redemption)
  expect(Number(await network.balanceOf(owner.vault))).toBeCloseTo(1000, 2)
  expect((await owner.get('/v1/positions')).items).toEqual([])
  expect(await ether()).toBe(0n)
})

it('records x402 purchases, approved or not, and releases an unused one, sponsored', async () => {
  const owner = await saver()
  await owner.set(change('limit', '', { amount: '100' }))
  const agent = await connectAgent(url, owner)
  const paidFetch = withBursar({ url, token: agent.token })
  const goods = `${seller.url}/goods/2`
  await expect(paidFetch(goods)).rejects.toThrow('waiting for the owner')
  const [held] = (await owner.get('/v1/payments')).items
  await owner.approve(held)
  expect((await paidFetch(goods)).status).toBe(200)
  await owner.until(held)
  expect((await paidFetch(goods)).status).toBe(200)
  expect(await network.balanceOf(owner.vault)).toBe('996')

  const paymentRequired = (await fetch(goods)).headers.get('PAYMENT-REQUIRED')
  const unused = await agent.post('/v1/x402', { paymentRequired })
  await expect.poll(async () => (await agent.get(`/v1/payments/${unused.id}`)).note).toContain('Authorised')
  await network.client.increaseTime({ seconds: 4 * 60 })
  await network.client.mine({ blocks: 1 })
  server.skip(4 * MINUTE)
  await owner.until(unused, 'expired')
  expect(await agent.get('/v1/budget')).toMatchObject({ spent: '2' })
  expect(await ether()).toBe(0n)
})
