import { afterAll, describe, expect, it } from 'vitest'
import { inDays } from '../../../testing/calendar.ts'
import { ownerWithContacts } from '../../../testing/chat.ts'
import { hear, say } from '../../../testing/reader.ts'
import { startServer } from '../../../testing/server.ts'
import { talk } from '../../../testing/talk.ts'

const CLAUDE = [{ kind: 'agent', subject: 'agent_1', value: { name: 'Claude' } }]
const changed = (messages) => say(messages).intents[0].changes[0].value

describe('bills', () => {
  const ZUMBA = 'i pay 30 every month on the 1st for zumba'

  it.each([
    ['parking permit is 90/yr, next one June 2', { name: 'parking permit', amount: '90', when: { every: 'year' } }],
    ['pilates costs 12 a week, renews on friday', { name: 'pilates', amount: '12' }],
  ])('"%s" leaves the draft of another', (text, bill) => {
    expect(changed([ZUMBA, text])).toMatchObject(bill)
    expect(say([ZUMBA, text]).corrects).toBeUndefined()
  })

  it.each(['zumba has gone up to 35', 'no, 35'])('"%s" replaces the draft', (text) => {
    expect(changed([ZUMBA, text])).toMatchObject({ name: 'zumba', amount: '35', when: { day: 1 } })
    expect(say([ZUMBA, text])).toMatchObject({ corrects: true, intents: [{ certainty: 'guess' }] })
  })

  it.each([
    ['within the next 3 weeks', 22],
    ['over the coming fortnight', 15],
  ])('what is due %s', (words, days) => {
    const { since, until } = say(`what is due ${words}`).intents[0].span
    expect((until - since) / 86_400_000).toBe(days)
  })
})

describe('goals and leads', () => {
  const BIKE = 'i need 900 for a bike by june'

  it.each([[['kick it off with 40']], [['set aside 40 for the bike']], [['put 15 in', 'add another 25']]])(
    '%j keeps the draft’s target and date',
    (more) => {
      expect(changed([BIKE, ...more])).toEqual({ name: 'bike', target: '900', date: '2026-06-30', setAside: '40' })
      expect(say([BIKE, ...more])).toMatchObject({ corrects: true, intents: [{ certainty: 'guess' }] })
    },
  )

  it('leaves the draft alone when another goal is named', () => {
    expect(changed([BIKE, 'set aside 40 for the macbook'])).toMatchObject({ name: 'MacBook', setAside: '140' })
  })

  it('asks what "it" is where nothing was spoken of', () => {
    const START = 'i want to save up 300 for it'
    expect(say(START).intents).toMatchObject([{ message: 'What are you saving for?' }])
    expect(changed([START, 'a kayak'])).toMatchObject({ name: 'kayak', target: '300' })
  })

  it('names a lead’s client, and takes no deadline from the day of the news', () => {
    expect(changed('met with Fabrikam today, they might want a brochure, around 700')).toEqual({
      name: 'brochure for Fabrikam',
      amount: '700',
    })
    expect(changed('there is a 500 grant due today').deadline).toBe('2026-03-11')
  })

  it('takes a rate of pay for income, and for no rule', () => {
    const { intents } = say('i work at a bakery, 16 an hour')
    expect(intents.map(({ intent }) => intent)).toEqual(['aboutMe', 'aboutMe'])
  })
})

describe('agents', () => {
  it('gathers a new agent’s name and limits from follow-ups', () => {
    const talk = ['connect an agent', 'name it Scout, 8 a day', 'max 2 per payment']
    expect(say(talk).intents).toMatchObject([{ certainty: 'guess', name: 'Scout', perDay: '8', perPayment: '2' }])
    expect(say([...talk, 'cap it at 90 a month']).intents).toMatchObject([
      { certainty: 'guess', name: 'Scout', perDay: '8', perPayment: '2', perMonth: '90' },
    ])
  })

  it('takes a longer name for a new agent', () => {
    expect(say(['list my agents', 'cap Claude Desktop at 4 a day'], CLAUDE).intents).toMatchObject([
      { certainty: 'guess', name: 'Claude Desktop', perDay: '4' },
    ])
  })

  it.each(['pause it for a while', 'put that on hold'])('"%s" after a schedule is about no agent', (text) => {
    expect(hear(['pay bob 9 every monday', text], CLAUDE).intents).toMatchObject([
      { intent: 'skipSchedule', args: { pausing: true } },
    ])
  })
})

it('redrafts an unsigned schedule at its new price', () => {
  expect(
    say(['i need to pay alice 700 on the 5th of every month', 'what is coming up', 'the rent has gone up to 740']),
  ).toMatchObject({
    corrects: true,
    intents: [{ kind: 'schedule', certainty: 'guess', amount: '740', when: { day: 5 } }],
  })
})

it.each(['block spending after 10pm', 'no payments overnight'])('"%s" is something that Bursar cannot do', (text) => {
  expect(hear(text).intents).toMatchObject([{ intent: 'unsupported', args: { about: 'hours' } }])
})

const server = await startServer()
afterAll(() => server.stop())

it('adds to a goal once, whether it was a draft or not', async () => {
  const { owner } = await ownerWithContacts(server)
  const [first] = (await owner.say('i need 900 for a bike')).drafts
  await talk(owner, [['if i save 50 a week how long will it take', '18 weeks']])
  const [second] = (await owner.say('set aside 40 for the bike')).drafts
  await expect(owner.post(`/v1/drafts/${first.id}/confirm`)).rejects.toThrow('DRAFT_CLOSED')
  await owner.post(`/v1/drafts/${second.id}/confirm`)
  await talk(owner, [['put 10 in', 'Draft: Save 900 USDC for "bike", with 50 USDC set aside?']])
})

it('says what bills come to, and what it reminds of', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['what is due in the next 2 weeks', 'Nothing is due in the next 2 weeks.'],
    ['spotify 6 every month on the 3rd'],
    ['my dropbox subscription is 120 a year'],
    ['remind me a week beforehand', '3 days before a bill'],
    ['what do my bills add up to', 'about 16 USDC a month, or 192 USDC a year'],
  ])
})

it('advises on a cushion and a tax pot from the owner’s figures', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.post('/v1/ledger', { type: 'expense', amount: '400', note: 'rent', date: inDays(server, -40) })
  await owner.post('/v1/ledger', { type: 'income', amount: '950', note: 'gig', date: inDays(server, -3) })
  await talk(owner, [
    ['any advice on how big a buffer i should keep?', 'about 200 USDC a month, which makes 600 to 1,200 USDC'],
    ['how much should i set aside for taxes?', 'no tax advice', 'each 10% is 95 USDC'],
  ])
})

it('says what a correction leaves waiting', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['coffee 4.50 and i want to save up 900 for a bike'],
    ['no, 800', /^I dropped only part.*still a draft.*Record 4\.50 USDC/, 'Draft: Save 800 USDC for "bike"'],
    ['no, 700', /^I dropped what was waiting\./, 'Draft: Save 700 USDC for "bike"'],
  ])
})
