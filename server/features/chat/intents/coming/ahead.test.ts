import { afterAll, it } from 'vitest'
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
