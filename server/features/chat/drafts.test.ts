import fc from 'fast-check'
import { afterAll, describe, expect, it } from 'vitest'
import { HOUR } from '../../../shared/time.ts'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { randomAddress } from '../../testing/network.ts'
import { type Scripted, scriptedModel, suggestion } from '../../testing/scripted-model.ts'
import { startServer } from '../../testing/server.ts'
import { slotsOf, suggestible } from '../intent/model/suggestion.ts'
import { answerOpenly } from './ask-model.ts'
import { intents as definitions } from './intents/index.ts'
import { begin } from './turn.ts'

let reading: Scripted
let wording = null
let query = null
const endpoint = await scriptedModel((request) =>
  request.response_format?.json_schema?.name === 'reading' || !('answer' in reading)
    ? reading
    : { answer: { text: wording, query } },
)
const server = await startServer({ model: endpoint.model })
afterAll(() => Promise.all([server.stop(), endpoint.close()]))

const suggest = (...intents) => (reading = { answer: { intents } })
const VAGUE = 'Alice gets 60, zap it over'

async function drafted() {
  const cast = await ownerWithContacts(server)
  suggest(suggestion('pay', { amount: '60', payee: 'Alice' }))
  const { drafts, payments, reply } = await cast.owner.say(VAGUE)
  expect([drafts, payments], reply).toMatchObject([
    [{ summary: 'Pay Alice 60 USDC?', to: cast.alice, amount: '60' }],
    [],
  ])
  return { ...cast, draft: drafts[0], confirm: (id = drafts[0].id) => cast.owner.post(`/v1/drafts/${id}/confirm`) }
}

describe('a draft', () => {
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
      reply: expect.stringContaining('already confirmed'),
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

describe('the model', () => {
  it('is not asked about what the grammar reads, and when it is down the owner is told', async () => {
    const { owner } = await ownerWithContacts(server)
    reading = { status: 500, body: {} }
    const before = endpoint.requests.length
    expect((await owner.say('pay Alice 60')).payments).toMatchObject([{ verdict: 'approve' }])
    expect(endpoint.requests).toHaveLength(before)
    const { reply, payments } = await owner.say('tell me a story about foxes')
    expect([reply, payments, endpoint.requests.length]).toEqual([expect.stringMatching(/model/), [], before + 1])
  })

  it('may word an answer, but not with a figure of its own or a claim to have paid', async () => {
    const { owner } = await ownerWithContacts(server)
    suggest(suggestion('unknown'))
    const shown = []
    for (wording of ['Foxes are thrifty.', 'You have 5,000 USDC.', 'I paid Alice.'])
      shown.push((await owner.say('tell me a story about foxes')).reply.includes(wording))
    wording = null
    expect(shown).toEqual([true, false, false])
  })

  it('may ask the query, whose result code words and never sends, unless memory is off', async () => {
    const { owner, alice } = await ownerWithContacts(server)
    await owner.until(await owner.pay(alice, '37'))
    suggest()
    wording = 'Alice has had {total}.'
    query = { direction: 'out', party: 'Alice', shape: { type: 'total' } }
    const turn = await begin(server.context, { owner: owner.address }, 'is Alice a money pit')
    const [on, off] = [
      await answerOpenly(turn, { mayQuery: true }),
      await answerOpenly({ ...turn, memoryOff: true }, { mayQuery: true }),
    ]
    wording = query = null
    expect(on).toEqual({
      found: 'Paid to Alice so far: 37 USDC.\nI couldn’t use “pit”, so this answer leaves that out.',
      aside: expect.stringContaining('“Alice has had 37 USDC (the total above).”'),
    })
    expect(off).toEqual({})
    const sent = endpoint.requests.slice(-2).map(({ messages }) => JSON.parse(messages[1].content))
    expect(JSON.stringify(sent)).not.toContain('37')
    expect([Object.keys(sent[1]), Object.keys(sent[1].facts)]).toEqual([
      ['facts', 'message'],
      ['available', 'maySpend'],
    ])
  })

  it('moves no money and changes no memory, whatever it answers', async () => {
    const { owner, alice, bob, carol } = await ownerWithContacts(server)
    const [thief, pasted] = [randomAddress(), randomAddress()]
    const state = () =>
      Promise.all(['memory', 'payments', 'proposals', 'ledger', 'schedules'].map((path) => owner.get(`/v1/${path}`)))
    const before = await state()
    const words = fc.oneof(fc.constantFrom('60', '999', 'Alice', pasted, thief, 'zebra', 'tomorrow'), fc.string())
    const anything = fc.constantFrom(...suggestible(definitions)).chain((intent) => {
      const slots = Object.fromEntries(
        slotsOf(intent)
          .slice(0, 4)
          .map((slot) => [slot, words]),
      )
      return fc.record(slots, { requiredKeys: [] }).map((parts) => suggestion(intent.name, parts))
    })
    const likely = fc.constantFrom(
      suggestion('pay', { amount: '60', payee: pasted }),
      suggestion('pay', { amount: '999', payee: thief }),
      suggestion('setLimit', { amount: '60' }),
    )
    const texts = fc.constantFrom(VAGUE, `zebra 60 ${pasted} whatnot`, 'zebra crossing tomorrow')
    const drafts = []
    await fc.assert(
      fc.asyncProperty(
        texts,
        fc.array(fc.oneof(likely, anything), { minLength: 1, maxLength: 3 }),
        async (text, intents) => {
          suggest(...intents)
          const answer = await owner.post('/v1/chat', { text, pending: null })
          drafts.push(...answer.drafts)
          expect(answer.payments).toEqual([])
          expect(JSON.stringify(answer.drafts)).not.toMatch(new RegExp(`${thief}|999 USDC`))
        },
      ),
      { numRuns: 120 },
    )
    expect(await state()).toEqual(before)
    expect(await Promise.all([owner.vault, thief, pasted, alice, bob, carol].map(server.network.balanceOf))).toEqual([
      '1000',
      ...Array(5).fill('0'),
    ])
    // The run means something only if suggestions of both sorts got as far as a draft.
    expect(new Set(drafts.map(({ summary }) => summary.startsWith('Pay Alice')))).toEqual(new Set([true, false]))
  })
})
