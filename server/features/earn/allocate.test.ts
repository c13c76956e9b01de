import { keccak256 } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, describe, expect, it } from 'vitest'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { change } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { approval } from '../../../shared/typed-data/approval.ts'
import { decide } from '../../actions/judge.ts'
import { Input } from '../../policy/input.ts'
import { startMarkets } from '../../testing/markets.ts'
import { fundedOwner } from '../../testing/owner.ts'

const { server, addressOf, saver, stop } = await startMarkets()
afterAll(stop)
const { network } = server
const codes = (action) => action.reasons.map(({ code }) => code)
const journal = async (owner, type) => (await owner.get(`/v1/journal?type=${type}`)).items

describe('the opportunities', () => {
  it('are six examples, with figures from the chain and a verdict each', async () => {
    const owner = await saver('safe', 'balanced', 'volatile', 'locked', 'leveraged', 'euro')
    await network.client.request({ method: 'evm_increaseTime', params: [2] })
    await network.client.mine({ blocks: 1 })
    const { items } = await owner.get('/v1/opportunities')
    expect(items.map((item) => [item.id, codes(item), item.most, item.yield.percent])).toEqual([
      ['safe', [], '200', '4.20'],
      ['balanced', [], '200', '6.50'],
      ['volatile', ['RISK_TOO_HIGH'], '0', '18.40'],
      ['locked', ['LIQUIDITY_TOO_LOW'], '0', '8.00'],
      ['leveraged', ['LEVERAGE'], '0', '11.20'],
      ['euro', [], '200', '3.10'],
    ])
    for (const item of items) {
      expect(item).toMatchObject({ example: true, listed: true, asset: { address: network.token, symbol: 'USDC' } })
      expect(item.name).toMatch(/\(example\)$/)
      expect(item.warnings).toEqual(
        item.id === 'euro' ? [expect.stringContaining('cannot see this currency risk')] : [],
      )
    }
    expect(Number(items[0].size)).toBeCloseTo(2_400_000, -1)
  })

  it('say when there is nothing to put in', async () => {
    const owner = await fundedOwner(server, { deposit: '0' })
    const [safe] = (await owner.get('/v1/opportunities')).items
    expect(safe).toMatchObject({ verdict: 'deny', most: '0', listed: false })
    expect(codes(safe)).toEqual(['ASK_FIRST', 'MARKET_NOT_LISTED', 'INSUFFICIENT_FUNDS'])
    expect(safe.reasons[2].message).toBe('Your vault has nothing spendable to put in.')
  })

  it('take an id and an amount, nothing else, and a dry run changes nothing', async () => {
    const owner = await saver('safe')
    await expect.poll(() => journal(owner, 'vault.market')).toHaveLength(1)
    const { seq } = await owner.get('/v1/overview')
    expect(await owner.objections('safe', '200')).toEqual([])
    expect(await owner.objections('safe', '200.000001')).toEqual(['OVER_SHARE'])
    expect(await owner.objections('euro', '1')).toEqual(['MARKET_NOT_LISTED'])
    for (const path of ['/v1/allocations', '/v1/allocations/preview']) {
      const body = { opportunityId: 'volatile', amount: '1' }
      await expect(owner.post(path, { ...body, risk: 'low' })).rejects.toThrow('400 INVALID_REQUEST')
      await expect(owner.post(path, { ...body, opportunityId: 'x' })).rejects.toThrow('404 NOT_FOUND')
    }
    expect(await owner.get('/v1/overview')).toMatchObject({ seq, available: '1000', earning: '0' })
  })
})

describe('an allocation', () => {
  it('goes in once, outside the budgets, and its verdict replays from the journal', async () => {
    const owner = await saver('safe')
    await owner.set(change('budget', 'day', { amount: '300' }))
    const actions = await Promise.all([1, 2, 3].map(() => owner.allocate('safe', '200', 'once')))
    expect(new Set(actions.map(({ id }) => id)).size).toBe(1)
    expect(await owner.until(actions[0])).toMatchObject({ kind: 'allocation', name: 'Steady Lending (example)' })
    const overview = await owner.get('/v1/overview?refresh=true')
    expect(overview).toMatchObject({ available: '800', maySpend: '300' })
    expect(Number(overview.earning)).toBeCloseTo(200, 3)
    const { input, verdict, reasons } = (await journal(owner, 'action.queued'))[0].data.decision
    expect(decide(Input.parse(input))).toMatchObject({ verdict, reasons })
    expect(await journal(owner, 'vault.alarm')).toEqual([])
  })

  it.each([
    ['earnExposure', { percent: 60 }, 'OVER_EXPOSURE'],
    ['earnDailyShare', { percent: 60 }, 'OVER_DAILY_SHARE'],
  ])('stops twenty steps of 20%% at %s', async (kind, value, code) => {
    const owner = await saver('safe')
    await owner.set(change(kind, '', value))
    const verdicts = []
    for (let step = 0; step < 20; step++) {
      const action = await owner.allocate('safe', '200')
      if (action.verdict === 'approve') await owner.until(action)
      verdicts.push(codes(action))
    }
    expect(verdicts).toEqual([[], [], [], ...Array(17).fill([code])])
    expect(await network.balanceOf(owner.vault)).toBe('400')
  })

  it('stops twenty steps that are sent at once, counting each from when it is queued', async () => {
    await server.restart({ start: false })
    const limits = [
      change('earnExposure', '', { percent: 60 }),
      change('earnDailyShare', '', { percent: 60 }),
      change('earnDailyCount', '', { count: 3 }),
      change('earnReserve', '', { amount: '400' }),
    ]
    const queued = []
    for (const limit of limits) {
      const owner = await saver('safe', 'euro')
      await owner.set(limit)
      const steps = Array.from({ length: 20 }, (_, step) => owner.allocate(step % 2 ? 'safe' : 'euro', '200'))
      const going = (await Promise.all(steps)).filter(({ verdict }) => verdict !== 'deny')
      expect(going.map(({ status }) => status)).toEqual(['queued', 'queued', 'queued'])
      queued.push({ owner, going })
    }
    server.app.start()
    for (const { owner, going } of queued) {
      for (const action of going) await owner.until(action)
      expect(await network.balanceOf(owner.vault)).toBe('400')
    }
  })

  it('waits for a yes that can never pay the market, and is judged again then', async () => {
    const owner = await saver('safe')
    await owner.set(change('earnUnasked', '', null), change('earnDailyCount', '', { count: 1 }))
    const [held, second] = [await owner.allocate('safe', '200'), await owner.allocate('safe', '100')]
    expect(held).toMatchObject({ status: 'held', typedData: { primaryType: 'Allocation' } })

    const market = addressOf('safe')
    const due = Number(held.typedData.message.expiry) - 3600
    const transfer = approval({
      chainId: network.id,
      vault: owner.vault,
      token: network.token,
      id: held.id,
      payee: market,
      amount: Money.from('200'),
      dueTimes: [due * 1000],
      validFor: 3_600_000,
      series: false,
      epoch: 0,
    })
    await expect(owner.approve({ ...held, typedData: transfer })).rejects.toThrow('INVALID_SIGNATURE')
    // Unlisted, the market is a payee like any other, so only the signature's own form protects the money.
    await owner.onVault('unlistMarket', market)
    const pay = async (signed) =>
      network.client.simulateContract({
        address: owner.vault,
        abi: vaultAbi,
        account: server.context.chain.agent,
        functionName: 'payApproved',
        args: [transfer.message, 0n, await owner.sign(signed)],
      })
    await pay(transfer)
    await expect(pay(held.typedData)).rejects.toThrow('InvalidSignature')
    await expect(owner.approve(held)).rejects.toThrow('MARKET_NOT_LISTED')

    await owner.onVault('listMarket', market, 0n, 2_000_000n, Money.from('500'))
    expect(await owner.until(await owner.approve(held))).toMatchObject({ approved: true })
    expect(Number((await owner.get('/v1/positions')).items[0].value)).toBeCloseTo(200, 3)
    await expect(owner.approve(second)).rejects.toThrow('TOO_FREQUENT')
    await owner.set(change('blockedProtocol', 'EXAMPLE lend', {}))
    expect(await owner.until(second, 'cancelled')).toMatchObject({ note: 'You blocked its protocol.' })
  })

  it('needs a signature to loosen the policy, and none to tighten it', async () => {
    const owner = await saver('leveraged')
    const changes = [change('earnLeverage', '', {}), change('earnShare', '', { percent: 10 })]
    const { applied, proposals } = await owner.post('/v1/changes', { changes })
    expect(applied).toMatchObject([{ kind: 'earnShare' }])
    expect(await owner.objections('leveraged', '101')).toEqual(['LEVERAGE', 'OVER_SHARE'])
    await owner.accept(proposals[0])
    expect(await owner.objections('leveraged', '100')).toEqual([])
  })

  it('cannot be made as a payment, and raises the alarm if this server did not order it', async () => {
    const owner = await saver('safe')
    expect(await owner.reasons(addressOf('euro'), '5')).toEqual(['INVALID_PAYEE'])
    const args = [keccak256('0x01'), addressOf('safe'), Money.from('7')]
    const agent = privateKeyToAccount(network.agentKey)
    await network.write(agent, { address: owner.vault, abi: vaultAbi, functionName: 'allocate', args })
    await expect
      .poll(() => journal(owner, 'vault.alarm'))
      .toMatchObject([{ summary: expect.stringContaining('put 7 USDC into Steady Lending (example)') }])
  })
})
