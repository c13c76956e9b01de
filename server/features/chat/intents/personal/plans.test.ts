import { describe, expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'
import type { Remembered } from '../../../intent/context.ts'

const ROME: Remembered = {
  kind: 'goal',
  subject: 'rome',
  value: { name: 'Rome', target: '600', setAside: '50', date: '2026-05-20' },
}
const LOGO: Remembered = { kind: 'lead', subject: 'logo', value: { name: 'logo for Fable', amount: '900' } }

function valuesOf(messages: string | string[]): unknown[] {
  const { intents } = say(messages, [ROME, LOGO])
  return intents.flatMap(({ changes = [] }) => (changes as Remembered[]).map(({ value }) => value))
}

function messageOf(messages: string | string[]): unknown {
  return say(messages, [ROME, LOGO]).intents[0]?.message
}

describe('goals', () => {
  it.each([
    ['put 200 in to start', { setAside: '250' }],
    ['hotels went up so make the goal 750', { target: '750' }],
    ['600 will not cut it, make it 900', { target: '900' }],
  ])('“%s” is about the goal under discussion', (text, value) => {
    expect(valuesOf(['how is my Rome fund going', text])).toMatchObject([{ name: 'Rome', ...value }])
  })

  it('names "a new one" after the thing that it replaces', () => {
    expect(valuesOf('my bike is dying, i want to save 900 for a new one')).toMatchObject([{ name: 'bike' }])
  })

  it('takes a date for the goal that is a draft', () => {
    expect(valuesOf(['set aside 5 for Rome', 'change my Rome goal to 380', 'by end of june'])).toMatchObject([
      { date: '2026-06-30' },
    ])
  })

  it('makes a new goal where one is named as such, whatever else is changed', () => {
    const messages = ['how is my Rome fund going', 'change of plan, also saving for a sofa, 800 by june']
    expect(valuesOf(messages)).toMatchObject([{ name: 'sofa', target: '800' }])
  })

  it('moves money from one to another', () => {
    expect(valuesOf('move the Rome money over to the MacBook')).toMatchObject([
      { name: 'Rome', setAside: '0' },
      { name: 'MacBook', setAside: '150' },
    ])
  })

  it('saves each week what the date needs', () => {
    expect(valuesOf(['how is my Rome fund going', 'ok do that every monday'])).toMatchObject([{ weekly: '55' }])
  })

  it('asks what a share of income is for', () => {
    const SHARE = 'set aside 15% of everything I earn'
    expect(messageOf(SHARE)).toMatch(/^What is that share for/)
    expect(valuesOf([SHARE, 'tax'])).toMatchObject([{ name: 'tax' }, { name: 'tax', percent: 15 }])
  })
})

describe('leads', () => {
  it('closes no lead in place of one that it does not know', () => {
    expect(messageOf('Juno went with someone else')).toMatch(/^I remember no such lead/)
  })

  it('takes no count for an amount, and says that a second lead was left out', () => {
    const TWO = 'two in the pipeline: Kite Labs 2000 for an audit, and Moss 750 for a workshop'
    expect(say(TWO).intents).toMatchObject([
      { changes: [{ value: { amount: '2000' } }] },
      { message: expect.stringContaining('750') },
    ])
  })

  it('takes a bill that is coming for no lead', () => {
    expect(say('I have a 200 electricity bill coming next week').intents.map(({ intent }) => intent)).toEqual([
      'addBill',
    ])
  })

  it('takes no odds for an amount', () => {
    expect(valuesOf(['might get a 300 gig', 'id say 50/50'])).toMatchObject([{ amount: '300' }])
  })
})

describe('bills and notes', () => {
  it('gives a day that is said once to each bill', () => {
    const due = { when: { date: '2026-03-20', every: 'month' } }
    expect(valuesOf('netflix 15 a month and spotify 10 a month, both on the 20th')).toMatchObject([due, due])
  })

  it('records a debt that is put as a note', () => {
    const { intents } = say(['pay Bob 20', 'Please note that I still owe him the other 380, due on the 15th.'])
    expect(intents.map(({ intent }) => intent)).toEqual(['iOwe'])
  })
})

describe('a goal that was just spoken of', () => {
  it('takes a small figure for its weekly saving, and a large one for its target', () => {
    const standing: Remembered = { kind: 'standing', subject: 'rome', value: { name: 'Rome', weekly: '25' } }
    const reading = (text: string): unknown => say(['how is my Rome fund going', text], [ROME, standing]).intents[0]
    expect(reading('make it 40')).toMatchObject({ certainty: 'guess', changes: [{ value: { weekly: '40' } }] })
    expect(reading('make it 900')).toMatchObject({ changes: [{ value: { target: '900' } }] })
  })

  it('gives up money that was meant for another', () => {
    expect(valuesOf(['add 20 to Rome', 'no, the MacBook'])).toMatchObject([{ setAside: '30' }, { setAside: '120' }])
  })

  it('gives some back', () => {
    expect(valuesOf(['add 20 to Rome', 'i need 10 of that back for a taxi'])).toMatchObject([{ setAside: '40' }])
  })

  it('is dropped, as a draft, once it is called off', () => {
    expect(say('the Rome trip is off', [ROME]).intents).toMatchObject([
      { certainty: 'guess', changes: [{ value: null }] },
    ])
  })

  it('may have a figure in its name', () => {
    const asked = ['can I afford 650', 'make it a savings goal, call it 85mm']
    expect(valuesOf(asked)).toMatchObject([{ name: '85mm', target: '650' }])
  })
})

it('closes the lead that a message drops', () => {
  expect(say('Fable ghosted, drop it', [LOGO]).intents).toMatchObject([{ intent: 'closeLead', certainty: 'guess' }])
})

describe('a note with nothing to keep', () => {
  it('is asked for, and an order that follows is a draft', () => {
    expect(messageOf('add a note')).toMatch(/^What should I remember/)
    expect(say(['add a note', 'pay Alice 43']).intents).toMatchObject([{ certainty: 'guess' }])
  })

  it('is not made of the words that put off a payment', () => {
    expect(messageOf('just note it, dont pay yet')).toMatch(/^I paid nothing/)
    expect(messageOf(['I owe Bob 60', 'just note it, dont pay yet'])).toBe('It is noted already.')
    expect(say('I owe Bob 60, just note it but dont pay yet').intents).toMatchObject([{ intent: 'iOwe' }])
  })
})
