import { getAddress } from 'viem'
import { afterAll, describe, expect, it } from 'vitest'
import { change } from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { DAY, HOUR } from '../../shared/time.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, signIn } from '../testing/owner.ts'
import { startServer } from '../testing/server.ts'
import { submit } from './submit.ts'

const server = await startServer()
afterAll(() => server.stop())
const { network } = server
const codes = (payment) => payment.reasons.map(({ code }) => code)
const batch = (owner, key, payments, on = server) =>
  submit(
    on.context,
    { owner: owner.address, id: 'owner' },
    {
      key,
      requests: payments.map(([to, amount]) => ({ kind: 'payment', to, amount: Money.from(amount) })),
    },
  )

describe('an order', () => {
  it('is paid within the rules, and names the rule', async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    await owner.set(change('contact', 'Alice', { name: 'Alice', address: to }))
    const payment = await owner.pay(` ${to.toLowerCase()}.`, '60')
    expect(payment).toMatchObject({ to, name: 'Alice', verdict: 'approve', used: [{ kind: 'limit' }] })
    expect(await owner.until(payment)).toMatchObject({ txHash: expect.stringMatching(/^0x/), approved: false })
    expect(await network.balanceOf(to)).toBe('60')
    expect(await owner.get('/v1/overview?refresh=true')).toMatchObject({ available: '940', maySpend: '940' })
  })

  it('pays once however often it is sent, and its key takes no other order', async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    const payments = await Promise.all(Array.from({ length: 10 }, () => owner.pay(to, '5', 'once')))
    expect(new Set(payments.map(({ id }) => id)).size).toBe(1)
    await owner.until(payments[0])
    expect(await owner.pay(to, '5.00', 'once')).toMatchObject({ id: payments[0].id, status: 'confirmed' })
    await expect(owner.pay(to, '6', 'once')).rejects.toThrow('409 IDEMPOTENCY_CONFLICT')
    expect(await network.balanceOf(to)).toBe('5')
    expect(codes(await owner.pay(to, '5'))).toEqual(['REPEAT'])
  })

  it('pays exactly ten of 50 simultaneous orders of 10, against a budget of 100', async () => {
    const owner = await fundedOwner(server)
    await owner.set(change('budget', 'day', { amount: '100' }))
    const payments = await Promise.all(Array.from({ length: 50 }, () => owner.pay(randomAddress(), '10')))
    const approved = payments.filter(({ verdict }) => verdict === 'approve')
    expect(approved).toHaveLength(10)
    for (const payment of approved) await owner.until(payment)
    expect(await network.balanceOf(owner.vault)).toBe('900')
    expect(await owner.get('/v1/overview')).toMatchObject({
      maySpend: '0',
      budgets: [{ period: 'day', spent: '100' }],
      waiting: { payments: 40 },
    })
  })

  it('sees a vault and a deposit that were made a moment ago', async () => {
    const owner = await signIn(server)
    await owner.set(change('limit', '', { amount: '100' }))
    expect(await owner.reasons(randomAddress(), '5')).toEqual(['NO_VAULT'])
    await owner.createVault({ deposit: '1' })
    expect(await owner.reasons(randomAddress(), '5')).toEqual(['INSUFFICIENT_FUNDS'])
    await network.mint(owner.vault, '4')
    expect((await owner.pay(randomAddress(), '5')).verdict).toBe('approve')
  })

  it('is held for a lookalike of a contact, even once the lookalike has a name', async () => {
    const owner = await fundedOwner(server)
    const real = randomAddress()
    const fake = getAddress(`${real.slice(0, 5)}${'0'.repeat(33)}${real.slice(-4)}`.toLowerCase())
    await owner.set(change('contact', 'A', { name: 'A', address: real }))
    await owner.until(await owner.pay(real, '1'))
    await owner.set(change('contact', 'B', { name: 'B', address: fake }))
    expect((await owner.pay(fake, '2')).reasons).toMatchObject([{ code: 'LOOKALIKE', address: real }])
    expect(await owner.reasons(real, '2')).toEqual([])
  })
})

describe('a batch', () => {
  it('goes in one transaction, without the payment that is denied', async () => {
    const owner = await fundedOwner(server)
    const [a, b, c] = [randomAddress(), randomAddress(), randomAddress()]
    await owner.set(change('block', c, {}), change('budget', 'day', { amount: '50' }))
    const actions = await batch(owner, 'k', [
      [a, '20'],
      [c, '15'],
      [b, '30'],
    ])
    expect(actions.map(({ status }) => status)).toEqual(['queued', 'denied', 'queued'])
    expect((await owner.until(actions[0])).txHash).toBe((await owner.until(actions[2])).txHash)
  })

  it('is held as a whole when its sum is over a budget', async () => {
    const owner = await fundedOwner(server)
    await owner.set(change('budget', 'day', { amount: '49' }))
    const actions = await batch(owner, 'k', [
      [randomAddress(), '20'],
      [randomAddress(), '30'],
    ])
    expect(actions.map(({ status }) => status)).toEqual(['held', 'held'])
  })
})

describe('a held payment', () => {
  it("is paid by the owner's signature, outside budget and mandate, once", async () => {
    const owner = await fundedOwner(server)
    await owner.set(change('budget', 'day', { amount: '100' }))
    const to = randomAddress()
    const held = await owner.pay(to, '600')
    expect(codes(held)).toEqual(['OVER_LIMIT', 'OVER_BUDGET', 'OVER_MANDATE'])
    await Promise.all([owner.approve(held), owner.approve(held)])
    expect(await owner.until(held)).toMatchObject({ approved: true })
    expect(await network.balanceOf(to)).toBe('600')
    expect(await owner.reasons(to, '100')).toEqual([])
  })

  it("takes no other signature: not a stranger's, nor one for another payment", async () => {
    const [owner, stranger] = [await fundedOwner(server), await signIn(server)]
    const [one, other] = [await owner.pay(randomAddress(), '150'), await owner.pay(randomAddress(), '150')]
    for (const signature of [await stranger.sign(one.typedData), await owner.sign(other.typedData), '0x1234'])
      await expect(owner.post(`/v1/payments/${one.id}/approve`, { signature })).rejects.toThrow('INVALID_SIGNATURE')
    await expect(stranger.approve(one)).rejects.toThrow('404')
    await expect(stranger.post(`/v1/payments/${one.id}/reject`)).rejects.toThrow('404')
    expect((await stranger.get('/v1/payments')).items).toEqual([])
    expect((await owner.get(`/v1/payments/${one.id}`)).status).toBe('held')
  })

  it('takes a signature that ends in 0 or 1, as some devices make it', async () => {
    const owner = await fundedOwner(server)
    const held = await owner.pay(randomAddress(), '150')
    const signature = (await owner.sign(held.typedData)).replace(/1b$/, '00').replace(/1c$/, '01')
    await owner.post(`/v1/payments/${held.id}/approve`, { signature })
    expect((await owner.until(held)).approved).toBe(true)
  })

  it('stays held while a denial applies', async () => {
    const owner = await fundedOwner(server)
    const held = await owner.pay(randomAddress(), '150')
    await owner.onVault('withdraw', network.token, owner.address, Money.from('900'))
    await expect(owner.approve(held)).rejects.toThrow('409 INSUFFICIENT_FUNDS')
    await network.mint(owner.vault, '50')
    expect((await owner.until(await owner.approve(held))).amount).toBe('150')
  })

  it('ends when rejected, and three rejections hold the next', async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    for (const amount of ['101', '102', '103']) {
      expect(await owner.reasons(to, '1')).toEqual([])
      const held = await owner.pay(to, amount)
      expect((await owner.post(`/v1/payments/${held.id}/reject`)).status).toBe('rejected')
      await expect(owner.approve(held)).rejects.toThrow('409 NOT_HELD')
    }
    await owner.approve(await owner.pay(to, '1'))
    expect(await owner.reasons(to, '2')).toEqual([])
  })
})

it('freezes at once, pauses the vault, and ends with the owner’s unpause', async () => {
  const owner = await fundedOwner(server)
  await owner.until(await owner.pay(randomAddress(), '1'))
  await owner.set(change('freeze', '', {}))
  expect(codes(await owner.pay(randomAddress(), '1'))).toEqual(['FROZEN'])
  await expect.poll(async () => (await owner.get('/v1/overview')).vault.paused).toBe(true)
  await owner.onVault('unpause')
  await expect.poll(() => owner.reasons(randomAddress(), '1')).toEqual([])
})

it('lists payments by page, filter and search', async () => {
  const owner = await fundedOwner(server, { limit: '0' })
  const to = randomAddress()
  await owner.set(change('contact', 'José', { name: 'José', address: to }))
  await owner.pay(to, '1')
  await owner.post('/v1/payments', { to: randomAddress(), amount: '2', memo: "100% Rent'" })
  await owner.pay(randomAddress(), '5000')
  const amounts = async (query) => (await owner.get(`/v1/payments?${query}`)).items.map(({ amount }) => amount)
  const { next } = await owner.get('/v1/payments?limit=2')
  expect(await amounts(`cursor=${next}`)).toEqual(['1'])
  expect(await amounts('status=held')).toEqual(['2', '1'])
  expect(await amounts('search=JOSE')).toEqual(['1'])
  expect(await amounts('search=%25')).toEqual(['2'])
  expect(await amounts("search=rent'")).toEqual(['2'])
  const events = async (search) => (await owner.get(`/v1/journal?type=action&search=${search}`)).items
  const [paid] = (await owner.get('/v1/payments?search=jose')).items
  expect(new Set((await events('jose')).map(({ subject }) => subject))).toEqual(new Set([paid.id]))
  expect(await events('zebra')).toEqual([])
})

const idle = await startServer({ network, start: false })

describe('while nothing is sent', () => {
  afterAll(() => idle.stop())

  it('counts funds after payments in flight, and frees them when one is cancelled', async () => {
    const owner = await fundedOwner(idle, { deposit: '100', unread: true })
    const first = await owner.pay(randomAddress(), '70')
    expect(await owner.reasons(randomAddress(), '31')).toEqual(['INSUFFICIENT_FUNDS'])
    await owner.post(`/v1/payments/${first.id}/cancel`)
    expect(await owner.reasons(randomAddress(), '100')).toEqual([])
  })

  it('stops a blocked payee’s payment and lets the rest of its batch go; a freeze stops all', async () => {
    const [owner, frozen] = [await fundedOwner(idle), await fundedOwner(idle)]
    const [a, b] = [randomAddress(), randomAddress()]
    const [toA, toB] = await batch(
      owner,
      'k',
      [
        [a, '20'],
        [b, '30'],
      ],
      idle,
    )
    const stopped = await frozen.pay(a, '5')
    await owner.set(change('block', a, {}))
    await frozen.set(change('freeze', '', {}))
    await idle.restart({ start: true })
    await owner.until(toB)
    await owner.until(toA, 'cancelled')
    await frozen.until(stopped, 'cancelled')
    expect([await network.balanceOf(a), await network.balanceOf(b)]).toEqual(['0', '30'])
  })

  it('slides the budget, and expires what has waited', async () => {
    const owner = await fundedOwner(idle)
    await owner.set(change('budget', 'day', { amount: '100' }))
    await owner.until(await owner.pay(randomAddress(), '80'))
    const held = await owner.pay(randomAddress(), '30')
    idle.skip(DAY - HOUR)
    expect(await owner.reasons(randomAddress(), '30')).toEqual(['OVER_BUDGET'])
    expect(await owner.get('/v1/overview')).toMatchObject({ maySpend: '20', returns: { amount: '80' } })
    idle.skip(HOUR)
    expect(await owner.reasons(randomAddress(), '100')).toEqual([])
    expect((await owner.until(held, 'expired')).note).toContain('Nothing was paid')
  })

  it('gives verdicts with no agent key, and says so', async () => {
    await idle.restart({ start: true, chain: { agentKey: undefined } })
    const owner = await fundedOwner(idle)
    expect(await owner.pay(randomAddress(), '5')).toMatchObject({
      verdict: 'approve',
      note: expect.stringMatching(/no agent key/),
    })
    expect((await owner.pay(randomAddress(), '101')).verdict).toBe('hold')
    expect(await owner.get('/health')).toMatchObject({ ok: true, sender: 'none' })
  })
})
