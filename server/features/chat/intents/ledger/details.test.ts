import { describe, expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'
import * as Categories from '../../../ledger/categories.ts'

// Today is Wednesday 11 March 2026.
const entry = (messages, memories) => say(messages, memories).intents[0]

it.each([
  ['sold 3 prints at the market today 35 each', '105'],
  ['did 4 haircuts today at 30 each, cash', '120'],
  ['walked 2 dogs, 18 per dog, got paid already', '36'],
  ['log 2 coffees at 3.80', '7.6'],
  ['lunch was 14 plus 3 tip', '17'],
])('"%s" is one draft of %s', (text, amount) => {
  expect(entry(text)).toMatchObject({ kind: 'record', certainty: 'guess', amount })
  expect(entry(text).others).toBeUndefined()
})

it.each([
  ['printing 2.40, that one was yesterday', '2026-03-10'],
  [['coffee 3', 'oh and stamps 11, that was on monday'], '2026-03-09'],
  [['ink 34', 'train to the client meeting 18.40, that was monday'], '2026-03-09'],
  ['grandma gave me 100 for christmas, got it on the 25th', '2026-02-25'],
  ['paid the electrician 180 cash on new years eve', '2025-12-31'],
  ['spent 20 on lunch on the 2nd', '2026-03-02'],
  [['aldi 31.20', 'forgot, tesco on thursday 17'], '2026-03-05'],
])('%j is one new entry, on %s', (messages, date) => {
  const { intents, corrects } = say(messages)
  expect([intents.length, intents[0].kind, intents[0].date, corrects]).toEqual([1, 'record', date, undefined])
})

it('gives a list the category or the purpose that is said once', () => {
  expect(entry('bought a lamp for 65 and a hub for 28. put both under equipment')).toMatchObject({
    category: 'equipment',
    others: [{ category: 'equipment' }],
  })
  expect(entry('i spent 30 on monday and 25 on tuesday, both on petrol')).toMatchObject({
    note: 'petrol',
    others: [{ note: 'petrol' }],
  })
})

it.each([
  ['picked up printer paper and envelopes, 23.40', 'printer paper and envelopes'],
  ['lunch was 14 plus 3 tip', 'lunch'],
  ['Brightside Media paid me 640 for the podcast edit, came in on Feb 20', 'Brightside Media: podcast edit'],
])('the note of "%s" is %s', (text, note) => {
  expect(entry(text).note).toBe(note)
})

it('tells which way each sum went', () => {
  expect(entry('Alice refunded 50 of the deposit today')).toMatchObject({ type: 'income', certainty: 'guess' })
  expect(entry('paid my phone bill 32 today')).toMatchObject({ type: 'expense', certainty: 'guess', amount: '32' })
  expect(say('client paid 500 but paypal took 17 in fees').intents).toMatchObject([
    { type: 'income', amount: '500' },
    { type: 'expense', amount: '17' },
  ])
})

it('records a deposit, and not the price that was agreed', () => {
  const [paid, remark] = say('sewing a dress for Carol, agreed 320. she gave me 100 cash today as deposit').intents
  expect([paid.amount, paid.others]).toEqual(['100', undefined])
  expect(remark.message).toContain('220 USDC is still to be paid')
})

it.each([
  [['spent 12 on lunch', 'add a note: met Jo from Acme'], { was: '12', addition: 'met Jo from Acme' }],
  [['spent 12 on lunch', 'change the date to the 3rd'], { was: '12', date: '2026-03-03' }],
  [['spent 12 on lunch', 'that was on monday'], { date: '2026-03-09' }],
  ['the coffee on the 1st was for a client, mark it business', { which: 'coffee', category: 'business' }],
  [['fabric 42, thread 6.50', 'Those are all materials.'], { others: [{ category: 'materials' }] }],
])('%j changes an entry', (messages, wanted) => {
  expect(entry(messages)).toMatchObject(wanted)
})

it.each([
  ['mcdonalds', 'food'],
  ['burrito', 'takeout'],
  ['webflow', 'software'],
  ['drinks', 'going out'],
])('counts %s as %s', (note, category) => {
  expect(Categories.matcher(category)({ note })).toBeDefined()
})

describe('a budget', () => {
  const budgets = Object.entries({ food: '250', 'going out': '80' }).map(([subject, amount]) => ({
    kind: 'categoryBudget',
    subject,
    value: { amount, period: 'month' },
  }))

  it.each([
    ['add 20 to my food budget', ['food 270']],
    ['increase the food budget by 50', ['food 300']],
    ['take 20 off going out and give it to food', ['going out 60', 'food 270']],
  ])('after "%s" is %j', (text, wanted) => {
    const { certainty, changes } = entry(text, budgets)
    expect([certainty, changes.map(({ subject, value }) => `${subject} ${value.amount}`)]).toEqual(['guess', wanted])
  })
})

describe('a bill', () => {
  const bills = [
    { name: 'phone', amount: '32', when: { date: '2026-03-18', every: 'month', day: 18 } },
    { name: 'tuition', amount: '640', when: { date: '2026-03-20' } },
  ].map((value) => ({ kind: 'bill', subject: value.name, value }))

  it.each([
    ['phone bill is going up by 3', { amount: '35' }],
    [['phone bill is 32 on the 18th each month', "it's going up by 3 in may"], { when: { date: '2026-03-18' } }],
    [
      ['tuition is 640 due mar 20', 'theres another one same amount on apr 20'],
      { name: 'tuition (Apr 20, 2026)', amount: '640' },
    ],
    ['my car insurance is 3 instalments of 140, first on apr 15', { when: { every: 'month', times: 3 } }],
    ['Electricity bill for February came to 94.60, due 18 March.', { when: { date: '2026-03-18' } }],
    [['storage is 79 monthly, next one is the 12th', 'push it to the 15th'], { name: 'storage' }],
    ['add electricity, 74, due the 12th. it goes to the landlord', { name: 'electricity' }],
    [
      'internet is 66 a month and i share it with bob, i pay the provider on the 10th',
      { when: { date: '2026-04-10' } },
    ],
    [
      ['estimated tax is due apr 15, about 640', "it's every quarter, next one july 15"],
      { when: { date: '2026-04-15', interval: 3 } },
    ],
  ])('of %j is %j', (messages, value) => {
    expect(entry(messages, bills)).toMatchObject({ certainty: 'guess', changes: [{ value }] })
  })
})

it.each([
  ['spent 14 on treats and poo bags', { note: 'treats and poo bags' }],
  ['spent 43.20 on oil paints and canvas thursday', { note: 'oil paints and canvas', date: '2026-03-05' }],
  ['namecheap 13.98 yesterday, domain renewal', { note: 'namecheap, domain' }],
  ['dinner 48.20 incl tip', { note: 'dinner' }],
  ['dj gig paid 500 plus 65 in tips, all cash', { amount: '565', note: 'dj gig' }],
  ['walked dogs this week, made 60', { note: 'walked dogs' }],
  ['bought a monitor 329 on my debit card, put it in the ledger as equipment', { category: 'equipment' }],
  ['sd cards 34 and a battery 49, both equipment', { category: 'equipment', others: [{ category: 'equipment' }] }],
  [['budget 100 a month for tools', 'spent 20 on cursor, put it in there'], { category: 'tools' }],
  [['I paid 340 for registration on March 2', 'Also the train, 72, same day.'], { date: '2026-03-02' }],
  [['record 300 income from tutoring in january', 'make it the 15th'], { date: '2026-01-15' }],
  [['sold my calculator for 40 cash', 'can you put that down as income'], { type: 'income', note: 'calculator' }],
  [['tutoring 40', 'that was income'], { type: 'income', amount: '40' }],
  [['spent 48 euros on a book', 'it came to 52 in dollars'], { amount: '52', note: 'book' }],
])('%j keeps what was said of the entry', (messages, expected) => {
  expect(entry(messages)).toMatchObject({ kind: 'record', ...expected })
})

it.each([
  ['that 450 came from Alice', { kind: 'correct', was: '450', who: 'Alice' }],
  ['the 450 went to Bob', { kind: 'correct', was: '450', who: 'Bob' }],
  ["delete yesterday's coffee, the client paid for it", { kind: 'delete', which: 'coffee' }],
  [['spent 30 on gas', "it was on my work card, don't count it"], { kind: 'delete', was: '30' }],
  [['spent 15 on lunch', 'wrong date, it was the 3rd'], { kind: 'correct', date: '2026-03-03' }],
  [['spent 9 on parking', 'it was yesterday', 'change it to 11'], { kind: 'correct', amount: '11' }],
  [['spent 45 on dinner', 'put it under eating out'], { category: 'eating out' }],
  [['spent 64 on a textbook', 'make a category called school for it'], { kind: 'correct', category: 'school' }],
])('%j edits the entry that is meant', (messages, expected) => {
  expect(entry(messages)).toMatchObject(expected)
})

it.each([
  ['flat white', 'coffee'],
  ['train', 'travel'],
])('counts a %s toward %s', (note, category) => {
  expect(Categories.matcher(category)({ note })).toBeDefined()
})
