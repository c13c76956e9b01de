import { sql } from 'kysely'
import { afterAll, beforeAll, expect, test } from 'vitest'
import * as Kinds from '../../../shared/kinds/index.ts'
import { DAY, HOUR } from '../../../shared/time.ts'
import { caughtUp } from '../../testing/followers.ts'
import { signIn } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
})
afterAll(() => server.stop())

const HABIT = { text: 'I overspend the week after getting paid', trigger: { on: 'income', days: 7 } }
const GOAL = Kinds.change('goal', 'macbook', { name: 'MacBook', target: '2000', setAside: '500' })

async function record(owner, type, amount, more = {}) {
  const { entry } = await owner.post('/v1/ledger', { type, amount, ...more })
  await caughtUp(server, owner)
  return entry
}
const recall = (owner) => owner.get('/v1/recall')
const offers = async (owner) => (await owner.get('/v1/proposals')).items
async function saver() {
  const owner = await signIn(server)
  await owner.set(GOAL, Kinds.change('habit', 'payday', HABIT))
  return owner
}

/** Runs `work` while a table cannot be read. */
async function without(table, work) {
  const rename = (from, to) => sql`alter table ${sql.id(from)} rename to ${sql.id(to)}`.execute(server.context.db.sql)
  await rename(table, 'away')
  return work().finally(() => rename('away', table))
}

test('a stranger gets a plain greeting, and somebody known their goal', async () => {
  const owner = await signIn(server)
  await owner.set(Kinds.change('timeZone', '', { name: 'Europe/Lisbon' }))
  expect(await recall(owner)).toMatchObject({ remembers: false, opener: expect.stringMatching(/^Hello\./) })
  await owner.set(GOAL)
  expect((await recall(owner)).opener).toBe('Welcome back. MacBook: 500 of 2,000 USDC set aside (25%).')
})

test('a return opens with what moved since the last visit, the goal, the habit and a lead that is due', async () => {
  const owner = await saver()
  const deadline = new Date(server.context.clock.now() + HOUR + 3 * DAY).toISOString().slice(0, 10)
  await owner.set(
    Kinds.change('identity', 'name', { text: 'Sam' }),
    Kinds.change('lead', 'grant', { name: 'Grant', deadline }),
  )
  await record(owner, 'expense', '99')
  await recall(owner)
  await record(owner, 'expense', '12')
  server.skip(HOUR)
  const { opener } = await recall(owner)
  expect(opener).toBe(
    `Welcome back, Sam. Since your last visit, 12 USDC went out. MacBook: 500 of 2,000 USDC set aside (25%). I'm keeping in mind: “${HABIT.text}”. Due in 3 days: Grant.`,
  )
  expect((await recall(owner)).opener).toBe(opener)
  server.skip(HOUR)
  expect((await recall(owner)).opener).toContain('No money has moved since your last visit.')
})

test('a recall never reads the journal, however long that is', async () => {
  const owner = await saver()
  await record(owner, 'income', '450')
  expect(await without('journal', () => recall(owner))).toMatchObject({
    moved: { income: '450' },
    proposals: { length: 1 },
  })
})

test('a recall goes on when nudges fail', async () => {
  const owner = await saver()
  await record(owner, 'income', '450')
  expect((await without('nudges', () => recall(owner))).opener).toContain('MacBook')
})

test('a nudge follows its entry: a correction renews it, and deleting or retiring withdraws it', async () => {
  const owner = await saver()
  const { id } = await record(owner, 'income', '4500')
  await owner.post(`/v1/ledger/${id}/correct`, { amount: '450' })
  await caughtUp(server, owner)
  expect(await offers(owner)).toMatchObject([{ changes: [{ value: { setAside: '590' } }] }])
  await owner.send('DELETE', `/v1/ledger/${id}`)
  await expect.poll(() => offers(owner)).toEqual([])
  await record(owner, 'income', '100')
  expect(await offers(owner)).toHaveLength(1)
  await owner.set(Kinds.change('habit', 'payday', null))
  expect(await offers(owner)).toEqual([])
})

test('a habit about a category speaks only of that', async () => {
  const owner = await signIn(server)
  await owner.set(
    Kinds.change('habit', 'coffee', { text: 'I buy too much coffee', trigger: { on: 'category', category: 'coffee' } }),
  )
  await record(owner, 'expense', '30', { note: 'books' })
  expect((await recall(owner)).opener).not.toContain('You told me')
  await record(owner, 'expense', '4', { note: 'Two coffees' })
  expect((await recall(owner)).opener).toContain('You told me: “I buy too much coffee”. You have spent 34 USDC')
})

test('it does not nag: not for small or old income, once a week, and a month after a no', async () => {
  const first = await saver()
  await record(first, 'income', '5')
  await record(first, 'income', '500', { date: '2020-01-01' })
  expect(await offers(first)).toEqual([])
  await record(first, 'income', '450')
  await record(first, 'income', '300')
  const [offer, ...more] = await offers(first)
  expect(more).toEqual([])
  expect((await recall(first)).proposals).toMatchObject([{ id: offer.id }])
  server.skip(HOUR)
  expect((await recall(first)).proposals).toEqual([])

  await first.post(`/v1/proposals/${offer.id}/dismiss`)
  for (const [days, expected] of [
    [8, 0],
    [23, 1],
  ]) {
    server.skip(days * DAY)
    const owner = await signIn(server, first.account)
    await record(owner, 'income', '200')
    expect(await offers(owner)).toHaveLength(expected)
  }
})
