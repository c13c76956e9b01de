import { afterAll, expect, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { randomAddress } from '../../../../testing/network.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { hear } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

// For the reader, today is Wednesday 11 March 2026.
const read = (text: string) => hear(text.split(' > ')).intents.at(-1)
const january = { first: '2026-01-01', last: '2026-01-31' }
const february = { first: '2026-02-01', last: '2026-02-28' }
const both = { first: january.first, last: february.last }
const today = { first: '2026-03-11', last: '2026-03-11' }

it.each([
  ['hiya, how much has gone on coffee this week?', { about: ['coffee'] }],
  ['how much i have spended in february', { span: february }],
  ['what did i spend in february > that seems low. how much if you include january', { span: both }],
  ['what did i spend in december, january and february', { span: { first: '2025-12-01', last: february.last } }],
  ['show me what i added today', { span: today }],
  ['what did i spend in the last 30 days > and the last 7', { span: { first: '2026-03-05' } }],
  ['what did i spend in the last 2 weeks > and the last 6', { span: { first: '2026-01-29' } }],
  ['what did i spend last month > and the last 3', { span: { first: '2025-12-12' } }],
  ['show my last 5 payments > and the last 7', { shape: { type: 'list', limit: 7 } }],
  ['what did i spend in the last 30 days > why so high, how much of that was today', { span: today }],
  ['what did i spend this year > how much of that was before february', { span: january }],
  [
    'what did i spend today > how does that compare with the whole of february',
    { span: today, shape: { with: february } },
  ],
  [
    'compare my spending in january and february > how much of the january figure was rent > leaving rent out, what is the difference between the two months?',
    { except: 'rent', span: january, shape: { with: february } },
  ],
  ['total in and total out, all time', { span: { first: '1970-01-01' } }],
  ['what came in in february > february costs', { direction: 'out', span: february }],
  ['what came in in february > after expenses', { net: true, span: february }],
  ['what did i spend in february > same window, by person', { span: february, shape: { by: 'party' } }],
  ['what did i pay alice, bob and carol > leave out the icons', { morePayees: [{ name: 'Bob' }], except: 'icons' }],
  ['what did i spend today > how much of that went to alice > and the rest?', { except: 'Alice' }],
  ['whats my all-time income from alice', { direction: 'in', ever: true }],
  ['how many days since alice last paid me', { direction: 'in', shape: { type: 'list', limit: 1 } }],
  [
    'invoice alice 800 > what would that bring my income from them to',
    { expected: { amount: '800', direction: 'in' } },
  ],
])('takes in all of "%s"', (text, args) => {
  expect(read(text)).toMatchObject({ args })
  expect(read(text)?.unused).toBeUndefined()
})

it.each([
  ['what did i pay alice > total for everyone', 'payee'],
  ['what did i pay alice > she also wants total expenses for february not counting groceries', 'payee'],
  ['what did i spend today > without lunch > and yesterday > both days together, everything included', 'except'],
  ['what did i spend apart from rent > now with rent', 'except'],
  ['how much did i spend the day alice paid me', 'span'],
  ['pay alice 20 > how much will i have paid her', 'expected'],
])('leaves out of "%s" its %s', (text, name) => {
  expect(read(text)).toMatchObject({ kind: 'history' })
  expect(read(text)?.args[name]).toBeUndefined()
})

it('adds what is to be included, and counts nothing twice', async () => {
  const owner = await fundedOwner(server)
  await owner.set(change('contact', 'Acme', { name: 'Acme', address: randomAddress() }))
  await owner.post('/v1/ledger', { type: 'income', amount: '2000', note: 'Acme: support', date: '2024-11-29' })
  await owner.post('/v1/ledger', { type: 'expense', amount: '900', note: 'rent', date: '2024-11-28' })
  await owner.post('/v1/ledger', { type: 'expense', amount: '60', note: 'groceries', date: '2024-11-30' })
  await owner.post('/v1/ledger', { type: 'expense', amount: '4', note: 'coffee', date: '2024-12-02' })
  await talk(owner, [
    ['how much did i spend on food', '64 USDC'],
    ['does that include coffee?', 'That includes coffee (4 USDC)'],
    ['plus rent', 'the total is 964 USDC'],
    ['how much did i spend on food and coffee', 'Together: 64 USDC'],
    ['how much on groceries coffee and rent together', 'Together: 964 USDC'],
    ['how much have i spent since acme last paid me', 'since Nov 29, 2024: 64 USDC'],
    ['how much did i earn in 2024 minus rent', 'That is 1,100 USDC', '900 (spent on rent in 2024)'],
    ['how much did i spend on rent as a share of my income', '45% of the 2,000 USDC'],
    ['invoice acme 500 for the report'],
    ['what would that bring my income from them to', 'it would be 2,500 USDC'],
  ])
})

it('adds up a list of entries that was just given', () => {
  const { intents } = hear(['spent 34 on ink and 14 on postage', 'what is the total of those'])
  expect(intents).toMatchObject([{ intent: 'history', args: { refers: true } }])
})

it('compares weeks, and not months, for "the week before"', () => {
  const [{ args }] = hear(['what was my biggest expense', 'how does that compare to the week before']).intents
  expect(args).toMatchObject({ span: { first: '2026-03-09' }, shape: { with: { first: '2026-03-02' } } })
})
