import { erc20Abi, erc4626Abi, maxUint256, parseAbi } from 'viem'
import { afterAll, expect, it, onTestFinished, vi } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { verify } from '../../cli/audit/verify.ts'
import { startMarkets } from '../../testing/markets.ts'
import { randomAddress } from '../../testing/network.ts'

const { server, addressOf, saver, stop } = await startMarkets()
afterAll(stop)
const { network } = server
const journal = async (owner, type) => (await owner.get(`/v1/journal?type=${type}`)).items
const positions = async (owner) => (await owner.get('/v1/positions')).items

async function reprice(id, bps) {
  const abi = parseAbi(['function reprice(uint256)'])
  await network.write(await network.account(), { address: addressOf(id), abi, functionName: 'reprice', args: [bps] })
}

it('takes part and then everything out, once, at its value then, and calls none of it a deposit', async () => {
  const owner = await saver('euro')
  await owner.until(await owner.allocate('euro', '200'))
  await reprice('euro', 11_000n)
  expect(Number((await positions(owner))[0].value)).toBeCloseTo(220, 3)
  await owner.until((await owner.redeem({ opportunityId: 'euro', amount: '20' }))[0])
  expect(await network.balanceOf(owner.vault)).toBe('820')

  const clicks = (await Promise.all([1, 2, 3].map(() => owner.redeem({}, 'all')))).flat()
  expect(new Set(clicks.map(({ id }) => id)).size).toBe(1)
  const done = await owner.until(clicks[0])
  const brought = /It came to (.+) USDC/.exec(done.note)?.[1] ?? done.amount
  expect(Number(await network.balanceOf(owner.vault))).toBeCloseTo(820 + Number(brought), 6)
  expect(await positions(owner)).toEqual([])
  expect(await owner.redeem({}, 'all')).toMatchObject([{ id: done.id, status: 'confirmed' }])
  await expect(owner.redeem({ amount: '1' }, 'all')).rejects.toThrow('409 IDEMPOTENCY_CONFLICT')
  await expect(owner.redeem()).rejects.toThrow('Nothing is earning')

  await network.mint(owner.vault, '3')
  await expect
    .poll(async () => (await journal(owner, 'vault.deposit')).map(({ data }) => data.amount))
    .toEqual(['3', '1000'])
  expect(await journal(owner, 'vault.alarm')).toEqual([])
})

it.each([{ opportunityId: 'euro' }, {}])('takes all out for the worth that is shown, given %o', async (where) => {
  const owner = await saver('euro')
  await reprice('euro', 10_037n)
  await owner.until(await owner.allocate('euro', '100'))
  expect((await positions(owner))[0].value).toMatch(/^99\.9999/)
  const [part] = await owner.redeem({ ...where, amount: '100' })
  await owner.until(part)
  expect(await positions(owner)).toEqual([])
})

it('offers what a payment lacks, from the most liquid market first', async () => {
  const owner = await saver('balanced', 'safe')
  await owner.set(change('earnShare', '', { percent: 100 }))
  await owner.until(await owner.allocate('balanced', '930'))
  await owner.until(await owner.allocate('safe', '30'))
  const to = randomAddress()
  expect((await owner.pay(to, '1001')).reasons[0]).not.toHaveProperty('shortfall')
  const short = await owner.pay(to, '90')
  expect(short).toMatchObject({ verdict: 'deny', reasons: [{ code: 'INSUFFICIENT_FUNDS', shortfall: '50' }] })

  const parts = await owner.redeem({ amount: '50' })
  expect(parts.map(({ to }) => to)).toEqual([addressOf('safe'), addressOf('balanced')])
  for (const part of parts) await owner.until(part)
  await owner.until(await owner.pay(to, '90'))
  expect(await network.balanceOf(to)).toBe('90')
})

it('denies what a locked market would refuse, and draws on the others', async () => {
  const owner = await saver('locked', 'safe')
  await owner.set(change('earnLiquidity', '', { band: 'low' }))
  for (const id of ['locked', 'safe']) await owner.until(await owner.allocate(id, '100'))
  const [safe, locked] = await positions(owner)
  expect([safe.locked, locked.locked]).toEqual(['0', locked.value])
  const denied = { status: 'denied', reasons: [{ code: 'MARKET_LOCKED' }] }
  expect(await owner.redeem({ opportunityId: 'locked', amount: '5' })).toMatchObject([denied])
  expect((await owner.pay(randomAddress(), '950')).reasons[0]).not.toHaveProperty('shortfall')
  await expect(owner.redeem({ amount: '150' })).rejects.toThrow(/Only (100|99\.99)/)

  const all = await owner.redeem()
  expect(all).toMatchObject([{ verdict: 'approve' }, denied])
  await owner.until(all[0])
})

it('heeds what a market says that it can pay, unless that is a zero which a trial disproves', async () => {
  const owner = await saver('safe')
  await owner.until(await owner.allocate('safe', '100'))
  const { client } = server.context.chain
  const read = client.readContract
  let stated = 40_000_000n
  const spy = vi
    .spyOn(client, 'readContract')
    .mockImplementation(async (call) => (call.functionName === 'maxWithdraw' ? stated : read(call)))
  onTestFinished(() => spy.mockRestore())
  expect((await owner.redeem())[0].reasons).toMatchObject([{ message: 'This market can pay out only 40 USDC now.' }])
  stated = 0n
  await owner.until((await owner.redeem())[0])
})

it('says why, when a market locks between the verdict and the redemption', async () => {
  const owner = await saver('locked')
  const market = { address: addressOf('locked'), abi: erc4626Abi }
  const other = await network.account()
  const deposit = (receiver) =>
    network.write(other, { ...market, functionName: 'deposit', args: [10n ** 7n, receiver] })
  await network.mint(other.address, '20')
  const approval = { abi: erc20Abi, functionName: 'approve', args: [market.address, maxUint256] }
  await network.write(other, { address: network.token, ...approval })
  // Shares that were handed over carry no lock, until a deposit in the vault's name sets one.
  await deposit(other.address)
  await network.write(other, { ...market, functionName: 'transfer', args: [owner.vault, 5n * 10n ** 18n] })
  await server.restart({ start: false })
  const [all] = await owner.redeem()
  await deposit(owner.vault)
  server.app.start()
  expect((await owner.until(all, 'failed')).note).toContain('the market is locked')
})

it('leaves a fallen or unlisted market to the owner, and counts it until it is empty', async () => {
  const owner = await saver('volatile')
  await owner.set(change('earnRisk', '', { band: 'high' }))
  await owner.until(await owner.allocate('volatile', '200'))
  await reprice('volatile', 9000n)
  expect(await owner.objections('volatile', '1')).toEqual(['PRICE_OUT_OF_BOUNDS'])
  expect(await owner.redeem()).toMatchObject([{ verdict: 'deny', reasons: [{ code: 'PRICE_OUT_OF_BOUNDS' }] }])

  await owner.onVault('unlistMarket', addressOf('volatile'))
  expect(await positions(owner)).toMatchObject([{ opportunityId: 'volatile', listed: false }])
  expect(Number((await owner.get('/v1/overview?refresh=true')).earning)).toBeCloseTo(180, 2)
  await owner.onVault('ownerRedeem', addressOf('volatile'), maxUint256, 0n)
  await expect.poll(() => journal(owner, 'vault.redemption')).toHaveLength(1)
  expect(await owner.get('/v1/overview?refresh=true')).toMatchObject({ earning: '0', vault: { markets: [] } })
  expect(await journal(owner, 'vault.alarm')).toEqual([])
})

it('is told in chat, and asks where a sentence leaves the market open', async () => {
  const owner = await saver('safe', 'euro')
  const { reply, prompts } = await owner.say('where could my money earn?')
  expect(reply).toMatch(/Steady Lending \(example\): .* You can put in up to 200 USDC/)
  expect(reply).toMatch(/Leveraged Loop \(example\): .* It uses leverage/)
  expect(prompts).toEqual(['open:earn'])
  expect(await owner.say('put 200 in Aave')).toMatchObject({
    reply: expect.stringContaining('no market'),
    payments: [],
  })

  await owner.until((await owner.say('put 200 in Steady Lending')).payments[0])
  expect((await owner.say('what is my balance?')).reply).toMatch(/holds 800 USDC.* is earning/)
  await owner.until((await owner.say('take it back out')).payments[0])
  expect(await positions(owner)).toEqual([])

  const euro = await owner.say('put 50 in the euro one')
  expect(euro.reply).toContain('currency risk')
  for (const { payments } of [euro, await owner.say('put 50 in steady')]) await owner.until(payments[0])
  expect(await owner.say('take it back out')).toMatchObject({ reply: expect.stringContaining('Out of'), payments: [] })
  for (const payment of (await owner.say('take everything out')).payments) await owner.until(payment)
  expect(await positions(owner)).toEqual([])
})

it('passes the audit, also when the price moves between a verdict and its redemption', async () => {
  const owner = await saver('balanced')
  await owner.until(await owner.allocate('balanced', '100'))
  await server.restart({ start: false })
  const [all] = await owner.redeem()
  await reprice('balanced', 10_100n)
  server.app.start()
  expect((await owner.until(all)).note).toMatch(/^It came to 10[01](\.\d+)? USDC/)
  await server.restart({ start: false })
  const { replayed, faults } = await verify(server.context.db.sql)
  expect(faults).toEqual([])
  expect(replayed).toBeGreaterThanOrEqual(2)
  server.app.start()
})
