import { randomBytes } from 'node:crypto'
import { afterAll, describe, expect, it, onTestFinished } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { DAY, SECOND } from '../../../shared/time.ts'
import { anyUnmined } from '../../actions/unmined.ts'
import { connectAgent } from '../../testing/agent.ts'
import { backUp } from '../../testing/backup.ts'
import { createClient } from '../../testing/client.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startSeller } from '../../testing/seller.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
const { url, network } = server
const seller = await startSeller(network)
afterAll(() => server.stop().then(seller.stop))

const codes = ({ reasons }) => reasons.map(({ code }) => code)
const spent = async (agent) => (await agent.get('/v1/budget')).spent
const works = async (agent) => (await agent.send('GET', '/v1/budget')).status === 200

/** An owner with one payee, and the ways to connect an agent that may pay them 200 a day. */
async function setUp() {
  const owner = await fundedOwner(server)
  const to = randomAddress()
  const termsOf = (name) => ({ name, perPayment: '60', perDay: '200', payees: [to], expiresAt: Date.now() + DAY })
  async function accept(proposal) {
    const { token } = await owner.accept(proposal)
    return { ...createClient(url, token), id: proposal.changes[0].subject }
  }
  const propose = async (id, name) =>
    (await owner.post('/v1/changes', { changes: [change('agent', id, termsOf(name))] })).proposals[0]
  const order = (agent, key = 'invoice-17', amount = '60') => agent.post('/v1/payments', { to, amount }, key)
  return {
    owner,
    accept,
    propose,
    order,
    connect: (name, terms = {}) => connectAgent(url, owner, { ...termsOf(name), ...terms }),
    /** As release 1's Agents screen did it. */
    connectWithRandomId: async (name) => accept(await propose(randomBytes(8).toString('hex'), name)),
    rename: ({ id }, name) => owner.set(change('agent', id, termsOf(name))),
    revoke: ({ id }) => owner.send('DELETE', `/v1/agents/${id}`),
    wipe: async () => {
      await owner.set(change('wipe', '', {}))
      await owner.set(change('limit', '', { amount: '100' }))
    },
    pay: async (agent, key?, amount?) => owner.until(await order(agent, key, amount)),
    paid: () => network.balanceOf(to),
  }
}

/** Restores a backup, signs the owner in again under the same object, and confirms their rules. */
async function restoreFor(owner, restore) {
  await restore()
  Object.assign(owner, await signIn(server, owner.account))
  await owner.set(change('review', '', null))
}

describe('connecting a known name', () => {
  it('gives a live agent one more token, and "New token" replaces them all', async () => {
    const { owner, connect, accept, pay, order } = await setUp()
    const first = await connect('bot')
    const { id } = await pay(first)
    const second = await connect(' BÖT ')
    expect(second.id).toBe(first.id)
    expect((await order(second)).id).toBe(id)

    const proposal = await owner.post(`/v1/agents/${first.id}/token`)
    await expect(owner.post(`/v1/proposals/${proposal.id}/accept`)).rejects.toThrow('SIGNATURE_REQUIRED')
    expect([await works(first), await works(second)]).toEqual([true, true])
    const third = await accept(proposal)
    expect([await works(first), await works(second), await works(third)]).toEqual([false, false, true])
    expect((await order(third)).id).toBe(id)
    expect((await owner.get('/v1/agents')).items).toMatchObject([{ id: first.id, spent: '60' }])
    expect((await owner.get('/v1/memory?kind=agentToken')).items).toEqual([])
  })

  it('gives the same agent by every door, after a revocation, a rename or a wipe', async () => {
    const { owner, connect, connectWithRandomId, accept, pay, order, rename, revoke, wipe, paid } = await setUp()
    const first = await connectWithRandomId('bot')
    const { id } = await pay(first)
    await rename(first, 'helper')
    expect((await order(first)).id).toBe(id)
    const file = await owner.get('/v1/memory/export')
    async function importWithAnotherId() {
      const other = JSON.parse(JSON.stringify(file).replaceAll(first.id, randomBytes(8).toString('hex')))
      const { proposals } = await owner.post('/v1/memory/import', other)
      return accept(proposals.find(({ changes }) => changes[0].kind === 'agent'))
    }
    for (const end of [async () => {}, revoke, wipe])
      for (const door of [connect, connectWithRandomId, importWithAnotherId]) {
        await end(first)
        const again = await door('helper')
        expect([again.id, (await order(again)).id, await spent(again)]).toEqual([first.id, id, '60'])
      }
    expect(await paid()).toBe('60')
  })

  it.each(['one of them', 'a third of that name'])(
    'keeps apart two imported agents that share a name, on a server that knows %s',
    async (known) => {
      const { owner, connectWithRandomId, accept } = await setUp()
      const { id } = await connectWithRandomId('bot')
      const file = await owner.get('/v1/memory/export')
      const row = file.memories.find(({ kind }) => kind === 'agent')
      const ids = [known === 'one of them' ? id : '1'.repeat(16), '2'.repeat(16)]
      const memories = ids.map((subject) => ({ ...row, subject }))
      const { proposals } = await owner.post('/v1/memory/import', { ...file, memories })
      for (const proposal of proposals) await accept(proposal)
      expect(new Set((await owner.get('/v1/agents')).items.map((agent) => agent.id))).toEqual(new Set([id, ...ids]))
    },
  )

  it('gives an expired agent a token in place of its old ones, while a renewal keeps them', async () => {
    const { connect, rename } = await setUp()
    const soon = { expiresAt: Date.now() + 20 * SECOND }
    const [one, other] = [await connect('one', soon), await connect('other', soon)]
    server.skip(20 * SECOND)
    const again = await connect('one')
    await rename(other, 'other')
    server.skip(-20 * SECOND)
    expect([again.id, await works(again), await works(one), await works(other)]).toEqual([one.id, true, false, true])
  })

  it('never gives one name to two agents, and no token to an agent that was revoked meanwhile', async () => {
    const { owner, connect, propose, accept, rename, revoke } = await setUp()
    const proposals = [await propose('1'.repeat(16), 'bot'), await propose('2'.repeat(16), 'Bot')]
    const bot = await accept(proposals[0])
    await expect(accept(proposals[1])).rejects.toThrow('PROPOSAL_EXPIRED')
    await expect(rename(await connect('other'), 'bot')).rejects.toThrow('409 NAME_TAKEN')
    const token = await owner.post(`/v1/agents/${bot.id}/token`)
    await revoke(bot)
    await expect(accept(token)).rejects.toThrow('PROPOSAL_EXPIRED')
  })
})

describe('where the server cannot tell a retry from a new order, it holds', () => {
  it("the same order from a new agent that took a renamed agent's old name", async () => {
    const { connect, rename, pay, order, wipe } = await setUp()
    const old = await connect('bot')
    await pay(old)
    await rename(old, 'helper')
    const heir = await connect('bot')
    expect([heir.id === old.id, await spent(heir)]).toEqual([false, '0'])
    expect(codes(await order(heir))).toEqual(['MAYBE_PAID'])
    await pay(heir, 'invoice-18', '59')
    await wipe()
    expect([(await connect('bot')).id, (await connect('helper')).id]).toEqual([heir.id, old.id])
  })

  it('a retry by an agent with a random id that release 1 wiped, and keeps its budget', async () => {
    const { owner, connect, connectWithRandomId, pay, order, wipe } = await setUp()
    await pay(await connectWithRandomId('bot'))
    await wipe()
    await server.context.db.sql.deleteFrom('wipedAgents').where('owner', '=', owner.address).execute()
    const again = await connect('bot')
    expect([codes(await order(again)), await spent(again)]).toEqual([['MAYBE_PAID'], '60'])
  })

  it('retries by an agent that was renamed after the backup, and keeps its budget', async () => {
    const { owner, connect, rename, pay, order, paid } = await setUp()
    const old = await connect('bot')
    await pay(old, 'before', '60')
    const restore = await backUp(server)
    await rename(old, 'helper')
    await pay(old, 'after', '50')
    await restoreFor(owner, restore)

    const again = await connect('helper')
    expect(await spent(again)).toBe('110')
    expect(codes(await order(again, 'before', '60'))).toEqual(['MAYBE_PAID'])
    expect(codes(await order(again, 'after', '50'))).toEqual(['MAYBE_PAID'])
    await pay(again, 'new', '1')
    expect(await paid()).toBe('111')
  })

  it('every agent’s order while a node still holds a transaction from after the backup', async () => {
    const { owner, connect, rename, pay, order, paid } = await setUp()
    const old = await connect('bot')
    const restore = await backUp(server)
    await rename(old, 'helper')
    await network.client.setAutomine(false)
    onTestFinished(() => network.client.setAutomine(true))
    await order(old, 'in the mempool', '50')
    await expect.poll(async () => Number((await network.client.getTxpoolStatus()).pending)).toBe(1)
    await restoreFor(owner, restore)

    const again = await connect('helper')
    expect(codes(await order(again, 'in the mempool', '50'))).toEqual(['MAYBE_PAID'])
    await network.client.mine({ blocks: 1 })
    await network.client.setAutomine(true)
    await expect.poll(() => anyUnmined(server.context.db.sql)).toBe(false)
    await pay(again, 'new', '1')
    expect(await paid()).toBe('51')
  })

  it('orders like a lost one, until a retry claims it or the owner signs that none is coming', async () => {
    const { owner, connect, connectWithRandomId, pay, order, paid } = await setUp()
    const restore = await backUp(server)
    const { id } = await pay(await connect('named'), 'first', '20')
    await pay(await connectWithRandomId('random'), 'second', '30')
    await restoreFor(owner, restore)

    const [named, random] = [await connect('named'), await connectWithRandomId('random')]
    expect([await spent(named), await spent(random)]).toEqual(['50', '50'])
    expect(await order(named, 'first', '20')).toMatchObject({ id, status: 'confirmed', actorName: 'named' })
    expect(await named.get(`/v1/payments/${id}`)).toMatchObject({ id })
    expect([await spent(named), await spent(random)]).toEqual(['50', '30'])
    expect(codes(await order(random, 'second', '30'))).toEqual(['MAYBE_PAID'])
    expect(await paid()).toBe('50')

    const { lostOrders } = await owner.get('/v1/agents')
    expect(lostOrders.count).toBe(1)
    const changes = [change('noRetries', '', { before: lostOrders.before })]
    await owner.accept((await owner.post('/v1/changes', { changes })).proposals[0])
    expect(codes(await order(named, 'third', '30'))).toEqual([])
    expect((await owner.get('/v1/agents')).lostOrders).toBeUndefined()
  })

  it.each(['before it was ordered', 'while it was held'])(
    'a retry with the second key of an approved purchase, after a backup from %s',
    async (when) => {
      const { owner, connect } = await setUp()
      const goods = `${seller.url}/goods/7`
      const paymentRequired = (await fetch(goods)).headers.get('PAYMENT-REQUIRED')
      const buy = (agent, key) => agent.post('/v1/x402', { paymentRequired }, key)
      const agent = await connect('bot')
      let restore = when === 'before it was ordered' && (await backUp(server))
      const held = await buy(agent, 'first')
      restore ||= await backUp(server)
      await owner.approve(await owner.get(`/v1/payments/${held.id}`))
      expect((await fetch(goods, { headers: (await buy(agent, 'second')).headers })).status).toBe(200)
      await owner.until(held)
      await restoreFor(owner, restore)

      const again = await connect('bot', { payees: [seller.payTo] })
      expect(await buy(again, 'first')).toMatchObject({ id: held.id, status: 'confirmed' })
      expect(await buy(again, 'second')).toMatchObject({ headers: null, reasons: [{ code: 'MAYBE_PAID' }] })
      expect(await network.balanceOf(owner.vault)).toBe('993')
    },
  )
})
