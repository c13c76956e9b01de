import { afterAll, describe, expect, it } from 'vitest'
import { connectAgent } from '../../../testing/agent.ts'
import { ownerWithContacts, paymentsOf } from '../../../testing/chat.ts'
import { signIn } from '../../../testing/owner.ts'
import { startServer } from '../../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

async function withAgents(...names) {
  const cast = await ownerWithContacts(server)
  await cast.owner
    .say('you can spend up to 100 without asking')
    .then(({ proposals }) => proposals[0] && cast.owner.accept(proposals[0]))
  const agents = []
  for (const name of names)
    agents.push(
      await connectAgent(server.url, cast.owner, { name, perPayment: '10', perDay: '20', payees: [cast.alice] }),
    )
  const listed = async () =>
    Object.fromEntries((await cast.owner.get('/v1/agents')).items.map((one) => [one.name, one]))
  const order = (agent, amount = '1') => agent.post('/v1/payments', { to: cast.alice, amount }, crypto.randomUUID())
  return { ...cast, agents, listed, order }
}

describe('agents', () => {
  it('stops the agent that is blocked, and then all of them', async () => {
    const { owner, agents, listed, order } = await withAgents('Claude', 'Research agent')
    expect((await owner.say('block claude')).reply).toContain('I revoked Claude')
    await expect(order(agents[0])).rejects.toThrow('401')
    expect((await order(agents[1])).verdict).toBe('approve')
    await owner.say('stop all agents')
    expect((await listed())['Research agent'].status).toBe('revoked')
    expect((await owner.say('stop all agents')).reply).toBe('No agent is connected.')
  })

  it('asks which agent, pauses it at once, and resumes it by a signature', async () => {
    const { owner, agents, order } = await withAgents('Claude', 'Research agent')
    expect((await owner.say('pause my agent')).reply).toMatch(/^Which agent/)
    await owner.say('claude')
    expect([(await order(agents[0])).verdict, (await order(agents[1])).verdict]).toEqual(['deny', 'approve'])
    expect((await owner.say('is claude paused?')).reply).toMatch(/^• Claude \(paused\)[^\n]*$/)
    const { proposals } = await owner.say('resume claude')
    expect((await order(agents[0], '2')).verdict).toBe('deny')
    await owner.accept(proposals[0])
    expect((await order(agents[0], '3')).verdict).toBe('approve')
  })

  it('only drafts a guess', async () => {
    const { owner, listed } = await withAgents('Scout')
    const { drafts } = await owner.say('can we suspend scout for a little while')
    expect([drafts[0].summary, (await listed()).Scout.paused]).toEqual(['Pause Scout?', false])
    await owner.say('yes')
    expect((await listed()).Scout.paused).toBe(true)
  })

  it('lowers a limit at once, proposes a higher one, and keeps no limit by the week', async () => {
    const { owner, listed } = await withAgents('Claude')
    await owner.say('limit claude to 5 a day')
    expect((await listed()).Claude).toMatchObject({ perDay: '5', perPayment: '5' })
    expect((await owner.say('limit claude to 2')).reply).toBe('Is that a day, or per payment?')
    await owner.say('per payment')
    expect((await owner.say('limit claude to 3 a week')).reply).toContain('no weekly budget')
    expect((await owner.say('raise claude to 50 a day')).proposals).toMatchObject([{ needsSignature: true }])
    expect((await listed()).Claude).toMatchObject({ perDay: '5', perPayment: '2' })
  })

  it('sets a monthly budget, keeps it with the any-seller term, and lists both', async () => {
    const { owner, listed } = await withAgents()
    await connectAgent(server.url, owner, { name: 'Claude', perPayment: '10', perDay: '20', anySeller: '0.05' })
    const limits = '100 USDC a month, 20 USDC a day, and 10 USDC at a time'
    expect((await owner.say('limit claude to 100 a month')).reply).toBe(`Done: Claude may spend up to ${limits}.`)
    expect((await owner.say('list my agents')).reply).toContain(
      `${limits}. It spent 0 USDC of that in the last 24 hours, and 0 USDC in the last 30 days. It may buy from any seller, up to 0.05 USDC a purchase.`,
    )
    expect((await owner.say('raise claude to 200 a month')).proposals).toMatchObject([{ needsSignature: true }])
    await owner.say('limit claude to 15 a day')
    await owner.say('cap claude at 90 monthly, max 2 per payment')
    expect((await listed()).Claude).toMatchObject({ perMonth: '90', perDay: '15', perPayment: '2', anySeller: '0.05' })
    await owner.say('limit claude to 5 a day and 80 a month')
    expect((await listed()).Claude).toMatchObject({ perMonth: '80', perDay: '5', perPayment: '2' })
  })

  it('proposes a new agent, and leaves the owner’s own limit alone', async () => {
    const { owner, listed } = await withAgents()
    const { proposals } = await owner.say('give my coding agent 20 a day, max 2 per payment')
    expect((await owner.accept(proposals[0])).token).toBeTypeOf('string')
    expect(await listed()).toMatchObject({ 'Coding agent': { perDay: '20', perPayment: '2' } })
    expect((await owner.get('/v1/overview')).limit).toBe('100')
    await owner.say('give my coding agent 8 a day').then(({ drafts }) => drafts[0] && owner.say('yes'))
    expect(Object.values(await listed())).toMatchObject([{ perDay: '8' }])
  })
})

describe('what waits', () => {
  it('is added up, shown for approval and rejected by name, but never approved by words', async () => {
    const { owner, alice, bob, carol } = await withAgents()
    for (const [to, amount] of [
      [alice, '150'],
      [bob, '200.5'],
      [carol, '300'],
    ])
      await owner.pay(to, amount)
    const statuses = async () => (await paymentsOf(owner)).map(({ status }) => status)
    await owner.say('what’s waiting?')
    expect((await owner.say('how much is that in total')).reply).toContain('650.50 USDC')
    expect((await owner.say('approve all')).payments).toHaveLength(3)
    expect((await owner.say('approve the 150')).payments).toMatchObject([{ to: alice }])
    await owner.say('what’s waiting?')
    expect((await owner.say('reject dom’s payment')).reply).toMatch(/^No payment to dom is waiting/)
    await owner.say('what’s waiting?')
    expect((await owner.say('reject it')).reply).toContain('Say which')
    expect(await statuses()).toEqual(['held', 'held', 'held'])
    expect((await owner.say('reject bob’s payment')).reply).toBe('I rejected 200.50 USDC to Bob. Nothing was paid.')
    expect(await statuses()).toEqual(['held', 'rejected', 'held'])

    const { drafts } = await owner.say('just go and reject all of those waiting ones')
    await server.skip(1000)
    await owner.pay(bob, '400')
    await owner.post(`/v1/drafts/${drafts[0].id}/confirm`)
    expect(await statuses()).toEqual(['held', 'rejected', 'rejected', 'rejected'])
  })
})

const { owner } = await ownerWithContacts(server)

describe('screens', () => {
  it.each([
    ['whats my address', 'vault', { sheet: 'Receive' }],
    ['how do i add money', 'vault', { sheet: 'Deposit' }],
    ['I would like to top my vault up with $75', 'vault', { sheet: 'Deposit', amount: '75' }],
    ['pay myself 500', 'vault', { sheet: 'Withdraw', amount: '500' }],
    ['withdraw everything', 'vault', { sheet: 'Withdraw', amount: '1000' }],
    ['raise the vault cap to 25000', 'vault', { sheet: 'mandate', perDay: '25000' }],
    ['lower the vault cap to 40 per payment', 'vault', { sheet: 'mandate', perPayment: '40' }],
    ['how do i set up mcp', 'agents', { sheet: 'connect' }],
    ['give my research bot 50 a week', 'agents', { sheet: 'connect', name: 'Research bot' }],
    ['no high risk markets please', 'earn', { sheet: 'risk' }],
    [
      'send alerts to https://discord.com/api/webhooks/1/a',
      'alerts',
      { sheet: 'webhook', url: 'https://discord.com/api/webhooks/1/a' },
    ],
  ])('are opened filled in, and nothing is done: %s', async (text, screen, values) => {
    const { form, prompts, payments, proposals, drafts, reply } = await owner.say(text)
    expect([form, prompts], reply).toEqual([{ screen, values }, [`open:${screen}`]])
    expect([...payments, ...proposals, ...drafts]).toEqual([])
  })

  it('give the vault’s address, or lead to creating one', async () => {
    expect((await owner.say('whats my address')).reply).toContain(owner.vault)
    expect((await owner.say('create vault')).reply).toContain('already')
    const newcomer = await signIn(server)
    for (const text of ['create vault', 'deposit 50'])
      expect((await newcomer.say(text)).form.values.sheet).toBe('create')
  })

  it.each([
    ['how do I set a budget?', 'Set a budget'],
    ['how do schedules work?', 'Schedules'],
    ['how do I export my data', 'Memory'],
  ])('are explained from the definitions: %s', async (text, words) => {
    const { reply, suggestions = [] } = await owner.say(text)
    expect([reply, ...suggestions].join(' ').toLowerCase()).toContain(words.toLowerCase())
  })

  it('tighten the risk policy', async () => {
    expect((await owner.say('only use low risk markets')).reply).toBe('Done: Use markets of up to low risk.')
  })

  it('say whether payments are frozen, and asking freezes nothing', async () => {
    expect(await owner.say('am i frozen?')).toMatchObject({
      reply: 'No, payments aren’t frozen.',
      suggestions: ['Freeze'],
    })
    await owner.say('Freeze')
    expect((await owner.say('am i frozen?')).reply).toMatch(/^(?:Frozen|Stopping)\./)
  })
})
