import { describe, expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

// Today is Wednesday 11 March 2026.
const entry = (messages) => say(messages).intents[0]

it.each(['only 2026', 'ballpark 5k', 'probably 300', 'total 240'])('"%s" names no purchase', (text) => {
  expect(say(text).intents).toMatchObject([{ kind: 'clarify' }])
})

it('gives an estimate to the draft that waits', () => {
  expect(say(['add the Acme dashboard as a lead', 'ballpark 5k'])).toMatchObject({
    corrects: true,
    intents: [{ changes: [{ kind: 'lead', value: { amount: '5000' } }] }],
  })
})

it.each(['I didnt spend 40 on lunch', 'I almost bought a jacket for 90'])('"%s" records nothing', (text) => {
  expect(say(text).intents).toMatchObject([{ message: expect.stringContaining('was not paid') }])
})

it.each([
  'i paid 20 too much',
  'i made 40k in 2025',
  'i had lunch for 2',
  'i got 85 on my exam',
  'spent 30 on gas twice',
])('"%s" takes a tap', (text) => {
  expect(entry(text).certainty).toBe('guess')
})

it.each([
  ['wifi is 60 a month, im the one who pays, shared with alice and bob', 'all 60 as yours'],
  ['my phone bill is 40 due on the 5th, alice pays half', 'all 40 as yours'],
  ['spent 60 on groceries, half is bobs', 'all 60 as yours'],
  ['spent 20 on lunch every day', '20 once'],
])('"%s" says what is left out', (text, remark) => {
  expect(say(text).intents).toMatchObject([{ certainty: 'guess' }, { message: expect.stringContaining(remark) }])
})

describe('an entry that is told again', () => {
  it.each([
    ['spent 12 on lunch', 'sorry, spent 15 on lunch'],
    ['spent 12 on lunch', 'i spent 15 actually'],
    ['got paid 12', 'sorry i got paid 15'],
  ])('corrects "%s" by "%s"', (...messages) => {
    expect(say(messages).intents).toMatchObject([{ kind: 'correct', certainty: 'guess', was: '12', amount: '15' }])
  })

  it('replaces its draft', () => {
    expect(say(['lunch 12', 'actually i spent 15 on lunch'])).toMatchObject({
      corrects: true,
      intents: [{ amount: '15' }],
    })
  })

  it('is a new one if it names something else', () => {
    expect(entry(['spent 12 on lunch', 'oh wait i spent 15 on gas'])).toMatchObject({ kind: 'record', note: 'gas' })
  })
})

it.each([
  ['steam paid out 1,140 for december, log it pls', { type: 'income', note: 'steam' }],
  ['Alice and I did a mural and the cafe paid me 1,000 today. record that', { note: expect.stringMatching(/^cafe/) }],
  [['200 a month for takeout', 'last night was 31'], { amount: '31', category: 'takeout' }],
  [['200 a month for takeout', 'last night was 31', 'and 27 on monday'], { amount: '27', category: 'takeout' }],
  ['I renewed JetBrains for 89, on my credit card. Put it under software.', { kind: 'record', category: 'software' }],
])('reads %j', (messages, expected) => {
  expect(entry(messages)).toMatchObject(expected)
})

it('takes no day to come for a day of last month', () => {
  expect(entry(['dinner 40', 'call is on the 16th']).date).not.toBe('2026-02-16')
})

it.each([
  ['add parking permit 140 due sat', ['2026-03-14']],
  ['The gown is 68, due 1 April, and the fee is 95, due 15 April. Add both as bills.', ['2026-04-01', '2026-04-15']],
])('dates the bills of "%s"', (text, dates) => {
  expect(say(text).intents.map(({ changes }) => changes[0].value.when.date)).toEqual(dates)
})

it.each([
  'I have 40 in cash',
  'I spent 40 on coffee on average',
  'Hopefully Alice paid me 40',
  'i paid the first 50 today',
  'spent 8 on snacks and 5 drinks',
])('"%s" is not plain enough to record without a tap', (text) => {
  expect(entry(text).certainty).toBe('guess')
})

it.each([
  ['I transferred 500 to savings', 'neither spending nor income'],
  ['I got 500 from savings', 'neither spending nor income'],
  ['took out 60 cash from the atm', 'neither spending nor income'],
  ['moved 200 from checking to savings', 'neither spending nor income'],
  ['I got a bill for 60', 'still to be paid'],
  ['I paid 2 invoices', 'How much'],
  ['spent 48 euros on a book', 'what it came to in dollars'],
  [['spent 40 at target', 'half of that was groceries'], 'one category'],
])('%j records nothing, and says why', (messages, reason) => {
  expect(say(messages).intents).toMatchObject([{ message: expect.stringContaining(reason) }])
})
