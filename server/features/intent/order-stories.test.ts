import { describe, expect, it } from 'vitest'
import { ALICE, BOB, hear, reader, STRANGER, say } from '../../testing/reader.ts'
import { read } from './read.ts'

// Today is Wednesday 11 March 2026.

describe('the amount of an order amid a story', () => {
  it.each([
    ['Bob edits my podcast, 60 an episode, and he did two this week. pay him pls', '120'],
    ['bob made 4 illustrations, 25 each, please pay him', '100'],
    ['bob walked the dog 5 times this week, 12 a walk. send him the money', '60'],
    ["bob did 3 hours for me, his rate's 30. pay him", '90'],
    ["send bob 40, it's 20 each for the two tickets", '40'],
    ['bob did the logo for 150, i already sent 120. pay him the rest', '30'],
    ['I need to pay Bob back for the concert tickets, it was 48', '48'],
  ])('%j drafts %s', (text, amount) => {
    expect(say(text).intents).toMatchObject([{ certainty: 'guess', payments: [{ to: { address: BOB }, amount }] }])
  })

  it.each(['bob charges 40 an hour, pay him for 90 minutes', 'send bob 27, my half'])(
    '%j works nothing out',
    (text) => {
      expect(JSON.stringify(say(text).intents)).not.toMatch(/"sum"/)
    },
  )

  it('goes by what somebody else was paid', () => {
    const paid = [{ amount: '35', note: 'tickets', date: '2026-03-10', party: ALICE }]
    expect(read('send Bob the same as I sent Alice', { ...reader, figures: { paid } }).intents).toMatchObject([
      { certainty: 'guess', args: { payments: [{ to: { address: BOB }, amount: '35' }] } },
    ])
  })

  it.each([
    ['send bob 15 for lunch and 8 for coffee', BOB, '8'],
    ['send bob 15 for lunch and alice the same', ALICE, '15'],
  ])('%j fills in its second part', (text, address, amount) => {
    expect(say(text).intents).toMatchObject([{ certainty: 'guess', payments: [{}, { to: { address }, amount }] }])
  })
})

describe('a rhythm', () => {
  it.each([
    [['pay bob 25/week for parking starting monday'], '25', { every: 'week', date: '2026-03-16' }],
    [['my share of the internet is 17 a month to bob on the 3rd, set it up'], '17', { every: 'month', day: 3 }],
    [['the server is 54 a month. send bob my half on the 3rd of each month'], '27', { every: 'month', day: 3 }],
    [['booth rent is 125 a week, goes to Bob'], '125', { every: 'week' }],
    [['pay Bob 4 sessions at 35 each, weekly on Thursdays'], '35', { every: 'week', times: 4 }],
    [['pay bob 50 twice a month', 'on the 15th'], '50', { every: 'month', day: 15 }],
    [['pay bob 30 every week', 'until end of jun'], '30', { every: 'week', until: '2026-06-30' }],
    [['the rent is 640 a month, due on the 5th', 'can you pay it to Bob automatically?'], '640', { day: 5 }],
  ])('of %j is kept', (messages, amount, when) => {
    expect(say(messages).intents).toMatchObject([{ amount, when }])
  })
})

describe('a payment that waits', () => {
  it.each([
    ['ok 15 then', '15'],
    ["he'll take 145", '145'],
    ['plus a 10 tip, he did it overnight', '170'],
    ['he says 100 now is fine and the rest on Friday', '100'],
  ])('is replaced after %j', (text, amount) => {
    expect(say(['160 to Bob for the bike', text])).toMatchObject({
      corrects: true,
      intents: [{ certainty: 'guess', payments: [{ amount }] }],
    })
  })
})

it.each([
  ['yes bob sorry', BOB],
  [`she just sent it: ${STRANGER}`, STRANGER],
])('takes %j for the payee that it did not know', (text, address) => {
  expect(say(['pay Zed 22', text]).intents).toMatchObject([{ certainty: 'guess', payments: [{ to: { address } }] }])
})

it('drafts what an unread message told of, on "pay it"', () => {
  const offer = { text: 'from Bob: "all done, 3.5h at 40/h, whenever you get a sec"', intents: ['iOwe'] }
  const dialogue = { ...hear('hello').dialogue, offer }
  expect(read('yeah pay it', { ...reader, dialogue }).intents).toMatchObject([
    { certainty: 'guess', args: { payments: [{ to: { address: BOB }, amount: '140' }] } },
  ])
})

it.each(['Recipient:', 'Beneficiary:', 'Deposit address:', 'the recipient is', 'Send:'])(
  'saves no contact from the label %j',
  (label) => {
    expect(say(`${label} ${STRANGER}`).intents).not.toMatchObject([{ kind: 'change', certainty: 'exact' }])
  },
)
