import { afterAll, describe, expect, it } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import { connectAgent } from '../../testing/agent.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())
const { url, network } = server
const codes = (payment) => payment.reasons.map(({ code }) => code)
const pay = (agent, to, amount, key?) => agent.post('/v1/payments', { to, amount }, key)
const reasons = async (agent, to, amount) => codes(await agent.post('/v1/payments/preview', { to, amount }))

describe('connecting an agent', () => {
  it('takes a signature, gives the token once and stores only its hash', async () => {
    const owner = await signIn(server)
    const proposal = await owner.post('/v1/agents', { name: 'Coder', perPayment: '5', perDay: '20' })
    expect(proposal.summary).toContain('"Coder" spend up to 5 USDC at a time and 20 USDC a day')
    expect(await owner.get('/v1/agents')).toEqual({ items: [] })

    const { token } = await owner.accept(proposal)
    expect(token.length).toBeGreaterThan(40)
    expect((await owner.accept(proposal).catch(() => ({}))).token).toBeUndefined()
    expect((await owner.get('/v1/agents')).items).toMatchObject([{ name: 'Coder', status: 'active', spent: '0' }])
    const { sql } = server.context.db
    for (const table of ['sessions', 'proposals', 'memories', 'journal'])
      expect(
        Object.values(await sql.selectFrom(table).selectAll().execute())
          .flatMap(Object.values)
          .join(),
      ).not.toContain(token)
  })

  it('names what is wrong with its terms', async () => {
    const owner = await signIn(server)
    const terms = { name: 'Coder', perPayment: '5', perDay: '20' }
    for (const [field, value] of [
      ['name', ' '],
      ['perPayment', 5],
      ['perDay', '-1'],
      ['payees', ['0x12']],
      ['expiresAt', 1],
      ['admin', true],
    ])
      await expect(owner.post('/v1/agents', { ...terms, [field]: value })).rejects.toThrow(
        new RegExp(`^400 .*${field}`),
      )
  })
})

describe('an agent', () => {
  it("pays within its own limits and the owner's, under its name", async () => {
    const owner = await fundedOwner(server, { limit: '30' })
    const payees = [randomAddress(), randomAddress(), randomAddress()]
    const [first, second, third] = payees
    const agent = await connectAgent(url, owner, { payees })
    const payment = await pay(agent, first, '20')
    expect(await owner.until(payment)).toMatchObject({ actorName: 'Researcher' })
    expect(await network.balanceOf(first)).toBe('20')

    expect(await reasons(agent, second, '21')).toEqual(['OVER_LIMIT'])
    expect(await reasons(agent, randomAddress(), '1')).toContain('PAYEE_NOT_LISTED')
    await pay(agent, second, '20')
    expect(await reasons(agent, third, '11')).toEqual(['OVER_BUDGET'])
    expect(await agent.get('/v1/budget')).toMatchObject({ spent: '40', left: '10', maySpend: '10' })
    expect((await owner.get('/v1/agents')).items).toMatchObject([{ spent: '40' }])

    const generous = await connectAgent(url, owner, { name: 'Generous', payees, perPayment: '400', perDay: '900' })
    expect(await reasons(generous, third, '31')).toEqual(['OVER_LIMIT'])
    expect(await reasons(generous, third, '30')).toEqual([])
  })

  it('stops at its budget when its orders come at once', async () => {
    const owner = await fundedOwner(server)
    const payees = Array.from({ length: 12 }, randomAddress)
    const agent = await connectAgent(url, owner, { payees })
    const payments = await Promise.all(payees.map((to) => pay(agent, to, '10')))
    expect(payments.filter(({ verdict }) => verdict === 'approve')).toHaveLength(5)
  })

  it('waits for the owner before a new payee, and cannot approve it itself', async () => {
    const owner = await fundedOwner(server)
    const agent = await connectAgent(url, owner)
    const to = randomAddress()
    const held = await pay(agent, to, '5')
    expect(held).toMatchObject({ status: 'held', reasons: [{ code: 'NEW_PAYEE' }] })
    expect(held.typedData).toBeUndefined()
    const asked = await owner.get(`/v1/payments/${held.id}`)
    const signature = await owner.sign(asked.typedData)
    await expect(agent.post(`/v1/payments/${held.id}/approve`, { signature })).rejects.toThrow('403 FORBIDDEN')
    await owner.until(await owner.approve(asked))
    expect(await reasons(agent, to, '6')).toEqual([])
  })

  it('may call only the routes that ask and read its own payments', async () => {
    const agent = await connectAgent(url, await signIn(server))
    const { paths } = await agent.get('/openapi.json')
    const open = []
    for (const [path, methods] of Object.entries(paths))
      for (const [method, { security }] of Object.entries(methods)) {
        if (!security?.length) continue
        const target = path.replace(/\{\w+\}/g, `0x${'1'.repeat(64)}`)
        const headers = { Authorization: `Bearer ${agent.token}` }
        const response = await fetch(url + target, { method: method.toUpperCase(), headers })
        await response.body?.cancel()
        if (response.status !== 403) open.push(`${method} ${path}`)
      }
    expect(open.sort()).toEqual([
      'get /v1/budget',
      'get /v1/payments',
      'get /v1/payments/{id}',
      'post /v1/payments',
      'post /v1/payments/preview',
      'post /v1/x402',
    ])
  })

  it("reads neither others' payments nor the owner's names", async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    await owner.set(change('contact', 'Dr Quill', { name: 'Dr Quill', address: to }))
    const [agent, other] = [await connectAgent(url, owner), await connectAgent(url, owner, { name: 'Other' })]
    const foreign = [await owner.pay(to, '1', 'same'), await pay(other, to, '2', 'same')]
    const own = await pay(agent, to, '300', 'same')
    const listed = await agent.get('/v1/payments?actor=owner')
    expect(listed.items.map(({ id }) => id)).toEqual([own.id])
    for (const { id } of foreign) await expect(agent.get(`/v1/payments/${id}`)).rejects.toThrow('404')
    const alike = `${to.slice(0, 10)}${'0'.repeat(32)}`.toLowerCase()
    const preview = await agent.post('/v1/payments/preview', { to: alike, amount: '1' })
    expect(codes(preview)).toContain('LOOKALIKE')
    expect(JSON.stringify([own, listed, preview])).not.toMatch(/quill/i)
    expect(JSON.stringify(preview)).not.toContain(to)
    await expect(pay(agent, 'Dr Quill', '1')).rejects.toThrow('400')
  })

  it('is revoked in one call, which ends what it has waiting', async () => {
    const owner = await fundedOwner(server)
    const agent = await connectAgent(url, owner)
    const held = await pay(agent, randomAddress(), '5')
    const stranger = await signIn(server)
    expect((await stranger.send('DELETE', `/v1/agents/${agent.id}`)).status).toBe(404)
    expect((await owner.send('DELETE', `/v1/agents/${agent.id}`)).body).toMatchObject({
      status: 'revoked',
      name: 'Researcher',
    })
    await expect(agent.get('/v1/budget')).rejects.toThrow('401')
    expect(await owner.get(`/v1/payments/${held.id}`)).toMatchObject({ status: 'cancelled' })
  })

  it('has its limits lowered at once, and raised only by a signature', async () => {
    const owner = await fundedOwner(server)
    const agent = await connectAgent(url, owner)
    const { name, expiresAt } = await agent.get('/v1/budget')
    const set = (perDay) =>
      owner.post('/v1/changes', { changes: [change('agent', agent.id, { name, expiresAt, perPayment: '20', perDay })] })
    expect((await set('30')).proposals).toEqual([])
    const { proposals } = await set('31')
    expect(await agent.get('/v1/budget')).toMatchObject({ perDay: '30' })
    expect((await owner.accept(proposals[0])).token).toBeUndefined()
    expect(await agent.get('/v1/budget')).toMatchObject({ perDay: '31' })
  })

  it('is paused at once and resumed by a signature, with the same token', async () => {
    const owner = await fundedOwner(server)
    const to = randomAddress()
    const agent = await connectAgent(url, owner, { payees: [to] })
    const path = `/v1/agents/${agent.id}`
    await expect(owner.post(`${path}/resume`)).rejects.toThrow('409 NOT_PAUSED')
    await expect((await signIn(server)).post(`${path}/pause`)).rejects.toThrow('404')
    expect(await owner.post(`${path}/pause`)).toMatchObject({ status: 'active', paused: true })
    expect(await pay(agent, to, '1')).toMatchObject({ status: 'denied', reasons: [{ code: 'AGENT_PAUSED' }] })
    expect(await agent.get('/v1/budget')).toMatchObject({ paused: true, maySpend: '0' })

    const resume = await owner.post(`${path}/resume`)
    await expect(owner.post(`/v1/proposals/${resume.id}/accept`)).rejects.toThrow('SIGNATURE_REQUIRED')
    await connectAgent(url, owner, { payees: [to] })
    expect(await reasons(agent, to, '2')).toEqual(['AGENT_PAUSED'])
    await owner.accept(resume)
    expect(await reasons(agent, to, '2')).toEqual([])

    await owner.post(`${path}/pause`)
    await owner.send('DELETE', path)
    await expect(owner.post(`${path}/pause`)).rejects.toThrow('409 AGENT_ENDED')
    expect(await reasons(await connectAgent(url, owner, { payees: [to] }), to, '2')).toEqual([])
  })

  it('is refused once it has expired', async () => {
    const owner = await fundedOwner(server)
    const agent = await connectAgent(url, owner, { expiresAt: Date.now() + DAY })
    server.skip(DAY)
    await expect(pay(agent, randomAddress(), '1')).rejects.toThrow(/^401 .* has expired/)
    expect((await owner.get('/v1/agents')).items).toMatchObject([{ status: 'expired' }])
  })
})
