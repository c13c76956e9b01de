import fc from 'fast-check'
import { erc20Abi } from 'viem'
import { afterAll, beforeAll, expect, test } from 'vitest'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY } from '../../../shared/time.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
})
afterAll(() => server.stop())

const daysAgo = (days) => new Date(server.context.clock.now() - days * DAY).toISOString().slice(0, 10)
const record = (owner, type, amount, more = {}) => owner.post('/v1/ledger', { type, amount, ...more })
const entries = async (owner, query = '') => (await owner.get(`/v1/ledger${query}`)).items
const money = (owner) => owner.get('/v1/money')
const transfer = (from, to, amount) =>
  server.network.write(from, {
    address: server.network.token,
    abi: erc20Abi,
    functionName: 'transfer',
    args: [to, Money.from(amount)],
  })

async function client() {
  const account = await server.network.account()
  await server.network.mint(account.address, '5000')
  return account
}

test('the balance follows from the entries, through corrections, deletions and undoing', async () => {
  const owner = await signIn(server)
  await record(owner, 'opening', '300')
  await record(owner, 'income', '450', { note: 'gig' })
  const { entry, balance } = await record(owner, 'expense', '12', { note: 'lunch', date: daysAgo(1) })
  expect(balance).toBe('738')
  expect((await owner.post(`/v1/ledger/${entry.id}/correct`, { amount: '21.5' })).balance).toBe('728.5')
  expect((await owner.send('DELETE', `/v1/ledger/${entry.id}`)).body.balance).toBe('750')
  expect(await record(owner, 'opening', '100')).toMatchObject({
    balance: '550',
    summary: expect.stringContaining('in place of 300'),
  })
  for (const before of ['750', '728.5', '738', '750', '300', '0'])
    expect((await owner.post('/v1/ledger/undo')).balance).toBe(before)
  await expect(owner.post('/v1/ledger/undo')).rejects.toThrow('409 NOTHING_TO_UNDO')
  expect(await entries(owner)).toEqual([])
})

test('after any edits, the balance is the sum of the entries that are listed', async () => {
  const step = fc.record({
    what: fc.constantFrom('opening', 'income', 'expense', 'expense', 'correct', 'delete', 'undo'),
    amount: fc.bigInt(1n, 10n ** 10n).map(Money.format),
    pick: fc.nat(40),
  })
  const owner = await signIn(server)
  for (const { what, amount, pick } of fc.sample(step, 60)) {
    const all = await entries(owner, '?limit=100')
    const path = `/v1/ledger/${all[pick % all.length]?.id}`
    if (what === 'undo') await owner.send('POST', '/v1/ledger/undo')
    else if (what === 'delete') await owner.send('DELETE', path)
    else if (what === 'correct') await owner.send('POST', `${path}/correct`, { amount, date: daysAgo(pick) })
    else await record(owner, what, amount, { date: daysAgo(pick) })
    const signed = (await entries(owner, '?limit=100')).map(
      (one) => Money.from(one.amount) * (one.type === 'expense' ? -1n : 1n),
    )
    expect((await money(owner)).balance).toBe(Money.format(Money.sum(signed)))
  }
})

test('a retry records once, and bad entries are refused with their cause', async () => {
  const [owner, other] = [await signIn(server), await signIn(server)]
  const lunch = { type: 'expense', amount: '12' }
  const [{ entry }] = await Promise.all([owner.post('/v1/ledger', lunch, 'k'), owner.post('/v1/ledger', lunch, 'k')])
  await expect(owner.post('/v1/ledger', { ...lunch, amount: '13' }, 'k')).rejects.toThrow('409 IDEMPOTENCY_CONFLICT')
  await expect(record(owner, 'income', '0')).rejects.toThrow('more than 0')
  await expect(record(owner, 'income', '5', { date: daysAgo(-2) })).rejects.toThrow('has not come yet')
  await expect(record(owner, 'income', '5', { date: '2026-02-30' })).rejects.toThrow('YYYY-MM-DD')
  expect((await other.send('DELETE', `/v1/ledger/${entry.id}`)).status).toBe(404)
  expect((await money(owner)).balance).toBe('-12')
})

test('entries come a page at a time, latest date first, and by any word of their note', async () => {
  const owner = await signIn(server)
  for (const [index, note] of ['Café Müller', 'rent', 'cafeteria', '50% off', '東京の家賃'].entries())
    await record(owner, 'expense', `${1200 + index}`, { note, date: daysAgo(index % 2) })
  const notes = async (query) => (await entries(owner, query)).map(({ note }) => note)
  const { next } = await owner.get('/v1/ledger?limit=2')
  expect(await notes(`?cursor=${next}`)).toEqual(['Café Müller', '50% off', 'rent'])
  expect(await notes('?search=CAFE')).toEqual(['cafeteria', 'Café Müller'])
  expect(await notes('?search=1,201')).toEqual(['rent'])
  expect(await notes('?search=家賃')).toEqual(['東京の家賃'])
})

test("vault payments and others' transfers enter once; dust and the owner's own moves do not", async () => {
  const owner = await fundedOwner(server)
  const [payer, alice] = [await client(), randomAddress()]
  await owner.set(Kinds.change('contact', 'alice', { name: 'Alice', address: alice }))
  await owner.until(await owner.post('/v1/payments', { to: alice, amount: '60', memo: 'dinner' }))
  await owner.until(await owner.pay(owner.address, '30'))
  await owner.pay(alice, '150')
  await owner.onVault('withdraw', server.network.token, owner.address, Money.from('50'))
  await transfer(owner.account, owner.vault, '20')
  await transfer(payer, owner.address, '0.001')
  await transfer(payer, owner.vault, '200')
  await transfer(payer, owner.address, '45')
  const expected = [
    { type: 'income', amount: '45', origin: 'wallet', party: payer.address },
    { type: 'income', amount: '200', origin: 'vault' },
    { type: 'expense', amount: '60', note: 'dinner', name: 'Alice' },
  ]
  await expect.poll(() => entries(owner)).toMatchObject(expected)

  expect(await entries(owner, '?search=alice')).toMatchObject([{ amount: '60' }])
  expect(await entries(owner, '?search=alice+dinner')).toMatchObject([{ amount: '60' }])
  const [{ id }] = await entries(owner)
  await expect(owner.post(`/v1/ledger/${id}/correct`, { amount: '46' })).rejects.toThrow('409 FROM_CHAIN')
  await owner.send('DELETE', `/v1/ledger/${id}`)
  await caughtUp(server, owner)
  await server.context.db.sql.deleteFrom('cursors').where('owner', '=', owner.address).execute()
  await caughtUp(server, owner)
  expect(await entries(owner)).toMatchObject(expected.slice(1))
  expect((await money(owner)).balance).toBe('140')
})

test('an entry that matches a typed one is offered as a merge, whichever came first', async () => {
  const [owner, payer] = [await signIn(server), await client()]
  const gig = await record(owner, 'income', '450', { note: 'gig', date: daysAgo(2) })
  await record(owner, 'income', '80', { date: daysAgo(9) })
  await transfer(payer, owner.address, '450')
  await transfer(payer, owner.address, '80')
  await expect.poll(() => money(owner)).toMatchObject({ balance: '1060', merges: [{ typed: { note: 'gig' } }] })
  expect((await owner.get('/v1/recall')).opener).toContain('in your ledger twice')
  expect(await owner.post(`/v1/ledger/${gig.entry.id}/merge`)).toMatchObject({
    balance: '610',
    entry: { origin: 'wallet', note: 'gig' },
  })
  await owner.post('/v1/ledger/undo')
  expect(await money(owner)).toMatchObject({ balance: '1060', merges: [{ seen: { note: '' } }] })
  await owner.post(`/v1/ledger/${gig.entry.id}/keep`)

  const { entry } = await record(owner, 'income', '81')
  expect((await money(owner)).merges).toEqual([])
  await owner.post(`/v1/ledger/${entry.id}/correct`, { amount: '80' })
  expect((await money(owner)).merges).toMatchObject([{ typed: { id: entry.id }, seen: { amount: '80' } }])
})

test('income that a reorg drops leaves the ledger', async () => {
  const [owner, payer] = [await signIn(server), await client()]
  const id = await server.network.client.snapshot()
  await transfer(payer, owner.address, '70')
  await expect.poll(() => money(owner)).toMatchObject({ balance: '70' })
  await server.network.client.revert({ id })
  await expect
    .poll(() => server.network.client.mine({ blocks: 5 }).then(() => money(owner)))
    .toMatchObject({ balance: '0' })
})

test('an entry’s type is corrected, and an undo that is sent twice takes back one edit', async () => {
  const owner = await signIn(server)
  const { entry } = await owner.post('/v1/ledger', { type: 'income', amount: '12' })
  expect(await owner.post(`/v1/ledger/${entry.id}/correct`, { type: 'expense' })).toMatchObject({ balance: '-12' })
  const undo = `/v1/ledger/undo?step=${(await owner.get('/v1/money')).undoStep}`
  expect(await owner.post(undo)).toMatchObject({ balance: '12', entry: { type: 'income' } })
  await expect(owner.post(undo)).rejects.toThrow('NOT_LATEST')

  await owner.post('/v1/ledger', { type: 'opening', amount: '5' })
  await expect(owner.post('/v1/ledger/opening/correct', { type: 'income' })).rejects.toThrow('starting balance cannot')
  await expect(owner.post(`/v1/ledger/${entry.id}/correct`, { type: 'opening' })).rejects.toThrow('INVALID_REQUEST')
})
