import { generatePrivateKey } from 'viem/accounts'
import { afterAll, expect, it } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { SECOND, toSeconds } from '../../../shared/time.ts'
import { schedule, schedulesOf } from '../../testing/calendar.ts'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { randomAddress } from '../../testing/network.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

it('schedules, lists, skips and stops by sentences, in the owner’s time zone', async () => {
  const { owner, bob } = await ownerWithContacts(server)
  const landlord = randomAddress()
  const timeZone = 'Pacific/Kiritimati'
  const local = (due, parts) => new Date(due).toLocaleString('en', { timeZone, ...parts })
  await owner.set(change('timeZone', '', { name: timeZone }))

  expect((await owner.say('pay rent 800 on the 1st of every month')).reply).toMatch(/who|address/i)
  const rent = await owner.say(landlord)
  expect(rent.reply).toContain('your own computer')
  await owner.accept(rent.proposals[0])
  await owner.accept((await owner.say('pay Bob 20 on Friday')).proposals[0])
  const find = async (payee) => (await schedulesOf(owner)).find(({ to }) => to === payee)
  const { upcoming } = await find(landlord)
  expect(upcoming.map((due) => local(due, { day: 'numeric' }))).toEqual(Array(12).fill('1'))
  expect((await find(bob)).upcoming.map((due) => local(due, { weekday: 'long' }))).toEqual(['Friday'])

  expect((await owner.say('list my schedules')).reply.split('\n')).toEqual([
    expect.stringContaining('USDC to'),
    expect.stringContaining('USDC to'),
    'What repeats comes to about 800 USDC a month, or 9,600 USDC a year.',
  ])
  expect((await owner.say('skip the next payment')).reply).toContain('Which one?')
  await Promise.all([1, 2].map(() => owner.post('/v1/chat', { text: 'skip the next rent payment' }, 'once')))
  expect((await find(landlord)).upcoming).toEqual(upcoming.slice(1))
  expect((await owner.say('stop paying Carol')).reply).toContain('block Carol')
  await owner.say('cancel the scheduled payment to Bob')
  expect(await schedulesOf(owner)).toMatchObject([{ to: landlord }])
  await owner.say('stop the rent schedule')
  expect([await schedulesOf(owner), await paymentsOf(owner)]).toEqual([[], []])
})

it('skips only within the month that was named', async () => {
  const { owner, alice } = await ownerWithContacts(server)
  const today = new Date(server.context.clock.now())
  const date = new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1, 15)).toISOString().slice(0, 10)
  const { upcoming } = await schedule(owner, alice, '5', { date, every: 'month' })
  expect((await owner.say('skip this month’s payment to Alice')).reply).toContain(
    'not this month, so I skipped nothing',
  )
  for (const reply of [/^Skipped/, /skipped nothing/])
    expect((await owner.say('skip the payment to Alice next month')).reply).toMatch(reply)
  expect(await schedulesOf(owner)).toMatchObject([{ upcoming: upcoming.slice(1) }])
})

it('pays by itself when the time comes, on a chain that has made no block since', async () => {
  const { owner, alice } = await ownerWithContacts(server)
  const due = (toSeconds(Date.now()) + 2) * SECOND
  const terms = { to: alice, amount: '7', when: { date: '2020-01-01' }, timeZone: 'UTC', dueTimes: [due] }
  await owner.set(change('schedule', generatePrivateKey(), { ...terms, vault: owner.vault, epoch: 0 }))
  await expect.poll(() => server.network.balanceOf(alice)).toBe('7')
})
