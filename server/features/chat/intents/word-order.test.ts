import { expect, it } from 'vitest'
import { say } from '../../../testing/reader.ts'

// Today is Wednesday 11 March 2026.
it.each([
  ['receipts from today: paper 12, ink 30', '2026-03-11'],
  ['few expenses from yesterday - paper 12 and ink 30', '2026-03-10'],
  ['receipts from yesterday. paper: 12, ink: 30', '2026-03-10'],
  ['expenses from monday: paper 12, ink 30', '2026-03-09'],
])('the heading of "%s" dates every entry, and names none', (text, date) => {
  expect(say(text).intents).toMatchObject([
    { certainty: 'guess', amount: '12', note: 'paper', date, others: [{ amount: '30', note: 'ink', date }] },
  ])
})

it.each([
  ['dominos last night 22', '22', '2026-03-10'],
  ['coffee this morning 4.50', '4.5', '2026-03-11'],
])('the figure of "%s" is a sum, and no hour', (text, amount, date) => {
  expect(say(text).intents).toMatchObject([{ type: 'expense', amount, date }])
})

it('splits a bill whose people are named before the split', () => {
  expect(say('paid 96 for ramen for me, Alice and Bob, split evenly').intents).toMatchObject([
    { certainty: 'guess', total: '96', with: ['Alice', 'Bob'], memo: 'ramen' },
  ])
})

it('narrows spending by what "was" follows', () => {
  expect(JSON.stringify(say('how much of my spending was business').intents)).toMatch(/"history".*"business"/)
})

it('takes no market’s name from "of it back out"', () => {
  const [redeem] = say('take 200 of it back out').intents
  expect(redeem).toMatchObject({ kind: 'redeem', amount: '200' })
  expect(redeem.market).toBeUndefined()
})

it.each([
  ['can I afford a used 4090 for 1350', '1350', '4090'],
  ['can i afford an iphone 16 for 900', '900', 'iphone 16'],
  ['can i afford the iphone 16 pro, costs 1100', '1100', 'iphone 16 pro'],
  ['thinking about an iphone 16, its 900, can i afford it', '900', 'iphone 16'],
  ['should i buy a pixel 9 for 600 dollars', '600', 'pixel 9'],
  ['can I afford 2 tickets for 80', '80', '2 tickets'],
  ['can i afford an iphone 16', undefined, 'iphone 16'],
  ['can i afford a new laptop 1200', '1200', 'laptop'],
  ['can i afford a hotel 300 for 2', '300', 'hotel'],
  ['can i afford dinner 400 for 30 people', '400', 'dinner'],
  ['can i afford a pizza 15', '15', 'pizza'],
  ['can i afford a gym 20 a month', '20', 'gym'],
])('tells the price from the name of the thing in "%s"', (text, amount, what) => {
  const [asked] = say(text).intents
  expect([asked.kind, asked.amount, asked.what]).toEqual(['afford', amount, what])
})

it('takes no bill’s amount from its name', () => {
  expect(say('remind me about office 365, 10 a month on the 5th').intents).toMatchObject([
    { changes: [{ kind: 'bill', value: { amount: '10' } }] },
  ])
})

const budget = (subject, amount) => ({
  certainty: 'guess',
  changes: [{ kind: 'categoryBudget', subject, value: { amount } }],
})

it.each(['set groceries to 200 and takeout 50', 'cap groceries at 200, takeout 50'])(
  'an item with no verb is one more budget in "%s"',
  (text) => {
    expect(say(text).intents).toMatchObject([budget('groceries', '200'), budget('takeout', '50')])
  },
)

it.each([
  'cap groceries at 200 and i spent 12 on lunch',
  'i spent 12 on lunch and cap groceries at 200',
  'keep groceries under 200 a month, and i spent 12 on lunch',
  'lunch 12. also cap groceries at 200 a month',
])('drafts both the entry and the budget of "%s"', (text) => {
  expect(say(text).intents).toMatchObject([
    { certainty: 'guess', type: 'expense', amount: '12', note: 'lunch' },
    budget('groceries', '200'),
  ])
})
