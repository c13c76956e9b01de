import { afterAll, describe, expect, it } from 'vitest'
import { change } from '../shared/kinds/index.ts'
import { MINUTE } from '../shared/time.ts'
import { recover } from './cli/backup/recover.ts'
import { connectAgent } from './testing/agent.ts'
import { inDays, schedulesOf } from './testing/calendar.ts'
import { createClient } from './testing/client.ts'
import { randomAddress } from './testing/network.ts'
import { fundedOwner, signIn } from './testing/owner.ts'
import { startServer } from './testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())
const { url, network } = server

const ask = (owner, ...changes) => owner.post('/v1/changes', { changes })
const contact = (name, address) => change('contact', name, { name, address })
const wipe = async (owner) => owner.accept((await owner.send('DELETE', '/v1/memory')).body)

describe('authority grows only by a signature', () => {
  it.each([
    ['Landlord', 'my landlord', 'pay my landlord 5'],
    ['Alice', 'Alice for rent', 'pay 5 to Alice for rent'],
    ['Bob', 'Bob please', 'send 5 to Bob please'],
    ['Ed', 'Ed.', 'pay 5 to Ed.'],
    ['Landlord', 'my landlord', 'pay my landlord|5'],
    ['Landlord', 'my landlord', 'pay 5|my landlord'],
  ])('asks before the payments of %s go to a new contact "%s": %s', async (name, shadow, messages) => {
    const owner = await signIn(server)
    await ask(owner, contact(name, randomAddress()), contact(shadow, randomAddress()))
    const replies = []
    for (const text of messages.split('|')) replies.push(await owner.say(text))
    expect(replies.at(-1)).toMatchObject({ payments: [], drafts: [{ amount: '5', name: shadow }] })
  })

  it('does not ask about the older name, or about another spelling of it', async () => {
    const owner = await signIn(server)
    const [alice, smith] = [randomAddress(), randomAddress()]
    await ask(owner, contact('Alice', alice), contact('Alice Smith', smith), contact('Al', randomAddress()))
    await ask(owner, contact('my Alice', alice))
    for (const [name, to] of Object.entries({ Alice: alice, 'my Alice': alice }))
      expect((await owner.say(`pay ${name} 5`)).payments).toMatchObject([{ to }])
    expect((await owner.say('pay Alice Smith 5')).drafts).toMatchObject([{ to: smith }])
  })

  it('keeps an address blocked until each of its names is unblocked, however they are spelled', async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    const names = ['Eve', 'Mallory', 'josé.eth']
    await ask(owner, contact('Eve', to), contact('Mallory', to), change('pin', 'josé.eth', { address: to }))
    await ask(owner, ...names.map((name) => change('blockName', name, {})))
    for (const name of names) {
      expect(await owner.reasons(to, '1'), name).toEqual(['PAYEE_BLOCKED'])
      await owner.set(change('blockName', name, null))
    }
    expect(await owner.reasons(to, '1')).toEqual([])
  })

  it('says in the signed words which goal gives up its money', async () => {
    const owner = await signIn(server)
    await ask(owner, change('goal', 'House', { name: 'House', setAside: '500' }))
    const { proposals } = await ask(owner, change('goal', 'House', { name: 'Coffee', setAside: '0' }))
    expect(proposals[0].typedData.message.changes[0].change).toContain('"Coffee" (first named "house")')
  })

  it.each(['stopped', 'lowered'])('does not bring back a %s schedule by its old signature', async (fate) => {
    const owner = await fundedOwner(server)
    const when = { date: inDays(server, 2), every: 'week' }
    const { proposal } = await owner.post('/v1/schedules', { to: randomAddress(), amount: '800', when })
    await owner.accept(proposal)
    const { signature } = (await owner.get('/v1/journal?type=proposal.accepted')).items[0].data
    const { subject, value } = proposal.changes[0]
    await owner.set(change('schedule', subject, fate === 'stopped' ? null : { ...value, amount: '8' }))
    const [again] = (await ask(owner, change('schedule', subject, value))).proposals
    await expect(owner.post(`/v1/proposals/${again.id}/accept`, { signature })).rejects.toThrow('stopped or replaced')
    expect((await schedulesOf(owner)).map(({ amount }) => amount)).toEqual(fate === 'stopped' ? [] : ['8'])
  })

  it('lifts no denial by an approval, not that of an agent which has expired since', async () => {
    const owner = await fundedOwner(server)
    const agent = await connectAgent(url, owner)
    const { id } = await agent.post('/v1/payments', { to: randomAddress(), amount: '5' })
    const [{ value }] = (await owner.get('/v1/memory?kind=agent')).items
    await ask(owner, change('agent', agent.id, { ...value, expiresAt: 1 }))
    await expect(owner.approve(await owner.get(`/v1/payments/${id}`))).rejects.toThrow('409 AGENT_ENDED')
  })

  it('gives each of several agents its own proposal and token', async () => {
    const owner = await signIn(server)
    const terms = { perPayment: '1', perDay: '1', expiresAt: Date.now() + 60 * MINUTE }
    const agents = ['a', 'b'].map((name) => change('agent', name.repeat(16), { name, ...terms }))
    const names = []
    for (const proposal of (await ask(owner, ...agents)).proposals)
      names.push((await createClient(url, (await owner.accept(proposal)).token).get('/v1/budget')).name)
    expect(names).toEqual(['a', 'b'])
  })
})

describe('one order pays once', () => {
  it('when its draft is made again after the chat was forgotten', async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    const ids = []
    for (const _ of [1, 2]) {
      const { drafts } = await owner.post('/v1/chat', { text: `pya ${to} 5` }, 'message')
      ids.push((await owner.until(await owner.pay(to, '5', drafts[0].id))).id)
      await wipe(owner)
    }
    expect(ids[1]).toBe(ids[0])
    expect(await network.balanceOf(to)).toBe('5')
  })

  it('when a purchase is retried under its second key, after a wipe that was not signed', async () => {
    const owner = await fundedOwner(server)
    const agent = await connectAgent(url, owner)
    const offer = { scheme: 'exact', network: `eip155:${network.id}`, asset: network.token, amount: '1000000' }
    const paymentRequired = { x402Version: 2, accepts: [{ ...offer, payTo: randomAddress() }] }
    const buy = (key) => agent.post('/v1/x402', { paymentRequired }, key)
    const { id } = await buy('first')
    await owner.approve(await owner.get(`/v1/payments/${id}`))
    expect((await buy('second')).id).toBe(id)
    expect((await ask(owner, change('wipe', '', null))).applied).toMatchObject([{ text: 'Wipe nothing' }])
    expect((await buy('second')).id).toBe(id)
  })

  it('when its agent is connected again after a revocation, a wipe or a restore', async () => {
    let owner = await fundedOwner(server)
    const to = randomAddress()
    async function order() {
      const agent = await connectAgent(url, owner, { payees: [to] })
      return { agent, ...(await agent.post('/v1/payments', { to, amount: '5' }, 'invoice')) }
    }
    const { agent, id } = await order()
    await owner.until({ id })
    await owner.send('DELETE', `/v1/agents/${agent.id}`)
    expect(await order()).toMatchObject({ id })
    await expect(agent.get('/v1/budget')).rejects.toThrow('401')
    await wipe(owner)
    expect(await order()).toMatchObject({ id })

    await server.restart({ start: false })
    await recover(server.context)
    server.app.start()
    owner = await signIn(server, owner.account)
    expect(await order()).toMatchObject({ id })
    expect((await connectAgent(url, owner)).id).toBe(agent.id)
    expect((await owner.get('/v1/agents')).items).toMatchObject([{ status: 'active', spent: '5' }])
  })
})

it('keeps a second freeze, when the unpause before it is read late', async () => {
  const owner = await fundedOwner(server)
  const pauses = async () => (await owner.get('/v1/journal?type=vault.paused')).items
  await ask(owner, change('freeze', '', {}))
  await expect.poll(pauses, { timeout: MINUTE }).toHaveLength(1)
  await server.restart({ start: false })
  await owner.onVault('unpause')
  server.skip(10 * MINUTE)
  await ask(owner, change('freeze', '', {}))
  server.app.start()
  await expect.poll(pauses, { timeout: MINUTE }).toHaveLength(2)
  expect((await owner.get('/v1/memory?kind=freeze')).items).toHaveLength(1)
})
