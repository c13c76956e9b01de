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
