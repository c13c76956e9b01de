import { afterAll, expect, test } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { debtsOf } from '../../testing/debts.ts'
import { startFaulty } from '../../testing/faulty.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'

const world = await startFaulty()
const { server, network, proxy } = world
afterAll(() => world.stop())

const LOAN = { kind: 'loan' }
const patiently = { timeout: 15_000 }

async function setUp() {
  const owner = await fundedOwner(server)
  return { owner, ...debtsOf(network, owner) }
}

test('only the owner’s share of a split is spending after its typed bill is merged with the chain’s', async () => {
  const { owner, month } = await setUp()
  const { entry } = await owner.post('/v1/ledger', { type: 'expense', amount: '90', note: 'electricity' })
  const { debts } = await owner.post('/v1/debts/split', { total: '90', with: ['Sam', 'Priya'], memo: 'electricity' })
  await owner.until(await owner.pay(randomAddress(), '90'))
  const spent = () => caughtUp(server, owner).then(async () => (await month()).spent)
  expect(await spent()).toBe('120')
  await owner.post(`/v1/ledger/${entry.id}/merge`)
  expect(await spent()).toBe('30')
  await owner.post('/v1/ledger/undo')
  expect(await spent()).toBe('120')
  await owner.post(`/v1/ledger/${entry.id}/merge`)
  await owner.send('DELETE', `/v1/debts/${debts[0].id}`)
  expect(await spent()).toBe('60')
})

test('a repayment that was marked and then arrives does not lower another debt as well', async () => {
  const { owner, friend, add, get, left } = await setUp()
  const sam = await friend('Sam')
  const debts = [await add('in', 'Sam', '20', LOAN), await add('in', 'Sam', '30', LOAN)]
  await owner.post(`/v1/debts/${debts[0].id}/repayments`, { how: 'cash' })
  await sam.send('20')
  await expect.poll(async () => (await owner.get('/v1/ledger')).items, patiently).toMatchObject([{ excluded: '20' }])
  expect(await left(...debts)).toEqual(['0', '30'])
  expect((await get(debts[0])).repayments).toMatchObject([{ how: 'transfer' }])
})

test('the share of an arrival that turns out to be borrowed is offered back', async () => {
  const { owner, friend, add } = await setUp()
  const sam = await friend('Sam')
  await owner.set(change('standing', 'Tax', { name: 'Tax', percent: 25 }))
  await sam.send('100')
  await expect.poll(async () => (await owner.get('/v1/money')).goals, patiently).toMatchObject([{ setAside: '25' }])
  await add('out', 'Sam', '100', LOAN)
  await caughtUp(server, owner)
  expect(JSON.stringify((await owner.get('/v1/proposals')).items)).toContain('Sign to take 25 USDC out of Tax')
})

test('what is safe to spend stays the same while a debt is being settled', async () => {
  const { owner, friend, add, settle } = await setUp()
  await friend('Priya')
  const debt = await add('out', 'Priya', '20')
  await expect.poll(() => owner.get('/v1/forecast'), patiently).toMatchObject({ safe: '980', due: { total: '20' } })
  proxy.strikes = (name) => name === 'broadcast dropped'
  await settle(debt)
  expect(await owner.get('/v1/forecast')).toMatchObject({ safe: '980', due: { total: '0' } })
  proxy.strikes = () => false
})

/** Pays 60, and splits a bill of 60 once that is confirmed and before the ledger has heard of it. */
async function splitJustAfterPaying(owner, to): Promise<void> {
  const { sql } = server.context.db
  const cursor = { owner: owner.address, follower: 'ledger' }
  const moveBy = (events: number) =>
    sql
      .updateTable('cursors')
      .set((eb) => ({ seq: eb('seq', '+', events) }))
      .where((eb) => eb.and(cursor))
      .execute()
  await caughtUp(server, owner)
  await moveBy(1000)
  await owner.until(await owner.pay(to, '60'))
  expect((await owner.get('/v1/ledger')).items).toEqual([])
  await owner.post('/v1/debts/split', { total: '60', with: ['Sam'] })
  await moveBy(-1000)
  await caughtUp(server, owner)
}

test('a split takes a payment that has just been confirmed as its bill', async () => {
  const { owner, month } = await setUp()
  await splitJustAfterPaying(owner, randomAddress())
  expect((await month()).spent).toBe('30')
})

test('but not one that repays a debt', async () => {
  const { owner, friend, add, left, month } = await setUp()
  const priya = await friend('Priya')
  const debt = await add('out', 'Priya', '60', LOAN)
  await splitJustAfterPaying(owner, priya.address)
  expect([await left(debt), (await month()).spent]).toEqual([['0'], '30'])
})
