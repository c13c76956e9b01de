import { describe, expect, it } from 'vitest'
import { hear, say } from '../../../../testing/reader.ts'

// Today is Wednesday 11 March 2026.
const entry = (messages) => say(messages).intents[0]

describe('a note', () => {
  it.each([
    ['spent 30 on lens caps could you jot that down', 'lens caps'],
    ['spent 20 on petrol because the shoot was miles away', 'petrol'],
    ['i spent 49 on a plugin for it', 'plugin'],
    ['the ticket was 180, i put it on my card this morning', 'ticket'],
    ['grabbed dinner on campus 9.20', 'dinner'],
  ])('of "%s" is %s, on a draft', (text, note) => {
    expect(entry(text)).toMatchObject({ kind: 'record', certainty: 'guess', note })
  })

  it('leaves out how it was paid, with no doubt', () => {
    expect(entry('spent 14 on stamps with my debit card')).toMatchObject({ certainty: 'exact', note: 'stamps' })
  })
})

it('multiplies a price for each', () => {
  expect(entry('bought 3 pens at 4 each')).toMatchObject({ certainty: 'guess', amount: '12' })
})

describe('a date', () => {
  it.each(['spent 49 on a font back in january', 'spent 49 on a font last month'])('of "%s" is owned up to', (text) => {
    expect(say(text).intents).toMatchObject([
      { certainty: 'guess', note: 'font' },
      { message: expect.stringContaining('You named no day') },
    ])
  })

  it('is each item’s own', () => {
    expect(entry('spent 9 on lunch monday, 11 tuesday')).toMatchObject({
      note: 'lunch',
      date: '2026-03-09',
      others: [{ note: 'lunch', date: '2026-03-10' }],
    })
  })

  it('holds for a whole list', () => {
    const date = '2026-03-10'
    expect(entry('taxi 16 and coffee 3, both yesterday')).toMatchObject({ date, others: [{ date }] })
  })

  it('that one item is given later leaves the others alone', () => {
    const { date, others } = entry(['coffee 4, sandwich 9', 'the coffee was on monday'])
    expect([date, others[0].date]).toEqual(['2026-03-09', undefined])
  })
})

describe('after a draft', () => {
  it('another thing with a price is another entry', () => {
    const reading = say(['taxi 14', 'snacks 6'])
    expect(reading.intents).toMatchObject([{ amount: '6', note: 'snacks' }])
    expect(reading.corrects).toBeUndefined()
  })

  it.each(['hmm parking was 9', 'no sorry it was 9', 'make the parking 9'])('"%s" replaces it', (text) => {
    expect(say(['parking 12', text])).toMatchObject({ corrects: true, intents: [{ amount: '9', note: 'parking' }] })
  })

  it('the last item of a list is corrected by name', () => {
    expect(entry(['coffee 4, cable 9', 'the cable was yesterday'])).toMatchObject({ others: [{ date: '2026-03-10' }] })
  })

  it('removing a contact is about no entry', () => {
    expect(entry(['parking 12', 'remove Bob']).kind).toBe('change')
  })
})

it('groups by payee for "each of them"', () => {
  const [{ shape, unused }] = hear('how much has each of them had from me today').intents.map((one) => ({
    ...one,
    ...one.args,
  }))
  expect([shape.by, unused]).toEqual(['party', undefined])
})

it('takes the answer to what should change', () => {
  expect(entry(['fix the groceries entry', 'it should be 52'])).toMatchObject({
    kind: 'correct',
    certainty: 'guess',
    which: 'groceries',
    amount: '52',
  })
})

describe('a span', () => {
  it.each([
    [['what did i spend since before christmas'], '2025-12-18', '2026-03-11'],
    [['what did i spend the week before christmas'], '2025-12-18', '2025-12-24'],
    [['what did i spend over the holidays'], '2025-12-20', '2026-01-01'],
    [['what did i spend in the second half of january'], '2026-01-16', '2026-01-31'],
    [['what did i spend in the last hour'], '2026-03-11', '2026-03-11'],
    [
      ['statement for january', 'and february', 'how much did i earn over those two months'],
      '2026-01-01',
      '2026-02-28',
    ],
    [['i need a statement for january and february'], '2026-01-01', '2026-02-28'],
    [['what did i earn in january', 'can i have it as a spreadsheet'], '2026-01-01', '2026-01-31'],
  ])('of %j is from %s to %s', (messages, first, last) => {
    expect(entry(messages).span).toEqual({ first, last })
  })

  it('is compared with another in a follow-up', () => {
    expect(entry(['how much did i spend on food in february', 'how does that compare to january'])).toMatchObject({
      about: ['food'],
      span: { first: '2026-02-01' },
      shape: { type: 'compared', with: { first: '2026-01-01' } },
    })
  })
})

describe('the day on which money moved', () => {
  it.each([
    ['openai bill was 73.20 for february, paid on card yesterday', '2026-03-10'],
    ["I'm presenting at a conference in April. Registration was 175, paid yesterday.", '2026-03-10'],
    ['printer ink 38, that was on monday', '2026-03-09'],
    ['spent 38 on ink. that was on monday', '2026-03-09'],
  ])('of "%s" is %s', (text, date) => {
    expect(say(text).intents.map(({ kind, certainty, date }) => [kind, certainty, date])).toEqual([
      ['record', 'guess', date],
    ])
  })

  it('is not that of an occasion to come', () => {
    const { amount, date } = entry("I'm presenting at a conference in April. I paid 175 for registration.")
    expect([amount, date]).toEqual(['175', undefined])
  })

  it('has not come for a sum that is due', () => {
    const [paid, remark] = say(
      'ok the Okafors paid a 400 deposit by bank transfer yesterday, the other 1600 is due June 5',
    ).intents
    expect([paid.amount, paid.others]).toEqual(['400', undefined])
    expect(remark.message).toContain('1,600 USDC is still to be paid')
  })
})

it.each([[['lunch 7.5', 'Alice 10']], [['the ink was 36 not 38', 'parking 10']]])(
  '%j ends in a new entry',
  (messages) => {
    const { intents, corrects } = say(messages)
    expect([intents[0].kind, intents[0].amount, corrects]).toEqual(['record', '10', undefined])
  },
)

it('compares a span with as many days before it', () => {
  expect(entry(['give me a summary of the last 30 days', 'how does that compare with the 30 before'])).toMatchObject({
    span: { first: '2026-02-10' },
    other: { first: '2026-01-11', last: '2026-02-09' },
  })
})

it('narrows a profit to what it is of, both ways', () => {
  expect(entry('is the app profitable this month')).toMatchObject({ about: ['app'], both: true })
})

it.each([
  ['Kelly Bob paid me 30', 'Kelly Bob'],
  ['hopefully Bob paid me 30', 'Bob'],
])('the payer of "%s" is %s', (text, note) => {
  expect(entry(text)).toMatchObject({ type: 'income', note })
})

it.each([
  ['spent 20 on a taxi, i will never forget that night', undefined],
  ['spent 20 on a taxi that night', '2026-03-10'],
  ['taxi 20 that night', '2026-03-10'],
  ['spent 20 on a taxi, same day', '2026-03-10'],
])('after an entry of yesterday, "%s" is dated %s', (text, day) => {
  const { amount, date } = entry(['spent 12 on lunch yesterday', text])
  expect([amount, date]).toEqual(['20', day])
})

it('tells a wallet that was bought from one that holds the owner’s money', () => {
  for (const text of ['bought a wallet for 30', 'spent 30 on a wallet'])
    expect(entry(text), text).toMatchObject({ type: 'expense', amount: '30', note: 'wallet' })
  expect(entry('got 30 from my wallet').message).toContain('Moving your own money')
})
