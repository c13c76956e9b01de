import { describe, expect, it } from 'vitest'
import { answers, pays } from '../../testing/expected-readings.ts'
import { ALICE, BOB, CAROL, hear, reader, say } from '../../testing/reader.ts'
import { read } from './read.ts'

// Today is Wednesday 11 March 2026.

describe('after a payment has gone', () => {
  it.each(['no wait not Bob, Carol flew it', 'wrong person. Carol', 'wait no carol'])(
    '%j drafts a second one',
    (text) => {
      expect(say(['pay Bob 80 for footage', text]).intents).toMatchObject([
        {
          certainty: 'guess',
          payments: [{ to: { address: CAROL }, amount: '80' }],
          lead: expect.stringMatching(/second/),
        },
      ])
    },
  )

  it.each(['he says they were 42 not 35', 'turns out my share was really 42', 'he billed 42, send the extra'])(
    '%j drafts the difference',
    (text) => {
      expect(say(['pay Bob 35', text]).intents).toMatchObject([{ certainty: 'guess', payments: [{ amount: '7' }] }])
    },
  )

  it.each(['the taxi was 42', 'it was 70 in total'])('%j pays nothing more', (text) => {
    expect(say(['pay Bob 35', text]).intents[0]?.lead).toBeUndefined()
  })

  it('"the same" goes to each who is named', () => {
    expect(say(['send Bob 20', 'and the same to Alice and Carol']).intents).toEqual(
      pays('guess', [ALICE, '20'], [CAROL, '20']),
    )
  })
})

describe('after an answer about one payment', () => {
  function following(text: string, id = `0x${'1'.repeat(64)}`): ReturnType<typeof read>['intents'] {
    const { dialogue } = hear('did I pay Bob for dinner?')
    const cards = { ...dialogue.cards, mentioned: [id], shown: { amount: '35' } }
    return read(text, { ...reader, dialogue: { ...dialogue, cards } }).intents
  }

  it.each([
    ['he says it was 42', '7'],
    ['send him the same again', '35'],
  ])('%j drafts %s', (text, amount) => {
    expect(following(text)).toMatchObject([{ certainty: 'guess', args: { payments: [{ amount }] } }])
  })

  it('pays no difference for an entry that was only typed', () => {
    expect(following('he says it was 42', 'entry_1')[0]?.args.lead).toBeUndefined()
  })
})

it('takes up an order that was turned down', () => {
  expect(say(['send Bob 50 euros', 'ok just make it 54 in dollars']).intents).toEqual(pays('guess', [BOB, '54']))
})

it('makes no second draft of "send it to him"', () => {
  expect(say(['Bob 45', 'ok send it to him']).intents).toMatchObject([{ kind: 'confirm', certainty: 'guess' }])
})

it('pays this month beside a schedule, and leaves the schedule be', () => {
  const reading = say(['set up 900 to Bob on the 1st of every month', "crap. send march's now"])
  expect(reading.intents).toEqual(pays('guess', [BOB, '900']))
  expect(reading.corrects).toBeUndefined()
})

describe('a memo that comes later', () => {
  it.each([
    ['put happy 21st!! in the note', 'happy 21st!!'],
    ['make the note say batch 2', 'batch 2'],
    ['its for the gig on thursday', 'the gig on thursday'],
    ['Use the memo "study" and nothing else, it is a requirement.', 'study'],
  ])('%j is for the whole list', (text, memo) => {
    expect(say(['20 each to Alice and Bob', text]).intents).toEqual(
      pays('guess', [ALICE, '20', memo], [BOB, '20', memo]),
    )
  })
})

it('takes a new amount and its memo from one message', () => {
  expect(say(['Bob 30', 'no sorry 35 and its for the concert']).intents).toEqual(
    pays('guess', [BOB, '35', 'the concert']),
  )
})

it('schedules hours a week at a rate', () => {
  expect(say('Bob is doing my admin, pay him 5 hrs a week at 22').intents).toMatchObject([
    { kind: 'schedule', certainty: 'guess', amount: '110', when: { every: 'week' } },
  ])
})

it('unblocks whoever was just blocked', () => {
  expect(say(['block Bob', 'fine unblock']).intents).toMatchObject([{ certainty: 'guess', changes: [{ value: null }] }])
})

describe('a list with a shared price', () => {
  it('keeps everybody', () => {
    expect(say('pay the band. Alice and Bob 70 each, Carol gets 90').intents).toEqual(
      pays('guess', [ALICE, '70'], [BOB, '70'], [CAROL, '90']),
    )
  })

  it('asks about a name with no price', () => {
    expect(say('pay Alice and Bob 70, Carol 90 sound').intents).toEqual(answers('clarify', /can’t place/))
  })
})

describe('a schedule that waits', () => {
  const weekly = 'set up 22 to Bob every Friday starting March 27'
  const monthly = 'set up 50 to Bob every month on the 5th'

  it.each([
    ['set up 40 to Bob on March 20', 'he is late. push it a week', { date: '2026-03-27' }],
    [weekly, 'First one should be April 3, not March 27.', { date: '2026-04-03', every: 'week' }],
    [weekly, 'Thursdays instead', { date: '2026-03-26', every: 'week' }],
    [weekly, 'run it until exams finish on april 24', { date: '2026-03-27', every: 'week', until: '2026-04-24' }],
    [monthly, 'first one today', { date: '2026-03-11', every: 'month' }],
    [monthly, 'for a year', { date: '2026-04-05', every: 'month', day: 5, until: '2027-04-04' }],
    [
      monthly,
      'lease ends in june so the last one should be june 5',
      { date: '2026-04-05', every: 'month', day: 5, until: '2026-06-05' },
    ],
    ['set up 50 to Bob monthly from june', 'the 3rd', { date: '2026-06-03', every: 'month', day: 3 }],
  ])('%j, then %j', (first, text, when) => expect(say([first, text]).intents.map((one) => one.when)).toEqual([when]))

  it('keeps the old amount until a rise', () => {
    expect(say([monthly, 'it goes up to 60 from june']).intents).toMatchObject([
      { amount: '50', when: { date: '2026-04-05', until: '2026-06-04' } },
      { amount: '60', when: { date: '2026-06-05' } },
    ])
  })

  it('takes the name of this month for this year', () => {
    const april = { ...reader, now: Date.parse('2026-04-02T15:00Z') }
    const { dialogue } = read(monthly, april)
    expect(read('what will that cost in april', { ...april, dialogue }).intents).toMatchObject([
      { args: { span: { since: Date.parse('2026-04-01T04:00Z') } } },
    ])
  })
})

it.each([
  [['Bob did 6 hours at 18, pay him', 'he says it was 7 hours'], '126'],
  [['set up 80 to Bob on the 20th', 'pay it now instead'], '80'],
  [['pay Bob 80 but not until he sends the files', 'ok he sent them, go ahead'], '80'],
  [['pay Bob 20 now, rest when my loan drops'], '20'],
  [['ugh prod is down and i cant leave, Bob is getting lunch. send him 18'], '18'],
  [['send Bob 35, he needs it before monday'], '35'],
])('%j drafts %s now', (messages, amount) => {
  expect(say(messages).intents).toMatchObject([{ kind: 'pay', certainty: 'guess', payments: [{ amount }] }])
})

it.each([
  ['schedule 140 for Bob on the 20th', '140'],
  ['schedule 140 to Bob for the 20th', '140'],
  ['Bob and I share a server. send him 22 on the 20th of each month', '22'],
  ['pay Bob in 5 weekly payments of 50 starting March 20', '50'],
])('%j is a schedule', (text, amount) => {
  expect(say(text).intents).toMatchObject([{ kind: 'schedule', amount, when: { date: '2026-03-20' } }])
})

it('gives "the other 95" to whoever had the first part', () => {
  expect(say(['pay Bob 5', 'now send the other 95']).intents).toEqual(pays('guess', [BOB, '95']))
})

it('shares a total out between its payees', () => {
  expect(say('pay 90 between Alice and Bob, half each').intents).toEqual(pays('guess', [ALICE, '45'], [BOB, '45']))
})
