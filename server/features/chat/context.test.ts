import { afterAll, describe, expect, it } from 'vitest'
import { connectAgent } from '../../testing/agent.ts'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { hear } from '../../testing/reader.ts'
import { startServer } from '../../testing/server.ts'
import { talk } from '../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

const SCOUT = { kind: 'agent', subject: 'scout', value: { name: 'Scout' } }
const ADDRESS = `0x${'12'.repeat(20)}`
const last = (...messages) => hear(messages, [SCOUT]).intents.at(-1)

describe('a message by itself', () => {
  it.each([
    'Bob paid me 40 on friday, can you note that down',
    'note it down please',
    'remember this for me',
    'make a note of that',
    'keep in mind that',
  ])('"%s" saves no note made of its own last words', (text) => {
    const changes = hear(text).intents.flatMap(({ args }) => args.changes ?? [])
    expect(changes).toEqual([])
  })

  it.each(['nvm. show me everything i sent today', 'yo how much have i got', 'whats my total expences this month'])(
    'an interjection or a common slip does not narrow "%s"',
    (text) => expect(hear(text).intents.map(({ unused }) => unused)).toEqual([undefined]),
  )

  it.each([
    ['would I be charged anything for sending it', 'aboutFees'],
    ['is my cash really safe in here', 'aboutSafety'],
    ['how many weeks will my money last me', 'runway'],
    ['ah, that makes sense now', 'remark'],
    ['should i buy ether', 'unsupported'],
    ['i pay 9 a month for dropbox', 'addBill'],
    ['are my chats sent to some ai', 'aboutPrivacy'],
    ['undo my budget', 'removeRule'],
    ['weekly 400', 'setBudget'],
    ['pay my credit card', 'unsupported'],
    ['we took on a gardener, his name is Ivo', 'addContact'],
    ['earnings versus spending last month', 'summary'],
  ])('"%s" is %s', (text, intent) => {
    expect(hear(text).intents).toMatchObject([{ intent }])
  })

  it.each(['i lost my phone', 'the scraper is going nuts, halt it'])('"%s" offers a freeze', (text) => {
    expect(hear(text).intents).toMatchObject([{ certainty: 'guess', args: { changes: [{ kind: 'freeze' }] } }])
  })
})

it.each([
  ['how much did i make in january vs february', 'in'],
  ['how much have i paid in tips', 'out'],
  ['how many payments did i make', 'out'],
])('takes the direction of "%s" from its words', (text, direction) => {
  expect(last(text).args).toMatchObject({ direction })
})

it('keeps the direction of each of two questions', () => {
  const { intents } = hear('what did I spend today? what did I get today?')
  expect(intents.map(({ args }) => args.direction)).toEqual(['out', 'in'])
})

describe('a message that rests on the one before', () => {
  it('takes "she" for the last payee', () => {
    expect(last('pay Alice 5', 'is she blocked')).toMatchObject({
      intent: 'listRules',
      args: { payee: { name: 'Alice' } },
    })
    expect(last('pay Alice 5', 'has she received it')).toMatchObject({ intent: 'paymentStatus' })
  })

  it('repeats a payment on a schedule', () => {
    expect(last('pay Alice 5', 'repeat that every friday')).toMatchObject({
      intent: 'schedule',
      certainty: 'guess',
      args: { amount: '5' },
    })
  })

  it('keeps the time when the direction changes', () => {
    expect(last('what did I earn in February', 'and how much did i spend').args.span).toMatchObject({
      first: '2026-02-01',
    })
  })

  it('takes "it" for the agent or the goal that was last spoken of', () => {
    expect(last('list my agents', 'has it paid for anything lately')).toMatchObject({
      intent: 'history',
      args: { agent: 'Scout' },
    })
    expect(last('list my agents', 'go on, revoke it then')).toMatchObject({ intent: 'stopAgent', certainty: 'guess' })
    expect(last('list my agents', 'revoke zapbot, i will redo it later').args).not.toHaveProperty('ids')
    expect(last('set aside 5 for the MacBook', 'how much does that still need').args.subjects).toEqual(['macbook'])
  })

  it('takes "that address" for the last one, as a guess', () => {
    const changes = [{ kind: 'block', subject: ADDRESS }]
    expect(last(`who on earth owns ${ADDRESS}`, 'block that address')).toMatchObject({
      certainty: 'guess',
      args: { changes },
    })
    expect(last(`pay ${ADDRESS} 5`, 'pay that address 5')).toMatchObject({ intent: 'pay', certainty: 'guess' })
  })

  it('takes whole days in place of hours', () => {
    expect(last('what went out in the past 6 hours').args.span).toMatchObject({ first: '2026-03-11' })
  })

  it('drafts a limit that may be meant for the agent', async () => {
    const { owner } = await ownerWithContacts(server)
    await talk(owner, [['list my agents'], ['ask me first for anything above 10', 'Draft: Pay up to 10 USDC']])
  })

  it('stays on the subject', () => {
    expect(last('where could my money earn', 'is it risky at all').intent).toBe('aboutEarning')
  })

  it('corrects a draft in the words that would correct an entry, unless they name another', () => {
    const corrected = hear(['taxi 14', 'oops the taxi was 41 not 14'])
    expect(corrected).toMatchObject({
      replaces: {},
      intents: [{ certainty: 'guess', args: { amount: '41', note: 'taxi' } }],
    })
    expect(last('taxi 14', 'oops lunch was 41 not 12').intent).toBe('correctEntry')
  })

  it('says that a draft does not count yet', async () => {
    const { owner } = await ownerWithContacts(server)
    const waits = /still a draft.*Pay Alice 40 USDC/
    await talk(owner, [
      ['need to get 40 over to alice', 'Draft: Pay Alice 40'],
      ['how much have I paid her', 'nothing', waits],
      ['has she got it', waits],
      ['yes', waits],
    ])
    expect(await paymentsOf(owner)).toEqual([])
  })
})

it('works out an average, a first and a smallest, and never takes "that" for everything', async () => {
  const { owner } = await ownerWithContacts(server)
  for (const [amount, date] of [
    ['30', '2025-01-05'],
    ['10', '2025-02-05'],
    ['50', '2025-02-06'],
  ])
    await owner.post('/v1/ledger', { type: 'expense', amount, note: 'Alice: work', date })
  await talk(owner, [
    ['how much was that altogether', /^Which money do you mean/],
    ['average payment to alice?', '30 USDC each on average'],
    ['when did I first pay Alice', /The first:\n• 30 USDC/],
    ['what was my smallest expense', /The smallest:\n• 10 USDC/],
  ])
})

it('works out a plan for a goal', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['I’m saving 500 for a bike'],
    ['if I put away 60 a week when will I get there', 'the rest takes 9 weeks'],
  ])
})

it('shows a date, and no raw time, for the end of an agent’s rule', async () => {
  const { owner } = await ownerWithContacts(server)
  await connectAgent(server.url, owner, { name: 'Scout' })
  await talk(owner, [['what do you know about me', /"Scout".*until \w+ \d+, \d{4}(?:, \d\d:\d\d UTC)?$/m]])
})

it('spreads what is free over the time that it must last', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [['this money has to last me 8 weeks', /Over 56 days that is .* a day, or .* a week/]])
})

it('drafts a contact whose name may hold a description', () => {
  expect(last(`add my neighbour olu ${ADDRESS}`)).toMatchObject({ intent: 'addContact', certainty: 'guess' })
})

it('drafts a balance that may be only a part of the whole', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [['i have 300 in cash as well', 'Draft: Bring your ledger']])
})
