import { afterAll, describe, expect, it } from 'vitest'
import { change } from '../../shared/kinds/index.ts'
import { scope } from '../journal/journal.ts'
import { connectAgent } from '../testing/agent.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, signIn } from '../testing/owner.ts'
import { startServer } from '../testing/server.ts'
import { MAX_HELD_PER_AGENT, MAX_QUEUED_PER_AGENT } from './backlog.ts'
import { judgeQueued } from './judge.ts'
import { submit } from './submit.ts'

const server = await startServer()
// This one sends nothing, so what it approves stays queued.
const idle = await startServer({ network: server.network, start: false })
afterAll(async () => {
  await idle.stop()
  await server.stop()
})

const overview = (owner) => owner.get('/v1/overview?refresh=true')
const codes = ({ reasons }) => reasons.map(({ code }) => code)

describe('what may still be spent', () => {
  it("counts a payee's own limit, unless that payee would not be paid", async () => {
    const owner = await signIn(server)
    await owner.createVault()
    expect(await overview(owner)).toMatchObject({
      maySpend: '0',
      summary: expect.stringContaining('every payment waits'),
    })
    const alice = randomAddress()
    await owner.set(change('payeeLimit', alice, { amount: '70' }))
    expect(await owner.reasons(alice, '70')).toEqual([])
    expect(await overview(owner)).toMatchObject({
      maySpend: '1000',
      perPayment: '70',
      summary: 'Up to 70 at a time, only to a payee with a limit of their own. Any other payment waits for you.',
    })
    await owner.set(change('limit', '', { amount: '20' }))
    expect((await overview(owner)).summary).toBe('Up to 20 at a time, or 70 to a payee with a limit of their own.')
    await owner.set(change('block', alice, {}))
    expect(await overview(owner)).toMatchObject({ perPayment: '20', summary: 'Up to 20 at a time.' })
  })

  it('heeds a count and a cooldown, and says when more comes back', async () => {
    const owner = await fundedOwner(server)
    await owner.set(change('frequency', 'day', { count: 2 }))
    expect(await overview(owner)).toMatchObject({
      maySpend: '200',
      summary: 'Up to 100 at a time. Your rule of 2 payments per day allows 2 payments now.',
    })
    for (const amount of ['5', '6']) await owner.until(await owner.pay(randomAddress(), amount))
    expect(await owner.reasons(randomAddress(), '1')).toEqual(['TOO_FREQUENT'])
    expect(await overview(owner)).toMatchObject({
      maySpend: '0',
      limitedBy: { code: 'TOO_FREQUENT' },
      summary: 'Your rule of 2 payments per day leaves no room for now.',
      returns: { amount: '100' },
    })
    await owner.set(change('frequency', 'day', null), change('cooldown', '', { seconds: 3600 }))
    expect(await overview(owner)).toMatchObject({ maySpend: '0', returns: { amount: '100' } })
    // Both payments have to leave the window before a lowered budget has room again.
    await owner.set(change('cooldown', '', null), change('budget', 'day', { amount: '4' }))
    expect(await overview(owner)).toMatchObject({ maySpend: '0', returns: { amount: '4' } })
  })

  it.each([
    [change('memoryOff', '', {}), 'Memory is off'],
    [change('review', '', {}), 'restored from a backup'],
    [change('limit', '', { amount: '0' }), 'Your limit of 0 USDC leaves no room'],
    [change('reserve', '', { amount: '1000' }), 'that you set aside leaves no room'],
  ])('is nothing after %j, and says why', async (rule, words) => {
    const owner = await fundedOwner(server)
    await owner.set(rule)
    expect(await overview(owner)).toMatchObject({
      maySpend: '0',
      summary: expect.stringContaining(words),
      returns: null,
    })
  })
})

describe('a connected agent', () => {
  it("learns none of the owner's figures from previews, payments or its budget", async () => {
    const to = randomAddress()
    async function answers(deposit, ...rules) {
      const owner = await fundedOwner(server, { deposit, limit: '137' })
      await owner.set(...rules)
      const agent = await connectAgent(server.url, owner, { perDay: '5000', payees: [to] })
      const previews = []
      for (const amount of ['20.000001', '138', '300', '580', '900000']) {
        const { verdict, reasons } = await agent.post('/v1/payments/preview', { to, amount })
        expect(await agent.post('/v1/payments', { to, amount })).toMatchObject({ verdict, reasons })
        previews.push({ verdict, reasons })
      }
      return { owner, agent, previews }
    }
    const poor = await answers('579.123456', change('reserve', '', { amount: '11' }))
    const rich = await answers('2000', change('budget', 'day', { amount: '13' }))
    expect(poor.previews).toEqual(rich.previews)
    expect(poor.previews[0]).toMatchObject({ verdict: 'hold', reasons: [{ code: 'OVER_LIMIT', of: 'agent' }] })
    expect((await poor.agent.get('/v1/budget')).maySpend).toBe('560')
    expect(codes((await poor.owner.get('/v1/payments')).items[0])).toContain('INSUFFICIENT_FUNDS')

    const withinTerms = await rich.agent.post('/v1/payments/preview', { to, amount: '15' })
    expect(withinTerms.reasons).toEqual([
      { code: 'OVER_BUDGET', message: 'The owner wants to be asked about this payment.' },
    ])
    await rich.owner.set(change('frequency', 'day', { count: 0 }))
    expect((await rich.agent.get('/v1/budget')).maySpend).toBe('0')
  })

  it('may have only so many payments held, and is told so', async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    const agent = await connectAgent(server.url, owner, { payees: [to] })
    const order = (n) => agent.post('/v1/payments', { to, amount: `${100 + n}` }, `key-${n}`)
    const results = await Promise.allSettled(Array.from({ length: MAX_HELD_PER_AGENT + 5 }, (_, n) => order(n)))
    const refused = results.findIndex(({ status }) => status === 'rejected')
    const held = results.findIndex(({ status }) => status === 'fulfilled')
    expect(results[refused].reason.message).toContain('409 TOO_MANY_HELD')
    expect((await owner.get('/v1/payments')).items).toHaveLength(MAX_HELD_PER_AGENT)
    expect((await agent.post('/v1/payments/preview', { to, amount: '99' })).note).toContain('cannot add another')

    expect((await order(held)).id).toBe(results[held].value.id)
    expect((await agent.post('/v1/payments', { to, amount: '1' })).verdict).toBe('approve')
    expect((await owner.pay(to, '150')).status).toBe('held')
    await owner.post(`/v1/payments/${results[held].value.id}/cancel`)
    expect((await order(refused)).status).toBe('held')
  })

  it('may have only so many payments queued', async () => {
    const owner = await fundedOwner(idle)
    const to = randomAddress()
    const agent = await connectAgent(idle.url, owner, { payees: [to] })
    for (let first = 0; first < MAX_QUEUED_PER_AGENT; first += 20) {
      const requests = Array.from({ length: 20 }, (_, n) => ({ kind: 'payment', to, amount: BigInt(first + n + 1) }))
      await submit(idle.context, { owner: owner.address, id: `agent:${agent.id}` }, { key: `${first}`, requests })
    }
    await expect(agent.post('/v1/payments', { to, amount: '1' })).rejects.toThrow('409 TOO_MANY_QUEUED')
    expect((await owner.pay(to, '1')).status).toBe('queued')
  })
})

it('judges what is queued again without counting it against itself', async () => {
  const owner = await fundedOwner(idle, { deposit: '160' })
  await owner.set(change('budget', 'day', { amount: '160' }), change('frequency', 'day', { count: 3 }))
  for (const amount of ['60', '70', '30']) await owner.pay(randomAddress(), amount)
  const { sql } = idle.context.db
  const queued = await sql.selectFrom('actions').selectAll().where('owner', '=', owner.address).orderBy('seq').execute()
  const again = async () =>
    (await judgeQueued(idle.context, scope(idle.context, owner.address), queued)).map(({ decision }) => codes(decision))
  expect(await again()).toEqual([[], [], []])
  // Written straight to the table, since a change would itself stop what no longer passes.
  await sql
    .updateTable('memories')
    .set({ value: { amount: '90' } })
    .where((eb) => eb.and({ owner: owner.address, kind: 'budget' }))
    .execute()
  expect(await again()).toEqual([[], ['OVER_BUDGET'], []])
})
