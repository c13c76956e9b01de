import { afterAll, expect, test } from 'vitest'
import * as Kinds from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import { scope } from '../../journal/journal.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import { run } from '../query/run.ts'

const server = await startServer()
afterAll(() => server.stop())

const spend = (owner, note, amount = '10', more = {}) =>
  owner.post('/v1/ledger', { type: 'expense', amount, note, ...more })
const guess = async (owner, note) => (await spend(owner, note)).entry.category
const put = (owner, { id }, category) => owner.post(`/v1/ledger/${id}/correct`, { category })

async function pay(owner, to, memo, amount = '7') {
  const { id } = await owner.until(await owner.post('/v1/payments', { to, amount, memo }))
  await caughtUp(server, owner)
  return (await owner.get('/v1/ledger')).items.find((entry) => entry.id === id)
}

test('a correction is remembered for notes like it, until it is undone', async () => {
  const owner = await signIn(server)
  expect([await guess(owner, 'lunch'), await guess(owner, 'Chipotle')]).toEqual(['food', 'other'])
  const { entry } = await spend(owner, 'Chipotle with Sam')
  expect(await put(owner, entry, 'Dining')).toMatchObject({
    entry: { category: 'food' },
    summary: expect.stringContaining('under food'),
  })
  await owner.post('/v1/ledger/undo')
  expect(await guess(owner, 'chipotle')).toBe('other')

  await put(owner, entry, 'food')
  await put(owner, (await spend(owner, 'dinner with a client in May')).entry, 'business')
  for (const [note, category] of [
    ['CHIPOTLE', 'food'],
    ['Sam', 'other'],
    ['client dinner in June', 'business'],
    ['dinner', 'food'],
  ])
    expect(await guess(owner, note), note).toBe(category)
  expect((await put(owner, entry, null)).entry.category).toBe('other')
  expect(await guess(owner, 'chipotle')).toBe('other')
  await expect(put(owner, entry, ' ')).rejects.toThrow('cannot be empty')
  await expect(owner.post('/v1/ledger', { type: 'opening', amount: '1', category: 'x' })).rejects.toThrow(
    'has no category',
  )
})

test('a payment goes by its memo, then its payee’s name, and a payee’s correction holds next time', async () => {
  const [owner, landlord, dana] = [await fundedOwner(server), randomAddress(), randomAddress()]
  await owner.set(Kinds.change('contact', 'landlord', { name: 'Landlord', address: landlord }))
  expect((await pay(owner, landlord)).category).toBe('housing')
  expect((await pay(owner, landlord, 'water', '6')).category).toBe('utilities')
  await put(owner, await pay(owner, dana, 'logo'), 'subcontractors')
  expect((await pay(owner, dana, 'icons', '8')).category).toBe('subcontractors')
  expect((await pay(owner, dana, 'pizza', '9')).category).toBe('food')
  expect((await pay(owner, randomAddress(), 'logo')).category).toBe('other')

  expect((await owner.get('/v1/categories')).spent).toEqual(
    expect.arrayContaining([
      { category: 'subcontractors', amount: '15' },
      { category: 'housing', amount: '7' },
      { category: 'other', amount: '7' },
    ]),
  )
  for (const source of [undefined, 'vault']) {
    const query = {
      filter: { direction: 'out', category: 'subcontractors', source },
      shape: { type: 'list', limit: 9 },
    }
    const { items } = await run(scope(server.context, owner.address), query)
    expect(items.map(({ note }) => note)).toEqual(['icons', 'logo'])
  }
})

test('a budget counts typed and paid expenses, warns, and changes no verdict', async () => {
  const [owner, cafe] = [await fundedOwner(server), randomAddress()]
  const changes = [Kinds.change('categoryBudget', 'Food', { amount: '100' })]
  expect((await owner.post('/v1/changes', { changes })).proposals).toEqual([])
  const longAgo = new Date(Date.now() - 40 * DAY).toISOString().slice(0, 10)
  expect((await spend(owner, 'groceries', '500', { date: longAgo })).warnings).toEqual([])
  expect((await spend(owner, 'groceries', '50')).warnings).toEqual([])
  await pay(owner, cafe, 'lunch', '25')
  expect((await spend(owner, 'coffee', '5')).warnings).toEqual([
    'Only 20 is left of your food budget of 100 USDC this month.',
  ])
  expect((await spend(owner, 'bus', '30')).warnings).toEqual([])
  await pay(owner, cafe, 'dinner', '32.5')
  expect((await owner.get('/v1/categories')).budgets).toEqual([
    {
      category: 'food',
      amount: '100',
      period: 'month',
      spent: '112.5',
      warning: 'You are 12.50 over your food budget of 100 USDC this month.',
    },
  ])
  expect(await owner.post('/v1/payments', { to: cafe, amount: '90', memo: 'dinner' })).toMatchObject({
    verdict: 'approve',
  })
})

test('corrections and budgets are exported, wiped and imported', async () => {
  const owner = await signIn(server)
  await put(owner, (await spend(owner, 'Chipotle')).entry, 'treats')
  await owner.set(Kinds.change('categoryBudget', 'treats', { amount: '30', period: 'week' }))
  const [file, before] = [await owner.get('/v1/memory/export'), await owner.get('/v1/categories')]
  await owner.set(Kinds.change('wipe', '', {}))
  expect(JSON.stringify(await owner.get('/v1/categories'))).not.toContain('treats')
  await owner.post('/v1/memory/import', file)
  expect(await owner.get('/v1/categories')).toEqual(before)
  expect(await guess(owner, 'chipotle')).toBe('treats')
})

test('the balance is known only from a starting point, and saying what is left gives one', async () => {
  const owner = await signIn(server)
  const adjust = (amount, key?) => owner.post('/v1/ledger/adjust', { amount }, key)
  expect(await owner.post('/v1/ledger', { type: 'income', amount: '450' })).toMatchObject({
    balance: '450',
    balanceKnown: false,
  })
  expect(await adjust('40', 'once')).toMatchObject({
    balance: '40',
    balanceKnown: true,
    entry: { amount: '410', category: 'adjustment' },
  })
  expect(await adjust('40', 'once')).toMatchObject({ balance: '40' })
  expect(await owner.post('/v1/ledger/undo')).toMatchObject({ balance: '450', balanceKnown: false })
  expect(await adjust('450')).toMatchObject({ balance: '450', balanceKnown: true })
  await spend(owner, 'rent', '674.99')
  expect(await owner.get('/v1/money')).toMatchObject({ balance: '-224.99', balanceKnown: false })
  expect(await adjust('3700')).toMatchObject({ balance: '3700', balanceKnown: true })
})
