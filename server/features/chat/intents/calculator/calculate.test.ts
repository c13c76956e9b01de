import { afterAll, expect, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { randomAddress } from '../../../../testing/network.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

const owner = await fundedOwner(server, { deposit: '2000' })
await owner.set(
  ...['Dana', 'Raj', 'Acme'].map((name) => change('contact', name, { name, address: randomAddress() })),
  change('goal', 'Lisbon', { name: 'Lisbon', target: '600', setAside: '0' }),
)
for (const [type, amount, note, date] of [
  ['income', '2400', 'Acme: website', '2024-11-03'],
  ['income', '800', 'Acme: support', '2024-12-03'],
  ['expense', '900', 'rent', '2024-11-05'],
  ['expense', '80', 'Dana: icons', '2024-11-20'],
  ['expense', '120', 'Dana: logo', '2024-12-10'],
  ['expense', '45', 'Raj: dinner', '2024-12-20'],
])
  await owner.post('/v1/ledger', { type, amount, note, date })

/** No sum of money anywhere in the reply. */
const NO_FIGURE = /^(?![\s\S]*\d USDC)/

const conversations = {
  'a difference between things that are only named': [
    ['how much did the icons cost'],
    ['how much more was the logo than the icons', 'The difference is 40 USDC', '50% more', '33.3% less'],
  ],
  'the change between the last two answers': [
    ['what did I earn in November 2024'],
    ['and December 2024?'],
    ['by what percentage did it drop?', 'The difference is 1,600 USDC', '66.7% less'],
    ['what is the average of those two months?', 'The average is 1,600 USDC'],
  ],
  'a share of something named': [
    ['I am about to buy a 329 keyboard. what % of my balance is that', '329 USDC is 16.5% of 2,000 USDC'],
  ],
  'a percentage of the profit, though another figure came between': [
    ['what was my net profit in 2024'],
    ['how much did I spend on rent in 2024'],
    ['what is 25% of that profit', '25% of 2,055', 'is 513.75 USDC'],
  ],
  'one step after another': [
    ['my app has 43 users at 9 a month, what is the total', 'That is 387 USDC a month'],
    ['take off 3% fees and 60 for servers', 'That is 315.39 USDC a month'],
    ['what is that a year', '3,784.68 a year'],
  ],
  'a list with a count in it': [['ticket 499, flight 310, 3 nights at 115. total?', 'That is 1,154 USDC']],
  'what a job earned an hour': [
    ['the Acme website took me 48 hours. What did I make per hour on it?', 'That is 50 USDC an hour'],
    ['how many hours at that rate to cover rent?', 'takes 18 hours'],
  ],
  'a cheaper rent over some months': [
    ['thinking of a room that is 725. how much less is that than my rent', 'The difference is 175 USDC a month'],
    ['over 9 months?', '1,575 USDC'],
  ],
  'how many months of a cost some money covers': [
    ['what did Acme pay me in November 2024'],
    ['how many months of rent is that', 'takes 2.7 months'],
  ],
  'a difference between two numbers, and a payment of it': [
    ['what is the difference between 1200 and 1170', 'The difference is 30 USDC'],
    ['pay Raj that', 'Draft: Pay Raj 30 USDC'],
    ['no'],
  ],
  'whether a total can be afforded': [
    ['ticket 399, flight 220, 3 nights at 110. total?', '949 USDC'],
    ['can I afford that?', '949 USDC would leave 1,051'],
  ],
  'the cheaper of a monthly and a yearly price': [
    ['gym is 29 a month or 290 for the year, how much cheaper is that', 'The difference is 4.83 USDC a month'],
  ],
  'a year of some monthly costs': [
    ['GitHub 10, Figma 15 and a server 24. Monthly total?', 'That is 49 USDC a month'],
    ['per year?', '588 a year'],
  ],
  'nothing from a count that may be a price': [
    ['how much did I spend on dinner'],
    ['2 a week, what is that a year', /^Is that 2 USDC, or 2 of them\?/],
  ],
  'nothing from a word that names no figure': [
    ['how much did the logo cost'],
    ['how much more was the logo than the camera', NO_FIGURE, '“camera”'],
  ],
  'nothing from two hourly rates that are to be joined': [
    ['the Acme website took me 48 hours, what is that per hour'],
    ['the support job was 10 hours, what is that per hour', '80 USDC an hour'],
    ['what are both together?', NO_FIGURE],
  ],
  'nothing from an older figure, after a message that was not understood': [
    ['what did I pay Dana', '200 USDC'],
    ['flurb 320 wibble 14'],
    ['what is 10% of that', NO_FIGURE, 'I didn’t follow “flurb 320 wibble 14”'],
  ],
}

it.each(Object.entries(conversations))('works out %s', async (_, turns) => {
  await owner.post('/v1/chat/reset', {})
  await talk(owner, turns)
})

it('names a message that was not understood beside a figure that builds on it, and only there', async () => {
  await owner.post('/v1/chat/reset', {})
  await talk(owner, [
    ['what did I earn in November 2024'],
    ['flurb 320 wibble 14'],
    ['and in December 2024?', '800 USDC', 'I didn’t follow “flurb 320 wibble 14”, so this may leave that out.'],
    ['flurb 320 wibble 14'],
    ['how much did I pay Dana in December 2024', /^(?![\s\S]*didn’t follow)[\s\S]*120 USDC/],
  ])
})

it('goes on from a sum for a client that sends `pending` back, as the panel does', async () => {
  await owner.post('/v1/chat/reset', {})
  const { pending } = await owner.post('/v1/chat', { text: 'what is 6 days at 420 a day', pending: null })
  const { reply } = await owner.post('/v1/chat', { text: 'with 20% VAT on top?', pending })
  expect(reply).toMatch('That is 3,024 USDC')
})

it('reads the longest message that is allowed', () => {
  const text = `what is the total of ${'12 plus the logo and '.repeat(90)}5`
  expect(say(text).intents).toHaveLength(1)
})

it('counts a daily cost up to a date, and does not spread it', () => {
  const [{ calculation }] = say('if I skip a 4.50 coffee every day, what is the total by March 20').intents
  expect(calculation).toMatchObject({ operation: 'total', often: 'day', length: { count: '10', unit: 'day' } })
})

it.each([
  ['what is my rent with 10% off', 'That is 810 USDC'],
  ['what is 1000 with 20% off plus 10 shipping', 'That is 810 USDC'],
  ['what is 3 nights at 115 plus 2 tickets at 35', 'That is 415 USDC'],
  ['I have 1000, minus 200 for food and I get 300 from Acme, what is left of that', 'That is 1,100 USDC'],
  ['what is 900 plus five hundred plus the logo', 'That is 1,520 USDC'],
  ['what is the logo minus 50 cents', 'That is 119.50 USDC'],
  ['how many months of rent is my balance minus 200', 'takes 2 months'],
  ['how many tickets at 35 to cover 106', 'takes 3.1 tickets'],
  ['what is 1000 a month minus 1200 a month over a year', '2,400 USDC a year short'],
  ['what is 5 a day plus 100 a month over a year', '3,025 USDC a year'],
  ['what is 8.875% of my balance', 'is 177.50 USDC'],
  ['how much is a third of my rent', 'is 300 USDC'],
  ['what is my rent times 12 plus 100', NO_FIGURE],
  ['what is 3000 a month minus 500 for a laptop, what is that a year', NO_FIGURE],
  ['what is 2000 plus 10% tax 5% fee plus my rent', NO_FIGURE],
  ['what is 1.3333333h at 60 an hour plus 20', NO_FIGURE],
  ['what is 100 a constructor for 3 months plus my rent', /USDC|no figure/],
])('answers "%s" rightly, or not at all', async (text, expected) => {
  await owner.post('/v1/chat/reset', {})
  await talk(owner, [['what is 12 plus 5'], [text, expected]])
})

it('takes no result below zero for one above it', async () => {
  await owner.post('/v1/chat/reset', {})
  await talk(owner, [
    ['what is 100 minus 300', 'minus 200'],
    ['what is that plus my rent', NO_FIGURE],
  ])
})
