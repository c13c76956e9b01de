import { describe, expect, it } from 'vitest'
import { flat, hear, reader, say } from '../../testing/reader.ts'
import { reduce } from './dialogue.ts'
import { read } from './read.ts'

// Today is Wednesday 11 March 2026.

const DRAFT = '28 to Bob for the book'

describe('a new price for a payment that waits', () => {
  it.each([
    ['make it 5 more', '33'],
    ['postage was 4 on top', '32'],
    ['he spent 9 on a cable, add that on', '37'],
    ['take off the 5 he owes me', '23'],
    ['knock 3 off', '25'],
    ['Hold on, he said 24 because the cover is torn.', '24'],
  ])('%j drafts %s in its place', (text, amount) => {
    expect(say([DRAFT, text])).toMatchObject({
      corrects: true,
      intents: [{ certainty: 'guess', payments: [{ amount, memo: 'the book' }] }],
    })
  })

  it.each(['postage was 4, do not add that on', 'postage is not 4 on top'])('%j does not raise it', (text) => {
    expect(JSON.stringify(say([DRAFT, text]).intents)).not.toContain('"32"')
  })
})

describe('work at a rate', () => {
  const WORK = 'pay Bob 6 hours at 22'

  it.each([
    [['pay Bob 25/h for 5.5 hours regression testing'], '137.5'],
    [['bob did 4 hours, pay him 25 per hour'], '100'],
    [['pay bob for 3 lessons, 30 a lesson'], '90'],
    [['send bob 12 per ticket, i took 3'], '36'],
    [[WORK, 'no, 6.5'], '143'],
    [[WORK, 'actually his rate is 25'], '150'],
    [[WORK, 'make it 25 an hour'], '150'],
    [[WORK, 'make it 140'], '140'],
    [[WORK, 'no, 25', '150'], '150'],
  ])('%j drafts %s', (messages, amount) => {
    expect(say(messages).intents).toMatchObject([{ certainty: 'guess', payments: [{ amount }] }])
  })

  it.each([[['pay bob 25 an hour']], [[WORK, 'no, 25']], [['Six monthly payments, starting on the 15th.']]])(
    '%j asks how much',
    (messages) => {
      expect(say(messages).intents).toMatchObject([{ kind: 'clarify', message: expect.stringContaining('How much') }])
    },
  )

  it('pays one session at a time on a schedule', () => {
    expect(say('bob gets 35 a session every wednesday for 6 sessions').intents).toMatchObject([{ amount: '35' }])
  })
})

describe('when a schedule starts', () => {
  it.each([
    [['set up a payment of 60 to Bob every two weeks for editing, beginning 8 April'], '2026-04-08'],
    [['6 to bob on the 2nd every month from jun'], '2026-06-02'],
    [['6 to bob on the 2nd every month from may'], '2026-05-02'],
    [['pay bob 70 every two weeks', 'actually the class is on a break until June'], '2026-06-03'],
  ])('%j starts on %s', (messages, date) => {
    const [{ when }] = say(messages).intents
    expect(when.date).toBe(date)
    expect(when.until).toBeUndefined()
  })

  it('asks where a month was left unread', () => {
    expect(say('set up 40 a week to bob for tutoring thru june').intents).toMatchObject([{ kind: 'clarify' }])
  })

  it.each(['pay bob 40 for the tickets from feb', 'i have an exam in 20 min and i need to send bob 40 for the book'])(
    '%j is for now',
    (text) => {
      expect(say(text).intents).toMatchObject([{ certainty: 'guess', payments: [{ amount: '40' }] }])
    },
  )
})

it('drafts the first part where the rest has no date, and then takes one', () => {
  const halves = ['320 to Bob for mockups', 'Actually, we agreed half now and half on delivery.']
  expect(say(halves).intents).toMatchObject([
    { certainty: 'guess', payments: [{ amount: '160' }], lead: expect.stringContaining('160 USDC has no date') },
  ])
  const { dialogue } = hear(halves)
  const shown = reduce(dialogue, { type: 'replied', cards: { drafts: ['one'] }, waiting: { drafts: ['one'] } })
  expect(flat(read('the rest on friday', { ...reader, dialogue: shown }))).toMatchObject({
    corrects: true,
    intents: [{ payments: [{ amount: '160' }], later: { amount: '160', when: { date: '2026-03-13' } } }],
  })
})

it('takes "note should say" for the memo of the draft', () => {
  expect(say([DRAFT, 'note should say chess club']).intents).toMatchObject([{ payments: [{ memo: 'chess club' }] }])
})

it('schedules nothing for somebody who is to pay the owner', () => {
  expect(say('i rent my garage to bob for 100 a month').intents.map(({ kind }) => kind)).not.toContain('schedule')
})

describe('whose limit', () => {
  it('is the agent’s after a question about its spending', () => {
    const claude = [{ kind: 'agent', subject: 'agent_1', value: { name: 'Claude' } }]
    expect(hear(['whats claude been buying', 'max 15 at a time'], claude).intents).toMatchObject([
      { intent: 'limitAgent', certainty: 'guess' },
    ])
  })

  it('is not that of a payee who is the exception', () => {
    const { intents } = say("I'd like the limit lowered to 75, but with rent to Bob always allowed.")
    expect(intents).toMatchObject([{ kind: 'refuse' }])
  })
})

it('pays once, and not every Friday, after "just send 30 now"', () => {
  expect(say(['pya Alice 40 every Friday', 'just send 30 now']).intents).toMatchObject([
    { kind: 'pay', certainty: 'guess', payments: [{ amount: '30' }] },
  ])
})

it('drafts no difference for somebody who was sent too much', () => {
  const { intents } = say('we agreed 120 and I sent Alice 150, send her the difference')
  expect(intents.flatMap(({ payments = [] }) => payments)).toEqual([])
})
