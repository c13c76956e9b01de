import { afterAll, expect, test } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { backUp } from '../../testing/backup.ts'
import { inDays, schedule } from '../../testing/calendar.ts'
import { debtsOf } from '../../testing/debts.ts'
import { startFaulty } from '../../testing/faulty.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'

const world = await startFaulty()
const { server, network, proxy } = world
afterAll(() => world.stop())

async function setUp() {
  const owner = await fundedOwner(server)
  const debts = debtsOf(network, owner)
  return { owner, priya: await debts.friend('Priya'), ...debts }
}

test('pays the net amount once, and counts each expense once', async () => {
  const { owner, priya, add, left, settle, month, get } = await setUp()
  const split = { total: '60', with: ['Priya'], paidBy: 'priya', share: '20', memo: 'groceries' }
  const { debts } = await owner.post('/v1/debts/split', split)
  debts.push(await add('out', 'Priya', '12', { memo: 'pizza' }), await add('in', 'Priya', '5', { kind: 'loan' }))
  expect(await month()).toEqual({ income: '0', spent: '20' })
  const order = () => owner.send('POST', `/v1/debts/${debts[0].id}/settlement`, { to: priya.address, amount: '27' })
  const [{ body }] = await Promise.all([order(), order(), order()])
  expect(body.payment).toMatchObject({ amount: '27', memo: 'groceries, pizza' })
  await owner.until(body.payment)
  await order()
  await expect.poll(() => left(...debts)).toEqual(['0', '0', '0'])
  await expect(settle(debts[0])).rejects.toThrow('NOTHING_OWED')
  expect([await priya.has(), await month()]).toEqual(['27', { income: '0', spent: '32' }])
  const [{ id }] = (await get(debts[0])).repayments
  expect((await owner.send('DELETE', `/v1/debts/${debts[0].id}/repayments/${id}`)).body.error.code).toBe('SETTLED_UP')
})

test('is judged like any payment, and the debt stays open and unchanged until it is confirmed', async () => {
  const { owner, priya, add, get, settle, left } = await setUp()
  const debt = await add('out', 'Priya', '150')
  const { payment } = await settle(debt)
  expect([payment.status, await get(debt)]).toMatchObject(['held', { status: 'paying', left: '150' }])
  await expect(owner.post(`/v1/debts/${debt.id}/repayments`, { how: 'cash' })).rejects.toThrow('BEING_PAID')
  const later = await add('out', 'Priya', '1')
  await expect(settle(later)).rejects.toThrow('BEING_PAID')
  await owner.send('DELETE', `/v1/debts/${later.id}`)

  await owner.post(`/v1/payments/${payment.id}/reject`)
  expect(await get(debt)).toMatchObject({ status: 'open' })
  await owner.approve((await settle(debt)).payment)
  await expect.poll(() => left(debt)).toEqual(['0'])
  expect(await priya.has()).toBe('150')
})

test('pays nothing that was not shown, to a blocked payee, or without an address', async () => {
  const { owner, priya, add, settle, get } = await setUp()
  const debt = await add('out', 'Priya', '10')
  for (const shown of [
    { to: priya.address, amount: '9' },
    { to: randomAddress(), amount: '10' },
  ])
    await expect(owner.post(`/v1/debts/${debt.id}/settlement`, shown)).rejects.toThrow('DEBTS_CHANGED')
  await expect(settle(await add('out', 'Leo', '3'))).rejects.toThrow('NO_ADDRESS')
  await owner.set(change('block', priya.address, {}))
  expect([(await settle(debt)).payment.status, (await get(debt)).status]).toEqual(['denied', 'open'])
})

test('sets debts off without a payment where the owner is owed more', async () => {
  const { add, settle, left } = await setUp()
  const debts = [await add('out', 'Leo', '10'), await add('in', 'Leo', '25')]
  expect(await settle(debts[0])).toEqual({ summary: expect.stringContaining('Leo still owes you 15 USDC') })
  expect(await left(...debts)).toEqual(['0', '15'])
})

test('an ordinary payment of the amount closes the debt and stops a waiting one; another amount is asked about', async () => {
  const { owner, priya, add, settle, left, all } = await setUp()
  const debt = await add('out', 'Priya', '150')
  await owner.until(await owner.pay(priya.address, '7'))
  await caughtUp(server, owner)
  expect(await all()).toMatchObject({ youOwe: '150', suggestions: [{ debt: debt.id, entry: { amount: '7' } }] })
  expect((await owner.get(`/v1/debts/${debt.id}/settlement`)).caution).toContain('You paid Priya 7 USDC')

  const waiting = (await settle(debt)).payment
  await owner.approve(await owner.pay(priya.address, '150'))
  await owner.until(waiting, 'cancelled')
  expect(await left(debt)).toEqual(['0'])

  const next = await add('out', 'Priya', '120')
  await owner.pay(priya.address, '120')
  await expect(settle(next)).rejects.toThrow('is waiting for your approval')
})

test('a reorg reopens the debt, which is then not paid a second time', async () => {
  const { owner, priya, add, settle, left, get, month } = await setUp()
  const debt = await add('out', 'Priya', '20', { kind: 'loan' })
  const { payment } = await settle(debt)
  await expect.poll(() => left(debt)).toEqual(['0'])
  proxy.strikes = (name) => name === 'broadcast dropped'
  await world.reorg(1)
  await expect.poll(() => get(debt)).toMatchObject({ left: '20', status: 'paying' })
  expect((await settle(debt)).payment.id).toBe(payment.id)
  proxy.strikes = () => false
  await expect.poll(() => left(debt)).toEqual(['0'])
  await caughtUp(server, owner)
  expect([await priya.has(), await month()]).toEqual(['20', { income: '0', spent: '0' }])
})

test('a file from before the payment does not have it paid again', async () => {
  const { owner, priya, add, settle, left } = await setUp()
  const debt = await add('out', 'Priya', '20')
  const file = await owner.get('/v1/memory/export')
  await owner.until((await settle(debt)).payment)
  await owner.set(change('wipe', '', {}))
  for (const proposal of (await owner.post('/v1/memory/import', file)).proposals) await owner.accept(proposal)
  expect(await left(debt)).toEqual(['20'])
  expect((await settle(debt)).summary).toContain('nothing more was sent')
  expect([await left(debt), await priya.has()]).toEqual([['0'], '20'])
})

test('nor does a backup from before it', async () => {
  const { owner, priya, add, settle } = await setUp()
  const debt = await add('out', 'Priya', '20')
  const restore = await backUp(server)
  await owner.until((await settle(debt)).payment)
  await restore()
  const after = debtsOf(network, await signIn(server, owner.account))
  await expect.poll(() => after.left(debt)).toEqual(['0'])
  expect(await priya.has()).toBe('20')
})

async function draftOf(owner, text: string): Promise<() => Promise<unknown>> {
  const { drafts } = await owner.post('/v1/chat', { text })
  return () => owner.send('POST', `/v1/drafts/${drafts[0].id}/confirm`)
}

test('a part is paid only of the sum that its card showed, and cannot be undone after a later part', async () => {
  const { owner, priya, add, left, get } = await setUp()
  const debt = await add('out', 'Priya', '100')
  const payHalf = async () => {
    await owner.post('/v1/chat', { text: 'what do i owe priya' })
    return draftOf(owner, 'pay her half now')
  }
  const stale = await payHalf()
  await owner.post(`/v1/debts/${debt.id}/repayments`, { how: 'cash', amount: '20' })
  expect(JSON.stringify(await stale())).toContain('has changed since')
  for (const rest of ['40', '20']) {
    await (await payHalf())()
    await expect.poll(() => left(debt), { timeout: 15_000 }).toEqual([rest])
  }
  expect(await priya.has()).toBe('60')
  const { id } = (await get(debt)).repayments.find(({ amount }) => amount === '40')
  expect((await owner.send('DELETE', `/v1/debts/${debt.id}/repayments/${id}`)).body.error.code).toBe('SETTLED_UP')
})

test('the card warns of a schedule to the same person', async () => {
  const { owner, priya, add } = await setUp()
  await add('out', 'Priya', '30')
  await schedule(owner, priya.address, '30', { date: inDays(server, 3) })
  const { drafts } = await owner.post('/v1/chat', { text: 'settle up with priya' })
  expect(drafts[0].caution).toContain('A schedule pays Priya 30 USDC too')
})

test.each(['priya paid me back', 'forgive priya’s debt'])('the card of “%s” closes no later debt', async (text) => {
  const { owner, add, left } = await setUp()
  const debts = [await add('in', 'Priya', '20'), await add('in', 'Priya', '30')]
  const confirm = await draftOf(owner, text)
  debts.push(await add('in', 'Priya', '500'))
  expect(JSON.stringify(await confirm())).toContain('have changed since')
  expect(await left(...debts)).toEqual(['20', '30', '500'])
})

test('a part that returns after a reorg lowers all its debts, even one that a later payment is for', async () => {
  const { owner, priya, add, settle, left } = await setUp()
  const debts = [await add('out', 'Priya', '10'), await add('out', 'Priya', '300')]
  await owner.post('/v1/chat', { text: 'what do i owe priya' })
  await (await draftOf(owner, 'pay her 40 of it'))()
  const leftSoon = () => expect.poll(() => left(...debts), { timeout: 15_000 })
  await leftSoon().toEqual(['0', '270'])
  expect((await settle(debts[1])).payment).toMatchObject({ amount: '270', status: 'held' })
  proxy.strikes = (name) => name === 'broadcast dropped'
  await world.reorg(1)
  await leftSoon().toEqual(['10', '300'])
  proxy.strikes = () => false
  await leftSoon().toEqual(['0', '270'])
  expect(await priya.has()).toBe('40')
})
