import { afterAll, describe, expect, it } from 'vitest'
import { withBursar } from '../../../client/fetch.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import * as Spending from '../../actions/spending.ts'
import { outline, replay } from '../../cli/audit/replay.ts'
import { transact } from '../../journal/journal.ts'
import { connectAgent } from '../../testing/agent.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'
import { startSeller } from '../../testing/seller.ts'
import { startServer } from '../../testing/server.ts'
import { termsChange } from './agents.ts'

const server = await startServer()
const { url, network } = server
const sellers = [await startSeller(network), await startSeller(network), await startSeller(network)]
afterAll(async () => {
  await server.stop()
  for (const seller of sellers) seller.stop()
})

const codes = ({ reasons }) => reasons.map(({ code }) => code)

async function shopper(terms) {
  const owner = await fundedOwner(server)
  await owner.get('/v1/overview?refresh=true')
  const agent = await connectAgent(url, owner, { anySeller: '0.05', ...terms })
  /** Asks for a header, and leaves it uncollected. */
  function buy(payTo, cents) {
    const amount = `${cents * 10_000}`
    const accepts = [{ scheme: 'exact', network: `eip155:${network.id}`, asset: network.token, payTo, amount }]
    return agent.post('/v1/x402', { paymentRequired: { x402Version: 2, accepts } })
  }
  async function collect(seller) {
    expect((await withBursar({ url, token: agent.token })(`${seller.url}/goods/0.01`)).status).toBe(200)
    await owner.until((await owner.get('/v1/payments')).items[0])
  }
  return { owner, agent, buy, collect }
}

describe('any seller, up to a price', () => {
  it('pays three new sellers with no hold', async () => {
    const { owner, agent, collect } = await shopper({})
    for (const seller of sellers) await collect(seller)
    expect(await network.balanceOf(owner.vault)).toBe('999.97')
    expect(await agent.get('/v1/budget')).toMatchObject({ anySeller: '0.05', spent: '0.03' })
  })

  it('holds a dearer purchase and a plain payment, even to a seller that it has bought from', async () => {
    const { owner, agent, buy, collect } = await shopper({})
    const [seller] = sellers
    await collect(seller)
    const dearer = await buy(seller.payTo, 6)
    expect(codes(dearer)).toEqual(['NEW_PAYEE'])
    expect(codes(await agent.post('/v1/payments', { to: seller.payTo, amount: '0.01' }))).toEqual(['NEW_PAYEE'])
    const other = await connectAgent(url, owner, { name: 'Other' })
    expect(codes(await other.post('/v1/payments/preview', { to: seller.payTo, amount: '1' }))).toEqual(['NEW_PAYEE'])

    const shown = await owner.get(`/v1/payments/${dearer.id}`)
    expect(shown.reasons[0].message).toContain("0.06 is over this agent's 0.05 USDC limit for any seller")
    expect(shown.lastPaidAt).toEqual(expect.any(Number))
    await owner.set(Kinds.change('trust', seller.payTo, {}))
    expect((await owner.get('/v1/payees')).items).toMatchObject([{ lastPaidAt: shown.lastPaidAt }])
    expect((await buy(seller.payTo, 700)).verdict).toBe('approve')
  })

  it("stays inside the agent's budget, and reaches beyond its list", async () => {
    const { owner, agent, buy } = await shopper({ payees: [], perDay: '0.12' })
    expect(await agent.get('/v1/budget')).toMatchObject({ maySpend: '0.12' })
    expect((await buy(randomAddress(), 5)).headers).not.toBeNull()
    expect(codes(await buy(randomAddress(), 6))).toEqual(['NEW_PAYEE', 'PAYEE_NOT_LISTED'])
    expect((await buy(randomAddress(), 5)).headers).not.toBeNull()
    expect(codes(await buy(randomAddress(), 5))).toEqual(['OVER_BUDGET'])

    const { items } = await owner.get('/v1/journal')
    const decisions = items.flatMap(({ data }) => data?.decision ?? [])
    expect(decisions).toHaveLength(4)
    for (const one of decisions) expect(outline(replay(one.policy, one.input))).toBe(outline(one))
  })

  it('lifts no block, no warning of a lookalike and no pause', async () => {
    const { owner, agent, buy } = await shopper({})
    const [blocked, alice] = [randomAddress(), randomAddress()]
    await owner.set(
      Kinds.change('block', blocked, {}),
      Kinds.change('contact', 'alice', { name: 'Alice', address: alice }),
    )
    expect(codes(await buy(blocked, 1))).toEqual(['PAYEE_BLOCKED'])
    const lookalike = `${alice.slice(0, 6)}${'0'.repeat(32)}${alice.slice(-4)}`.toLowerCase()
    expect(codes(await buy(lookalike, 1))).toEqual(['LOOKALIKE'])
    await owner.post(`/v1/agents/${agent.id}/pause`)
    expect(await buy(randomAddress(), 1)).toMatchObject({ status: 'denied', reasons: [{ code: 'AGENT_PAUSED' }] })
  })
})

it.each([
  ['anySeller', undefined, '1', false],
  ['anySeller', '1', '2', false],
  ['anySeller', '2', '1', true],
  ['anySeller', '1', undefined, true],
  ['perMonth', undefined, '1', true],
  ['perMonth', '2', '1', true],
  ['perMonth', '1', '2', false],
  ['perMonth', '1', undefined, false],
])('%s, from %s to %s, needs no signature: %s', (term, old, next, expected) => {
  const terms = { name: 'Bot', perPayment: '5', perDay: '20', expiresAt: 1 }
  expect(Kinds.kinds.agent.tightens({ ...terms, [term]: old }, { ...terms, [term]: next }, {})).toBe(expected)
})

it('keeps both terms when another is changed', async () => {
  const { owner } = await shopper({ perMonth: '100' })
  const [agent] = (await owner.get('/v1/agents')).items
  await owner.post('/v1/changes', { changes: [termsChange(agent, { perDay: '30' })] })
  expect((await owner.get('/v1/agents')).items).toMatchObject([{ perDay: '30', perMonth: '100', anySeller: '0.05' }])
})

it('starts a new agent with the month of one that a restore has lost', async () => {
  const owner = await fundedOwner(server)
  await transact(server.context, owner.address, async (tx) => {
    for (const [days, amount] of [
      [31, 100_000_000n],
      [10, 7_000_000n],
      [0.5, 2_000_000n],
    ])
      await Spending.add(tx, `agent:${'0'.repeat(16)}`, tx.now - days * DAY, { amount, count: 1 })
  })
  const agent = await connectAgent(url, owner, { perMonth: '30' })
  expect(await agent.get('/v1/budget')).toMatchObject({ spent: '2', spentInMonth: '9' })
})

// Last, since it moves the clocks.
it('holds what is over the budget for any 30 days', async () => {
  const to = randomAddress()
  const { owner, agent } = await shopper({ payees: [to], perDay: '20', perMonth: '30' })
  const preview = (amount) => agent.post('/v1/payments/preview', { to, amount })
  await owner.until(await agent.post('/v1/payments', { to, amount: '18' }))

  server.skip(29 * DAY)
  expect(await agent.get('/v1/budget')).toMatchObject({ spent: '0', spentInMonth: '18', left: '12', maySpend: '12' })
  expect((await preview('12')).verdict).toBe('approve')
  expect((await preview('13')).reasons).toMatchObject([
    { code: 'OVER_BUDGET', message: "13 is over the 12 left of this agent's 30 USDC a month." },
  ])
  server.skip(DAY)
  expect((await preview('20')).verdict).toBe('approve')
})
