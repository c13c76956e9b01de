import { expect, test } from 'vitest'
import { say } from '../../../../testing/reader.ts'

test.each([
  ['bill acme: 6h backend at 90, 2h meetings at 60, plus 25 hosting', '685'],
  ['Invoice for a new client, Northwind Robotics: audit 900, CAN bus driver 650, and 48 for the dev board', '1598'],
  ['need an invoice for Chloe Martin. bride 180 and 4 bridesmaids at 65', '440'],
  ['invoice acme for 12 photos at 35 each and 2 hours editing at 50', '520'],
  ['need to bill Harbor Dental for the site, 1800, plus 120 for hosting', '1920'],
  ['make an invoice for Bright Smile Dental, website 1500 and logo 400, due in 30 days', '1900'],
  ['bob owes me for 3 lessons at 30 and 2 books at 12', '114'],
  ['invoice acme 2 days at 400, PO 4471, net 30', '800'],
  ['invoice acme 900 for 3 days at 300', '900'],
  [['invoice acme: 3 days at 400 and travel 85', 'add 20% vat'], '1542'],
  [['invoce acme 350 for blog posts', 'add a line for the newsletter too, 120'], '470'],
  [['I delivered 6,400 words to Keller & Roth at 0.12 a word. Please prepare an invoice.'], '768'],
  [['invoice Keller 6,400 words at 0.12 a word', 'Sorry, the final count was 6,850 words. Same rate.'], '822'],
  [['invoice bob 800', 'I am putting my rates up 10%, update it'], '880'],
  [['tattoo deposit came in from Jess, 80 cash', 'full piece is 400 so she owes the rest on the 16th'], '320'],
])('%j makes one debt of %s', (messages, amount) => {
  expect(say(messages).intents).toMatchObject([{ amount }])
})

test.each(['invoice Globex 500 and Initech 300', 'invoice acme 10 hours at 50 and globex 4 hours at 60'])(
  'two clients are not added up: %s',
  (message) => {
    expect(say(message).intents.map(({ working }) => working ?? '')).not.toContainEqual(expect.stringContaining('+'))
  },
)

test('a long list of items makes one debt', () => {
  expect(say(`invoice Acme: ${'2h dev at 90, '.repeat(137)}`).intents).toMatchObject([{ amount: '24660' }])
})

test('a tax with no figure is named as left out', () => {
  expect(say('invoice acme 10 hours at 50 and 3 hours at 70 plus vat').intents).toMatchObject([
    { amount: '710' },
    { message: expect.stringContaining('“plus vat”') },
  ])
})

test.each([
  ['airbnb was 540, I booked it. Alice owes 200, Bob 160, rest is mine', { fixed: { Alice: '200', Bob: '160' } }],
  ['dinner was 84 plus 18% tip, 4 of us, whats each', { message: expect.stringContaining('24.78 each') }],
  ['we spent 240 on the airbnb, 60 on gas and 90 on food, split with alice and bob', { total: '390' }],
  ['we rented a van, Bob paid, 150 three ways with Alice', { total: '150', share: '50' }],
  ['I tutored Bob’s brother 3 hours at 25 an hour, can you invoice Bob', { name: 'Bob', amount: '75' }],
  ['invoice acme 350 for the hotfix, due on receipt', { due: '2026-03-11' }],
  ['Alice owes me 50 due friday, she is late a lot', { due: '2026-03-13' }],
  ['Alice owes me 50 due friday, she is late', { due: '2026-03-06' }],
])('%s', (message, args) => {
  expect(say(message).intents).toMatchObject([args])
})
