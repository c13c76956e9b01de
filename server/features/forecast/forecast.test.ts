import { afterAll, expect, it } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import { backUp } from '../../testing/backup.ts'
import { inDays, schedule } from '../../testing/calendar.ts'
import { paymentsOf } from '../../testing/chat.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import { startInbox } from '../../testing/webhook.ts'
import { lookAhead } from './feature.ts'

const inbox = await startInbox()
const server = await startServer({ settings: { webhookHosts: [inbox.host] } })
afterAll(() => Promise.all([server.stop(), inbox.close()]))

const bill = (name, amount, days, when = {}) =>
  change('bill', name, { name, amount, when: { date: inDays(server, days), ...when } })

async function funded() {
  const owner = await fundedOwner(server)
  await owner.get('/v1/overview?refresh=true')
  return owner
}

async function remindersOf(owner) {
  await lookAhead(server.context)
  return (await owner.get('/v1/journal?type=reminder.due')).items.map(({ summary }) => summary)
}

it('takes the reserve, set-asides and all that falls due from the funds, and shows expected money apart', async () => {
  const owner = await funded()
  await schedule(owner, randomAddress(), '300', { date: inDays(server, 10), every: 'month' })
  await owner.set(
    change('reserve', '', { amount: '50' }),
    change('goal', 'Trip', { name: 'Trip', target: '130', setAside: '100' }),
    change('standing', 'Trip', { name: 'Trip', weekly: '20', upTo: '130' }),
    change('lead', 'Grant', { name: 'Grant', amount: '5000', deadline: inDays(server, 2) }),
    bill('Spotify', '5.99', 5, { every: 'month' }),
    bill('Insurance', '400', 31),
  )
  const { due, ...rest } = await owner.get('/v1/forecast')
  expect(rest).toMatchObject({ safe: '514.01', shortfall: null, expected: { total: '5000' } })
  expect(due).toMatchObject({ total: '335.99', saving: '30' })
  expect(rest.days.at(-1)).toMatchObject({ balance: '694.01', kept: '180', hoped: '5694.01' })
  expect((await owner.get('/v1/forecast?days=31')).safe).toBe('114.01')
  expect((await owner.send('GET', '/v1/forecast?days=367')).status).toBe(400)
  expect((await owner.get('/v1/bills')).items.map(({ name, next }) => [name, next])).toEqual([
    ['Spotify', inDays(server, 5)],
    ['Insurance', inDays(server, 31)],
  ])
})

it('counts what the owner owes, reminds of it, and only expects what they are owed', async () => {
  const owner = await funded()
  const debt = (direction, name, amount, due) => owner.post('/v1/debts', { direction, name, amount, due })
  await debt('out', 'Dana', '600', inDays(server, 2))
  await debt('out', 'Priya', '12')
  await debt('out', 'Mum', '5000', inDays(server, 200))
  await debt('in', 'Acme', '2400', inDays(server, 1))
  expect(await owner.get('/v1/forecast')).toMatchObject({ safe: '388', shortfall: null, expected: { total: '2400' } })
  expect(await remindersOf(owner)).toEqual([expect.stringMatching(/^Dana: 600 USDC is due on/)])
})

it('exports, imports and wipes bills and standing set-asides', async () => {
  const [owner, other] = [await signIn(server), await signIn(server)]
  await owner.set(bill('Gym', '30', 9), change('standing', 'Tax', { name: 'Tax', percent: 25 }))
  const kept = async (one) => (await one.get('/v1/memory?kind=bill,standing')).items.map(({ value }) => value)
  await other.post('/v1/memory/import', await owner.get('/v1/memory/export'))
  expect(await kept(other)).toHaveLength(2)
  expect(await kept(other)).toEqual(await kept(owner))
  await owner.set(change('wipe', '', {}))
  expect(await kept(owner)).toEqual([])
})

it('reminds of a bill and of a shortfall days ahead, once each through restarts and a restore, and never pays', async () => {
  let owner = await funded()
  await owner.post('/v1/alerts', { url: `http://${inbox.host}/services/all`, on: ['due'] })
  await owner.post('/v1/alerts', { url: `http://${inbox.host}/services/paid` })
  await owner.set(bill('Spotify', '5.99', 4, { every: 'month' }), bill('Tuition', '1200', 8))
  expect(await remindersOf(owner)).toEqual([])

  server.skip(2 * DAY)
  const told = [
    expect.stringMatching(/^Your vault will be 205.99 USDC short on .*Tuition/),
    expect.stringMatching(/^Spotify: 5.99 USDC is due/),
  ]
  expect(await remindersOf(owner)).toEqual(told)
  await expect.poll(() => inbox.at('/services/all'), { timeout: 20_000 }).toHaveLength(2)
  expect(JSON.stringify(inbox.at('/services/all')[0])).toContain('Reminder: Spotify')

  await server.restart()
  await owner.set(bill('Tuition', '1300', 6))
  expect(await remindersOf(owner)).toEqual(told)
  await (await backUp(server))()
  owner = await signIn(server, owner.account)
  expect(await remindersOf(owner)).toEqual(told)
  expect((await owner.get('/v1/bills')).items).toHaveLength(2)
  expect([inbox.at('/services/all').length, inbox.at('/services/paid').length]).toEqual([2, 0])
  expect(await paymentsOf(owner)).toEqual([])
})
