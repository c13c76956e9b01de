import { afterAll, expect, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { inDays, schedule, schedulesOf } from '../../../../testing/calendar.ts'
import { ownerWithContacts, paymentsOf } from '../../../../testing/chat.ts'
import { caughtUp } from '../../../../testing/followers.ts'
import { signIn } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

const billsOf = async (owner) => (await owner.get('/v1/bills')).items
const standingsOf = async (owner) => (await owner.get('/v1/memory?kind=standing')).items.map(({ value }) => value)
const bill = (name, amount, days) => change('bill', name, { name, amount, when: { date: inDays(server, days) } })

it('adds, lists, changes and forgets bills, and pays none', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['spotify 5.99 every month on the 3rd', 'spotify: 5.99 USDC every month on the 3rd', 'I won’t pay it'],
    ['my netflix subscription is 11 a month on the 14th', 'netflix: 11 USDC every month on the 14th'],
    ['what subscriptions do i have', 'spotify: 5.99', 'netflix: 11'],
    ['what bills are coming up', 'spotify: 5.99', 'netflix: 11'],
    ['netflix went up to 13 a month', 'netflix: 13 USDC every month on the 14th'],
    ['when is netflix due', /^(?![\s\S]*spotify)[\s\S]*netflix: 13/],
    ['stop paying netflix', 'a bill that you pay elsewhere'],
    ['i cancelled netflix', 'Forget the bill "netflix"', 'Only you can cancel it'],
    ['zumba 30 every month on the 1st', 'Draft: Track a bill'],
    ['no'],
    ['gym bill 20 twice a month', 'When is it due?'],
  ])
  expect(await billsOf(owner)).toMatchObject([{ name: 'spotify', amount: '5.99', when: { every: 'month', day: 3 } }])
  expect([await paymentsOf(owner), await schedulesOf(owner)]).toEqual([[], []])
})

it('marks one date of a bill as paid, however often it is said', async () => {
  const owner = await signIn(server)
  await owner.set(change('bill', 'Gym', { name: 'Gym', amount: '9', when: { date: inDays(server, 2), every: 'week' } }))
  await talk(owner, [
    ['gym is paid', 'paid for'],
    ['mark the gym bill as paid', 'already marked'],
  ])
  expect(await billsOf(owner)).toMatchObject([{ next: inDays(server, 9) }])
})

it('answers what is safe, affordable and to come with the forecast’s figures', async () => {
  const { owner, alice } = await ownerWithContacts(server)
  await schedule(owner, alice, '100', { date: inDays(server, 3) })
  await owner.set(
    change('reserve', '', { amount: '50' }),
    change('lead', 'Grant', { name: 'Grant', amount: '5000' }),
    bill('rent', '600', 10),
    bill('Phone', '30', 20),
  )
  expect((await owner.get('/v1/forecast')).safe).toBe('220')
  await talk(owner, [
    ['whats safe to spend', 'Safe to spend: 220 USDC', '730 due', 'expect 5,000 USDC (Grant), which I haven’t counted'],
    ['how did you work that out?', 'bills and debts'],
    ['can i afford 220', /^Yes/],
    ['can i afford 221', 'Only by dipping', '220 USDC free'],
    ['can i afford 300', 'leaves you 30 short', 'haven’t counted'],
    ['will i have enough for rent', '600 USDC for rent is due', 'Yes', '100 USDC of other payments'],
    ['what will i have in 15 days', 'would hold 300 USDC', 'which would make 5,300'],
  ])
  await owner.set(bill('Tuition', '400', 5))
  await talk(owner, [
    ['will i have enough for rent', 'leaves you 100 short'],
    ['will I be ok for rent next month?', '600 USDC for rent is due', 'leaves you 100 short'],
    ['whats safe to spend', 'Nothing is free', 'will be 100 USDC short on'],
  ])
})

it('starts standing set-asides at once, and lowers or ends them by a signature', async () => {
  const owner = await signIn(server)
  await talk(owner, [
    ['put 25% of everything i get paid aside for tax', 'Set aside 25% of each income for "tax"'],
    ['im saving 800 for lisbon'],
    ['save 20 a week for lisbon', '20 USDC each week for "lisbon", until it holds 800 USDC', 'on Monday'],
    ['got paid 400 from a gig'],
  ])
  await caughtUp(server, owner)
  await talk(owner, [
    ['how much have i saved for tax', '100 USDC set aside', '25% of each income'],
    ['how long until i reach lisbon', '40 weeks'],
    ['save 10 a week for lisbon', 'needs your signature'],
    ['stop saving for lisbon', 'needs your signature: Stop setting money aside'],
    ['delete my lisbon goal', /needs your signature: Forget the goal.*Stop setting money aside/],
    ['save 100 a month for a bike', 'Draft: Save for "bike"', '100 USDC a month comes to 23.08 a week'],
    ['put 120% of my income aside for tax', 'from 0.01% to 100%'],
  ])
  expect(await standingsOf(owner)).toEqual([
    { name: 'lisbon', weekly: '20', upTo: '800' },
    { name: 'tax', percent: 25 },
  ])
})

it('pays from a goal as any payment is paid, and never schedules from one', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.set(change('goal', 'Lisbon', { name: 'Lisbon', setAside: '990' }))
  await talk(owner, [
    ['pay alice 60 for the hostel from my lisbon goal', 'is waiting for you', 'lowers Lisbon'],
    ['pay bob 5 from my lisbon goal every week', 'can’t be paid from a goal'],
  ])
  expect(await paymentsOf(owner)).toMatchObject([{ amount: '60', memo: 'the hostel', goal: 'Lisbon', status: 'held' }])
})

it.each([
  ['free trial of audible ends march 20, then its 15 a month', { when: { date: '2026-03-20', every: 'month' } }],
  ['apple developer fee 99, annual, due june 19', { when: { every: 'year' } }],
  ['AWS bill came in at 212.47 because i left it running all february', { when: { date: '2026-03-11' } }],
  ['van insurance 96 monthly, 20th', { when: { date: '2026-03-20' } }],
  ['gym 45 monthly, next charge apr 5', { when: { date: '2026-04-05' } }],
  ['electric came, 138 for the quarter, due on the 18th', { name: 'electric', when: { interval: 3 } }],
  ['add a bill for my car loan, 6200 left, 180 a month on the 20th', { amount: '180' }],
  [['track my notion sub, 10 monthly', 'went up to 40, added a seat'], { name: 'notion', amount: '40' }],
])('the words around a bill are not taken for its parts: %j', (messages, value) => {
  expect(say(messages).intents).toMatchObject([{ changes: [{ value }] }])
})
