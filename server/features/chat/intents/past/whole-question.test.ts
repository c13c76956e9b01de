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
const february = { first: '2026-02-01', last: '2026-02-28' }

it.each([
  ['what came in last month > whats the biggest category', { direction: 'out' }],
  ['what did i spend apart from rent and groceries', { except: 'rent and groceries' }],
  ['whats my biggest expense > apart from rent obviously', { except: 'rent' }],
  ['pay bob 40 for cookbook > how much did i spend on that job', { about: ['cookbook'] }],
  ['what did i spend on coffee > how much did i spend on that in february', { about: ['coffee'], span: february }],
  ['pay alice 5 and bob 5 > how much did i pay them', { payee: { name: 'Alice' }, otherPayee: { name: 'Bob' } }],
  ['statement for january > now february > which of the two had more income', { shape: { type: 'compared' } }],
  ['my five latest expenses', { shape: { type: 'list', limit: 5 } }],
  ['has the rent been paid', { about: ['rent'], shape: { type: 'any' } }],
  ['what happened from feb 20 to now', { span: { first: '2026-02-20', last: '2026-03-11' } }],
  ['doing my taxes. total income for february?', { direction: 'in', span: february }],
  ['how much did i pay alice in february only', { span: february }],
  ['all transactions over 100, newest first', { over: '100', both: true }],
  ['all transactions over 100 > only outgoing', { over: '100', direction: 'out' }],
  ['break down my income by source', { shape: { by: 'party' } }],
  ['search ledger for "website"', { about: ['website'], both: true }],
  ['what did i pay alice > which one was more recent', { payee: { name: 'Alice' }, shape: { limit: 1 } }],
  ['what came in last month > what percent of that is alice', { measure: 'share', span: february }],
  ['compare january and february > whats my net across both', { net: true, span: { first: '2026-01-01' } }],
  ['statement for january > now february > diff them', { span: february, other: { first: '2026-01-01' } }],
  ['compare january and february > why was february so much better', { span: february, both: true }],
  ['how much did alice give me', { direction: 'in' }],
  ['what was the 800 from alice for', { direction: 'in', amount: '800' }],
  ['alice paid me 800 right? when was that', { direction: 'in', amount: '800' }],
  ['any money come in overnight', { span: { first: '2026-03-10', last: '2026-03-11' } }],
  ['what did i spend this month > without today', { span: { first: '2026-03-01', last: '2026-03-10' } }],
  ['what did i spend this month, not counting today', { span: { first: '2026-03-01', last: '2026-03-10' } }],
  ['list everything from alice', { direction: 'in', ever: true }],
  ['summary of my money. yesterday, today, blockers', { other: { first: '2026-03-11' } }],
  ['statement for february > Income only, please. They don’t need to see what I spend.', { span: february }],
  ['what did i pay alice > give me a statement of just her payments', { payee: { name: 'Alice' } }],
  ['can i afford the gig? tickets are 48 each and im buying for both of us', { amount: '96' }],
  ['I’m buying for 4 people, 30 a head, can i afford it', { amount: '120' }],
  ['invoice alice 800 > does that cover my rent', { cover: '800', what: 'rent' }],
  ['how many months of rent is in the vault', { alone: true, unpriced: ['rent'] }],
  ['pay bob 35 every wednesday > how much is that a month in april', { span: { label: 'in april' } }],
])('takes in all of "%s"', (text, args) => {
  expect(read(text)).toMatchObject({ args })
  expect(read(text)?.unused).toBeUndefined()
})

const december = { span: { first: '2025-12-01' }, shape: { with: { first: '2025-12-25', last: '2025-12-31' } } }

it.each([
  ['what did i spend on food > what did it come to in february', { about: ['food'], span: february }],
  ['pay alice 900 on the 1st of every month > did i actually pay february’s?', { payee: { name: 'Alice' } }],
  ['pay alice 5 and bob 5 > how much did i pay those two today', { otherPayee: { name: 'Bob' } }],
  ['how much has alice paid me > when did i last get paid by anyone else', { except: 'Alice' }],
  ['what did i spend on food > what else did i spend on', { except: 'food' }],
  ['what came in last month > how much of that was freelance', { about: ['freelance'], span: february }],
  ['break down my spending by category > whats in other', { about: ['other'] }],
  ['show me the alice history', { both: true, payee: { name: 'Alice' } }],
  ['list everything over 100 > outgoing only > sum those', { over: '100' }],
  ['list everything over 100', { both: true, over: '100' }],
  ['how much did i spend in the first week of december and the last', december],
  ['how much did i spend in the first and last week of december', december],
  ['whats safe to spend after paying alice 200', { supposed: [{ amount: '200' }] }],
])('relates "%s" to what it stands beside', (text, args) => {
  expect(read(text)).toMatchObject({ args })
  expect(read(text)?.unused).toBeUndefined()
})

it.each([
  ['who else did i pay', 'else'],
  ['how much did i make from my job', 'job'],
  ['did i pay february’s?', 'february'],
  ['statement for that job', 'that'],
  ['what did i spend on food > how much did i spend this week without that', 'without that'],
])('gives no figure for "%s", and names what it could not use', (text, word) => {
  expect(read(text)?.problem?.message).toContain(`“${word}`)
})

it.each([
  ['pay alice 5 > what did i spend last month, is that a lot', 'payee', expect.anything()],
  ['list my expenses over 100', 'both', true],
  ['give me a rundown of the last 30 days', 'direction', 'in'],
  ['pay bob 35 > so he’s had 53 total now?', 'amount', '53'],
  ['i bought a desk for 50 from bob, did it go through', 'direction', 'in'],
  ['I’m filling in a loan application. How much did I earn in February?', 'about', ['loan application']],
  ['sold a desk for 38 and a lamp for 5 > income by source', 'about', ['lamp']],
  ['show me the next three', 'supposed', [{ way: 'out', amount: '3' }]],
  ['How much was received in 2025? It’s for my FAFSA.', 'about', ['FAFSA']],
])('reads nothing more into "%s"', (text, name, value) => {
  expect(read(text)?.args[name]).not.toEqual(value)
})

it.each([
  'What went out, and what came in today?',
  'what came in this week and what went out',
  'Wrapping up for the day. What went out, and what came in?',
])('tells both ways for "%s"', (text) => {
  expect(hear(text).intents[0]?.intent).toBe('summary')
})

it.each(['how much did i spend on that job', 'how much did i spend there', 'how much have i spent with them'])(
  'asks what "%s" points at',
  (text) => expect(read(text)?.kind).toBe('clarify'),
)

it('keeps to the narrowing part of a question, or gives no figure', async () => {
  const owner = await fundedOwner(server)
  await owner.post('/v1/ledger', { type: 'income', amount: '800', note: 'support', date: '2024-11-23' })
  await owner.post('/v1/ledger', { type: 'expense', amount: '900', note: 'rent', date: '2024-11-28' })
  await owner.post('/v1/ledger', { type: 'expense', amount: '60', note: 'icons', date: '2024-11-30' })
  await owner.post('/v1/ledger', { type: 'expense', amount: '4', note: 'coffee', date: '2024-12-02' })
  await talk(owner, [
    ['what did i spend that week', 'Which dates'],
    ['what did i spend except the zorp', 'no figure'],
    ['what did i spend apart from rent and icons', ': 4 USDC'],
    ['how much did i spend on icons'],
    ['was that before or after rent', '2 days after'],
    ['how did i do that month', 'down 160'],
    ['how much did i spend on icons'],
    ['what did i spend that day', 'on Nov 30, 2024: 60 USDC'],
    ['how much did i spend per day in november 2024', 'Over 30 days, that is 32 USDC a day'],
    ['what was my net profit by month in 2024', 'November 2024: down 160', 'December 2024: down 4'],
    ['what did i spend on rent'],
    ['what share of my total spend is that', '900 USDC (spent on rent in 2024) is 93.4% of 964 USDC'],
    ['how much did i spend on coffee'],
    ['i have one like that every workday, what is that per year', '1,040 a year'],
  ])
})

it('says what a figure covers, and shows what it may have missed', async () => {
  const owner = await fundedOwner(server)
  await owner.set(change('contact', 'Acme', { name: 'Acme', address: randomAddress() }))
  await owner.post('/v1/ledger', { type: 'income', amount: '800', note: 'Acme: support', date: '2025-01-23' })
  await talk(owner, [
    ['what was the 800 from acme for', 'Acme: support'],
    ['how much did i get from acme in payments of 53', 'In other amounts', '800 USDC'],
    ['If it comes through, what’s my total from Acme?', 'only what has happened so far'],
    ['i need a statement of the payments from Acme', 'always covers everyone', 'Received from Acme'],
    ['what’s my net from acme', 'you are up 800 USDC'],
    ['need to pay Acme 480 for the illustrations they did on my book', 'Draft'],
    ['why does that one need signing', 'Once you confirm it'],
    ['cancel'],
    ['what is 8,400 words at 0.12 a word', '1,008 USDC'],
  ])
})
