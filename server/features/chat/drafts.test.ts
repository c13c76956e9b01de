import { afterAll, describe, expect, it } from 'vitest'
import { HOUR } from '../../../shared/time.ts'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

const VAGUE = 'Alice gets 60, zap it over'

async function drafted() {
  const cast = await ownerWithContacts(server)
  const { drafts, payments, reply } = await cast.owner.say(VAGUE)
  expect([drafts, payments], reply).toMatchObject([
    [{ summary: 'Pay Alice 60 USDC?', to: cast.alice, amount: '60' }],
    [],
  ])
  return { ...cast, draft: drafts[0], confirm: (id = drafts[0].id) => cast.owner.post(`/v1/drafts/${id}/confirm`) }
}

describe('a draft', () => {
  it('is shown as it stands to a yes that would change it', async () => {
    const { owner } = await drafted()
    expect((await owner.say('yes but later')).reply).toContain('as it stands: “Pay Alice 60 USDC?”')
    expect(await paymentsOf(owner)).toEqual([])
  })

  it('is not confirmed by a yes that asks for the opposite', async () => {
    const { owner } = await ownerWithContacts(server)
    expect((await owner.say('don’t pay Bob until he delivers')).drafts).toHaveLength(1)
    expect((await owner.say('yes, pay him')).reply).toContain('That draft pays nobody')
    expect((await owner.get('/v1/memory?kind=block')).items).toEqual([])
  })

  it('pays once, by a tap, a yes or the payments route', async () => {
    const { owner, alice, draft, confirm } = await drafted()
    await expect(owner.pay(alice, '600', draft.id)).rejects.toThrow('409 IDEMPOTENCY_CONFLICT')
    await expect((await ownerWithContacts(server)).owner.post(`/v1/drafts/${draft.id}/confirm`)).rejects.toThrow('404')
    expect(await paymentsOf(owner)).toEqual([])
    const [direct, ...replies] = await Promise.all([
      owner.pay(alice, '60', draft.id),
      confirm(),
      confirm(),
      owner.say('yes'),
    ])
    expect(replies.map(({ payments }) => payments[0].id)).toEqual(Array(3).fill(direct.id))
    await owner.until(direct)
    expect(await server.network.balanceOf(alice)).toBe('60')
  })

  it('is replaced by a correction', async () => {
    const { owner, alice, confirm } = await drafted()
    const { drafts, payments } = await owner.say('no, make it 50')
    expect([drafts, payments]).toMatchObject([[{ to: alice, amount: '50' }], []])
    await expect(confirm()).rejects.toThrow('DRAFT_CLOSED')
    expect((await confirm(drafts[0].id)).payments).toMatchObject([{ amount: '50', verdict: 'approve' }])
  })

  it('cannot be corrected once it is confirmed', async () => {
    const { owner, confirm } = await drafted()
    await confirm()
    expect(await owner.say('no, make it 50')).toMatchObject({
      reply: expect.stringContaining('already ordered'),
      drafts: [],
    })
    expect(await paymentsOf(owner)).toHaveLength(1)
  })

  it.each([
    ['a no', ({ owner }) => owner.say('never mind'), 'DRAFT_CLOSED'],
    ['its button', ({ owner, draft }) => owner.post(`/v1/drafts/${draft.id}/dismiss`), 'DRAFT_CLOSED'],
    ['time', () => server.skip(HOUR), 'DRAFT_EXPIRED'],
  ])('is ended by %s', async (_, end, code) => {
    const cast = await drafted()
    await end(cast)
    await expect(cast.confirm()).rejects.toThrow(code)
    await cast.owner.say('yes')
    expect(await paymentsOf(cast.owner)).toEqual([])
  })

  it('is not what a later yes means', async () => {
    const { owner } = await drafted()
    await owner.say("what's my balance?")
    expect(await owner.say('yes')).toMatchObject({ payments: [] })
  })
})
