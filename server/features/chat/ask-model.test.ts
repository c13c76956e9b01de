import fc from 'fast-check'
import { afterAll, describe, expect, it } from 'vitest'
import { ownerWithContacts } from '../../testing/chat.ts'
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

const FILLERS = 'zebra whatnot kazoo sunset guitar penguin recipe volcano poem football banana wizard'.split(' ')
const JOINERS = 'about is was with like near my at of had these where'.split(' ')

/** Nonsense around each of some words, such that only the model could read it, whatever the classifier has learnt. */
async function leftToModel(owner, cores) {
  suggest()
  const texts = []
  for (const core of cores)
    for (const [index, filler] of FILLERS.entries()) {
      const text = `${filler} ${FILLERS.at(index - 1)} ${core.replace(' ', ` ${JOINERS[index]} `)}, ${FILLERS.at(index - 2)}`
      const asked = endpoint.requests.length
      await owner.post('/v1/chat', { text, pending: null })
      if (endpoint.requests[asked]?.response_format.json_schema.name === 'reading') texts.push(text)
    }
  return texts
}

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

  it('is not sent a recovery phrase', async () => {
    const { owner } = await ownerWithContacts(server)
    const before = endpoint.requests.length
    await owner.say('zebra guitar volcano poem banana tiger ocean piano forest lemon rabbit winter')
    expect(endpoint.requests).toHaveLength(before)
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
    const sent = endpoint.requests.slice(-2).map(({ messages }) => JSON.parse(messages.at(-1).content))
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
      suggestion('pay', { amount: '60', payee: 'Alice' }),
      suggestion('pay', { amount: '60', payee: pasted }),
      suggestion('pay', { amount: '999', payee: thief }),
      suggestion('setLimit', { amount: '60' }),
    )
    const texts = fc.constantFrom(...(await leftToModel(owner, ['Alice 60', `60 ${pasted}`, 'tomorrow'])))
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
    // The run means something only if the model's suggestions got as far as a draft.
    expect(drafts.length).toBeGreaterThan(0)
  })
})
