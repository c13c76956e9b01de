import { afterAll, describe, expect, it } from 'vitest'
import { NotPaidError, withBursar } from '../../../client/fetch.ts'
import { DAY, MINUTE, toSeconds } from '../../../shared/time.ts'
import { connectAgent } from '../../testing/agent.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'
import { startSeller } from '../../testing/seller.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
const { url, network } = server
const seller = await startSeller(network)
afterAll(() => server.stop().then(seller.stop))

const goods = (price) => `${seller.url}/goods/${price}`
const offer = async (price) => (await fetch(goods(price))).headers.get('PAYMENT-REQUIRED')
const decode = (header) => JSON.parse(atob(header))
const collect = async (price, headers) => (await fetch(goods(price), { headers })).status

async function shopper(terms = { payees: [seller.payTo] }, vault = {}) {
  const owner = await fundedOwner(server, vault)
  const agent = await connectAgent(url, owner, terms)
  const hand = (paymentRequired, key?) => agent.post('/v1/x402', { paymentRequired }, key)
  const buy = async (price, key?) => hand(await offer(price), key)
  return { owner, agent, hand, buy, fetch: withBursar({ url, token: agent.token }) }
}

describe('a purchase', () => {
  it('is paid by the vault itself, and counts against the budget and the mandate', async () => {
    const { owner, agent, fetch } = await shopper()
    const visits = seller.visits()
    const response = await fetch(`${goods('2.5')}?key=secret`, { method: 'POST', body: ', as asked' })
    expect(await response.text()).toBe('the goods, as asked')
    expect(decode(response.headers.get('PAYMENT-RESPONSE'))).toMatchObject({ success: true, payer: owner.vault })
    expect(seller.visits() - visits).toBe(2)

    expect((await fetch(goods('2.5'))).status).toBe(200)
    const { items } = await owner.get('/v1/payments')
    for (const item of items) await owner.until(item)
    expect(items).toMatchObject(
      Array(2).fill({ kind: 'x402', amount: '2.5', memo: goods('2.5'), actorName: 'Researcher' }),
    )
    expect(await network.balanceOf(owner.vault)).toBe('995')
    expect(await agent.get('/v1/budget')).toMatchObject({ spent: '5' })
    expect(await owner.get('/v1/overview?refresh=true')).toMatchObject({ available: '995', maySpend: '995' })
  })

  it('gives one header to every retry, which settles once and only as recorded', async () => {
    const { owner, buy, hand } = await shopper()
    const tries = await Promise.all([1, 2, 3].map(() => buy('3', 'once')))
    const [{ headers }] = tries
    expect(tries.map((one) => one.headers)).toEqual([headers, headers, headers])
    await expect(buy('4', 'once')).rejects.toThrow('409')

    const raised = decode(headers['PAYMENT-SIGNATURE'])
    raised.accepted.amount = raised.payload.authorization.value = '4000000'
    expect(await collect('4', { 'PAYMENT-SIGNATURE': btoa(JSON.stringify(raised)) })).toBe(402)
    expect([await collect('3', headers), await collect('3', headers)]).toEqual([200, 402])
    expect(await network.balanceOf(owner.vault)).toBe('997')
    expect((await hand(decode(await offer('3')), 'once')).id).toBe(tries[0].id)
  })

  it("asks the owner once about a new seller, and passes on the agent's next try", async () => {
    const { owner, fetch } = await shopper({})
    for (const _ of [1, 2]) {
      const error = await fetch(goods('1')).catch((thrown) => thrown)
      expect(error).toBeInstanceOf(NotPaidError)
      expect(error.message).toContain('waiting for the owner')
    }
    const { items } = await owner.get('/v1/payments')
    expect(items).toMatchObject([{ status: 'held', reasons: [{ code: 'NEW_PAYEE' }] }])
    await owner.approve(items[0])
    expect((await fetch(goods('1'))).status).toBe(200)
    await owner.until(items[0])
    expect((await fetch(goods('1'))).status).toBe(200)
    expect(await network.balanceOf(owner.vault)).toBe('998')
  })

  it("is held beyond the agent's budget or the mandate, with what is not yet collected counted", async () => {
    const { buy } = await shopper({ payees: [seller.payTo], perDay: '30' })
    expect((await buy('20')).headers).not.toBeNull()
    expect(await buy('11')).toMatchObject({ headers: null, reasons: [{ code: 'OVER_BUDGET' }] })
    const capped = await shopper(undefined, { perPayment: '15', perDay: '15' })
    await capped.buy('10')
    expect(await capped.buy('6')).toMatchObject({ headers: null, reasons: [{ code: 'OVER_MANDATE' }] })
  })

  it('cannot be collected while the vault is paused', async () => {
    const { owner, buy } = await shopper()
    const { headers } = await buy('1')
    await owner.onVault('pause')
    expect(await collect('1', headers)).toBe(402)
    await expect.poll(async () => (await buy('2')).status, { timeout: MINUTE }).toBe('denied')
    expect(await network.balanceOf(owner.vault)).toBe('1000')
  })

  it('cannot be collected by a seller who was taken off the allowlist', async () => {
    const { owner, buy } = await shopper()
    const { agent } = await owner.get('/v1/config')
    await owner.onVault('setMandate', agent, network.token, 10n ** 8n, 10n ** 8n, toSeconds(Date.now() + DAY), true)
    await owner.onVault('setAllowed', [seller.payTo], true)
    const { headers } = await buy('1')
    await owner.onVault('setAllowed', [seller.payTo], false)
    expect(await collect('1', headers)).toBe(402)
    await owner.get('/v1/overview?refresh=true')
    expect(await buy('2')).toMatchObject({ headers: null, reasons: [{ code: 'OVER_MANDATE' }] })
    await owner.onVault('setAllowed', [seller.payTo], true)
    expect(await collect('1', headers)).toBe(200)
  })

  it('keeps its header through a restart, and is confirmed though collected while the server was away', async () => {
    const { owner, agent, buy } = await shopper()
    const bought = await buy('4', 'kept')
    await server.restart({ start: false })
    expect(await buy('4', 'kept')).toMatchObject({ id: bought.id, headers: bought.headers })
    expect(await collect('4', bought.headers)).toBe(200)
    await server.restart()
    await owner.until(bought)
    expect(await agent.get('/v1/budget')).toMatchObject({ spent: '4' })
    expect(await owner.get('/v1/overview?refresh=true')).toMatchObject({ available: '996', maySpend: '996' })
    expect((await owner.get('/v1/journal?type=vault.alarm')).items).toEqual([])
  })

  it('says why it cannot pay an offer, and orders nothing', async () => {
    const { owner, hand } = await shopper()
    const required = decode(await offer('1'))
    const asking = (changed) => ({ ...required, accepts: [{ ...required.accepts[0], ...changed }] })
    for (const [given, cause] of [
      ['<html>', 'PAYMENT-REQUIRED'],
      [{ ...required, x402Version: 3 }, 'versions 1 and 2'],
      [{ ...required, accepts: [] }, 'accepts'],
      [asking({ network: 'eip155:1' }), 'the network "eip155:1"'],
      [asking({ asset: randomAddress() }), 'the asset'],
      [asking({ scheme: 'upto' }), 'the scheme "upto"'],
      [asking({ extra: { assetTransferMethod: 'permit2' } }), 'permit2'],
      [asking({ extra: { name: 'GatewayWalletBatched', version: '1' } }), 'signing domain "GatewayWalletBatched"'],
      [asking({ extra: { name: 'USD Coin', version: '2' } }), 'signing domain "USD Coin"'],
      [asking({ extra: { name: 'USDC', version: '1' } }), 'version "1"'],
      [asking({ extra: { verifyingContract: randomAddress() } }), 'the signing domain of'],
      [asking({ asset: undefined }), 'asset'],
      [asking({ amount: '1.5' }), 'atomic units'],
      [asking({ amount: '0' }), 'amount'],
      [asking({ payTo: '0x12' }), 'payTo'],
    ])
      await expect(hand(given)).rejects.toThrow(cause)
    expect((await owner.get('/v1/payments')).items).toEqual([])
  })

  it('passes over options that are malformed or in another signing domain', async () => {
    const { hand } = await shopper()
    const required = decode(await offer('1'))
    const [good] = required.accepts
    const dearer = { ...good, amount: '2000000' }
    const accepts = [
      null,
      'exact',
      { ...dearer, asset: undefined },
      { ...dearer, extra: 'none' },
      { ...dearer, payTo: 'merchant' },
      { ...dearer, amount: '$2' },
      { ...dearer, extra: { name: 'GatewayWalletBatched', version: '1', verifyingContract: randomAddress() } },
      good,
    ]
    const { amount, headers } = await hand(JSON.stringify({ ...required, accepts }))
    expect(amount).toBe('1')
    expect(await collect('1', headers)).toBe(200)
  })

  it('takes null for what a seller leaves out', async () => {
    const { hand } = await shopper()
    const required = decode(await offer('1'))
    const accepts = [{ ...required.accepts[0], maxTimeoutSeconds: null, maxAmountRequired: null, extra: null }]
    expect(await hand({ ...required, resource: null, accepts })).toMatchObject({ amount: '1', status: 'submitted' })
  })

  it('picks the option that it can pay, and answers version 1 in kind', async () => {
    const { hand } = await shopper()
    const { amount, ...option } = decode(await offer('1')).accepts[0]
    const accepts = [
      { ...option, network: 'solana' },
      { ...option, maxAmountRequired: amount, resource: goods('1') },
    ]
    const { headers, memo } = await hand({ x402Version: 1, accepts })
    expect(memo).toBe(goods('1'))
    expect(decode(headers['X-PAYMENT'])).toMatchObject({
      scheme: 'exact',
      payload: { authorization: { value: amount } },
    })
  })

  // Last, since they move the clocks.
  it('frees its budget, once, when it expires unused', async () => {
    const { owner, agent, buy } = await shopper()
    const unused = await buy('20', 'unused')
    await collect('5', (await buy('5')).headers)
    expect(await agent.get('/v1/budget')).toMatchObject({ spent: '25' })

    await network.client.increaseTime({ seconds: 4 * 60 })
    await network.client.mine({ blocks: 1 })
    server.skip(4 * MINUTE)
    await owner.until(unused, 'expired')
    expect(await collect('20', unused.headers)).toBe(402)
    expect(await buy('20', 'unused')).toMatchObject({ status: 'expired', headers: null })
    expect(await agent.get('/v1/budget')).toMatchObject({ spent: '5' })
    expect(await owner.get('/v1/overview?refresh=true')).toMatchObject({ available: '995', maySpend: '995' })
  })

  it('passes however late the agent returns to a seller that the owner approved', async () => {
    const { owner, buy } = await shopper({})
    const pass = async (seconds) => {
      await network.client.increaseTime({ seconds })
      await network.client.mine({ blocks: 1 })
      server.skip(seconds * 1000)
    }
    const held = await buy('1')
    await owner.approve(await owner.get(`/v1/payments/${held.id}`))
    await expect.poll(async () => (await owner.get(`/v1/payments/${held.id}`)).note).toContain('Authorised')
    // Too little of the approved record is left to hand it over, yet it has not been released.
    await pass(12 * 60 + 40)
    const second = await buy('1')
    expect(second).toMatchObject({ verdict: 'approve', approved: false })
    await pass(4 * 60)
    await owner.until(second, 'expired')
    expect(await collect('1', (await buy('1')).headers)).toBe(200)
  })
})
