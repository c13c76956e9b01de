import { afterAll, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { randomAddress } from '../../../../testing/network.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

it('counts bills that are drafts, once each, and says so', async () => {
  await talk(await fundedOwner(server, { deposit: '2000' }), [
    ['remind me about tuition 1200 tomorrow', 'Draft: Track a bill'],
    ['can I afford it', 'Yes: 1,200 USDC would leave 800'],
    ['what is safe to spend', 'Safe to spend: 800 USDC', /still a draft.*1,200 for tuition/],
    ['can I afford a 900 camera', '100 short'],
    ['what if tuition is 1000', 'would leave 100'],
    ['I pay 10 every month for netflix', 'Draft: Track a bill'],
    ['I pay 5 every month for spotify', 'Draft: Track a bill'],
    ['what is that per year', '180 USDC a year'],
  ])
})

it('counts or names every other draft that bears on an answer', async () => {
  const owner = await fundedOwner(server, { deposit: '2000' })
  await owner.set(change('contact', 'Raj', { name: 'Raj', address: randomAddress() }))
  await talk(owner, [
    ['aws bill is 412', 'Draft: Track a bill'],
    ['what is my balance', '2,000'],
    ['pay Raj about 30', 'Draft: Pay Raj 30'],
    ['what is my balance', '2,000'],
    ['set up rent, 900 to Raj monthly starting tomorrow', 'Draft: Schedule 900'],
    ['what is safe to spend', '412 for aws and 900 to Raj', /leaves out.*Pay Raj 30/],
    ['keep total spending under 200 a day', 'Draft: Spend at most 200'],
    ['what is my balance', '2,000'],
    ['show my rules', /still a draft.*Spend at most 200/],
    ['might get a 300 gig', 'Draft: Track the lead'],
    ['what am I expecting in this month', 'no lead that has a date'],
    ['can I afford tickets for 130? the guy wants usdc first', 'scam'],
    ['budget 40 a month for coffee', 'coffee'],
    ['budget 90 a month for transport', 'transport'],
    ['how much coffee budget is left', /^(?!.*transport budget).*coffee budget is 40/s],
  ])
})
