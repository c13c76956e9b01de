import { afterAll, expect, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { inDays } from '../../../../testing/calendar.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'
import { describeNeeded } from './worked.ts'

const server = await startServer()
afterAll(() => server.stop())

const owner = await fundedOwner(server, { deposit: '5000' })
const date = inDays(server, 10)
await owner.set(
  change('bill', 'rent', { name: 'rent', amount: '900', when: { date, every: 'month' } }),
  change('bill', 'netflix', { name: 'netflix', amount: '15', when: { date, every: 'month' } }),
  change('bill', 'gym', { name: 'gym', amount: '10', when: { date, every: 'week' } }),
  change('categoryBudget', 'coffee', { amount: '50', period: 'week' }),
)
await owner.post('/v1/ledger', { type: 'expense', amount: '1200', note: 'laptop', date: '2024-11-05' })
await owner.post('/v1/ledger', { type: 'income', amount: '2000', note: 'salary', date: inDays(server, -3) })

it.each<Parameters<typeof talk>[1][number]>([
  ['can I afford the laptop over 6 months', '200 USDC a month is 1,200 over 6 months'],
  ['can I afford 900 rent in 3 instalments', '300 USDC a month is 900 over 3 months'],
  ['can I afford netflix for 6 months', '6 × 15 makes 90 USDC'],
  ['can I afford the gym for 6 months', '26 × 10 makes 260 USDC'],
  ['can I afford 200 a month for a car if I stop paying for netflix', /^(?!.*nothing comes in)/, '2,000 came in'],
  ['what is my runway if rent goes up by 100 a year', '908.33 a month for rent'],
  ['can I afford 600 every six months', '600 USDC every 6 months is 100 a month, or 1,200 a year'],
  ['can I afford 20 a week for coffee', 'Another 20 USDC would leave 30 of your coffee budget'],
])('counts “%s” as often as it is paid', async (...turn) => {
  await owner.post('/v1/chat/reset', {})
  await talk(owner, [turn])
})

it.each([
  ['500 every 10 weeks', { amount: '500', every: 'week', interval: 10 }],
  ['500 every six months', { amount: '500', every: 'month', interval: 6 }],
  ['12 every weekday', { amount: '60', every: 'week' }],
])('reads the rhythm of “%s”', (words, flow) => {
  expect(say(['what is my runway', `what if I spend ${words}`]).intents).toMatchObject([{ supposed: [flow] }])
})

it('keeps the interval of a rate that pays something off', () => {
  const { intents } = say(['what is my runway', 'what if I spend 200 every two weeks, how long would that take'])
  expect(intents).toMatchObject([{ amount: '100', period: 'week', long: true }])
})

it('saves for a goal by the fortnight', () => {
  const asked = 'how long until I reach my MacBook goal at 200 every two weeks'
  expect(say([asked, 'what about 300']).intents).toMatchObject([{ kind: 'recall', weekly: '150' }])
  expect(say(asked.replace('200 every two weeks', '0.000001 a fortnight')).intents).toMatchObject([{ weekly: '0.01' }])
})

it('divides money exactly', () => {
  expect(describeNeeded('2.1', '0.7', 'hour')).toContain('takes 3 hours')
  expect(describeNeeded('100', '30', 'hour')).toContain('takes 3.4 hours')
})
