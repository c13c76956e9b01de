import { describe, expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

function changed(value: object): object {
  return { changes: expect.arrayContaining([expect.objectContaining({ value: expect.objectContaining(value) })]) }
}

describe('free text', () => {
  it.each([
    'save 900 for a bike if I get the job',
    'save 900 for a bike later',
    'set aside 50 for the MacBook next month',
    'release 20 from the MacBook when I get paid',
    'I got a job at the campus cafe!!',
    'I got a 300 bonus',
    'I work for nothing these days',
    'call me later',
    'I would rather not',
    'I spend too much on food, so cap it at 100',
    'take 50 out of savings',
  ])('changes nothing without a tap for “%s”', (text) => {
    expect(say(text).intents.filter(({ certainty, code }) => certainty === 'exact' && !code)).toEqual([])
  })

  it.each(['save 900 for a trip to Japan', 'save 500 for a rainy day', 'set aside 50 for the MacBook', 'call me Jo'])(
    'takes “%s” as it stands',
    (text) => {
      expect(say(text).intents).toMatchObject([{ certainty: 'exact' }])
    },
  )
})

describe('which goal', () => {
  it.each<[string[], object]>([
    [['can I afford a 1600 camera', 'ok lets save for it instead, 1600 by end of april'], { name: 'camera' }],
    [['resolution time. I want a 3000 emergency fund by december'], { name: 'emergency fund' }],
    [['put 15% of everything I earn into savings'], { name: 'Savings', percent: 15 }],
    [['Call the goal "house", target 20k.'], { name: 'house' }],
  ])('%j', (messages, value) => {
    expect(say(messages).intents[0]).toMatchObject(changed(value))
  })

  it('saves towards the price that was just weighed', () => {
    expect(say(['can I afford a 1100 bike', 'ok what if I save 200 a month']).intents).toMatchObject([{ sum: '1100' }])
  })
})

describe('notes and leads', () => {
  it.each<[string, object]>([
    ['remember that estimated tax is due april 15, about 700', { amount: '700', when: { date: '2026-04-15' } }],
    ['note that my student loan comes on april 11, 3200', { amount: '3200', deadline: '2026-04-11' }],
    ['might get my 900 deposit back from Bob in june', { amount: '900' }],
  ])('keeps the sum of “%s” where a forecast finds it', (text, value) => {
    expect(say(text).intents[0]).toMatchObject({ certainty: 'guess', changes: [{ value }] })
  })

  it('takes a job that is won for no lead, and an hourly rate for no lead’s worth', () => {
    expect(say('I got a job at the campus cafe!!').intents).toMatchObject([{ changes: [{ kind: 'note' }] }])
    expect(say('I might get a tutoring gig at 25 an hour').intents[0]?.message).toMatch(/^That is a rate/)
  })

  it('takes a question for no note', () => {
    const { intents } = say(['Remember a note', 'After the rent 900, how much is remaining for me?'])
    expect(intents.map(({ intent }) => intent)).toEqual(['safeToSpend'])
  })
})

describe('a goal that has a target', () => {
  it.each<[string, object]>([
    ['I’m saving 50 for the MacBook', { target: '2000', setAside: '150' }],
    ['I’m saving 900 more for the MacBook', { target: '2000', setAside: '1000' }],
    ['I’m saving 2500 for the MacBook', { target: '2500' }],
    ['raise my MacBook goal by 100', { target: '2100' }],
    ['I have saved 100 for the MacBook', { target: '2000' }],
  ])('takes a tap for “%s”', (text, value) => {
    expect(say(text).intents).toMatchObject([{ certainty: 'guess', ...changed(value) }])
  })

  it('takes a year for a deadline, and never for a sum', () => {
    expect(say('move the MacBook deadline to 2028').intents).toMatchObject([
      changed({ target: '2000', date: '2028-12-31' }),
    ])
  })

  it.each(['change the MacBook deadline to 15', 'raise my MacBook goal 100'])('asks about “%s”', (text) => {
    expect(say(text).intents).toMatchObject([{ kind: 'clarify' }])
  })

  it('releases what was just set aside, to undo it', () => {
    expect(say(['set aside 40 for the MacBook', 'oops undo that']).intents).toMatchObject([{ intent: 'releaseGoal' }])
  })
})

describe('what a lead is worth and called', () => {
  it('makes a lead of each item of a list', () => {
    expect(say('three possible gigs: a plugin 1500, jingle for Bob 400 and a workshop 250').intents).toMatchObject([
      changed({ name: 'plugin', amount: '1500' }),
      changed({ name: 'jingle for Bob', amount: '400' }),
      changed({ name: 'workshop', amount: '250' }),
    ])
  })

  it.each([
    ['a school wants 6 workshops at 120 each, not confirmed', '720'],
    ['possible gig, 5 days at 300 a day for Northwind', '1500'],
    ['I quoted Bob 1200 for the redesign', '1200'],
  ])('values “%s”', (text, amount) => {
    expect(say(text).intents).toMatchObject([changed({ amount })])
  })

  it.each([
    ['save it as a lead', 'logo for Oakline'],
    ['Her name’s Alba and I said I’d send a proposal by Friday', 'logo for Oakline'],
    ['they are called Northbeam, maybe 40% likely', 'logo for Northbeam'],
  ])('keeps the drafted lead after “%s”', (text, name) => {
    const { intents } = say(['Oakline might want a logo, around 300', text])
    expect(intents[0]).toMatchObject(changed({ name, amount: '300' }))
  })
})

it('renames a goal whose plan has changed, and does not drop it', () => {
  const { intents } = say('macbook is off, we’re doing porto instead. rename it')
  expect(intents).toMatchObject([changed({ name: 'porto' })])
})

it('drafts a note on a contact while a payment lacks its amount', () => {
  const { intents } = say(['send that to bob as a referral fee', 'add a note on bob that he likes tea'])
  expect(intents).toMatchObject([{ certainty: 'guess', ...changed({ text: 'bob: he likes tea' }) }])
})

it('does not take a count of things for their price', () => {
  expect(say('spent 36 on domains for three of them').intents).toMatchObject([{ amount: '36' }])
})
