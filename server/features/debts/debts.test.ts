import { afterAll, describe, expect, test } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import * as PaymentLink from '../../../shared/reading/payment-link.ts'
import { connectAgent } from '../../testing/agent.ts'
import { debtsOf } from '../../testing/debts.ts'
import { caughtUp } from '../../testing/followers.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
const { network } = server
afterAll(() => server.stop())

async function setUp({ vault = true } = {}) {
  const owner = await (vault ? fundedOwner(server) : signIn(server))
  const undo = ({ id, repayments }) => owner.send('DELETE', `/v1/debts/${id}/repayments/${repayments[0].id}`)
  const mark = ({ id }, how, amount?) => owner.post(`/v1/debts/${id}/repayments`, { how, amount })
  const split = (total, names, more = {}) => owner.post('/v1/debts/split', { total, with: names, ...more })
  return { owner, undo, mark, split, ...debtsOf(network, owner) }
}
const LOAN = { kind: 'loan' }
const NOTHING = { income: '0', spent: '0' }

describe('money that arrives', () => {
  test('settles the debt of that amount, else the oldest, in part or whole', async () => {
    const { owner, friend, add, left, month } = await setUp()
    const acme = await friend('Acme')
    const debts = [await add('in', 'acme', '100'), await add('in', 'Acme', '40', { memo: 'logo' })]
    debts.push(await add('in', 'Acme', '70', { date: '2020-01-01' }))
    await acme.send('40')
    await expect.poll(() => left(...debts)).toEqual(['100', '0', '70'])
    await acme.send('80', owner.address)
    await expect.poll(() => left(...debts)).toEqual(['90', '0', '0'])
    await acme.send('95')
    await expect.poll(() => left(...debts)).toEqual(['0', '0', '0'])
    expect(await month()).toEqual({ income: '215', spent: '0' })
    expect((await owner.get('/v1/ledger?search=logo')).items).toMatchObject([{ amount: '40' }])
  })

  test('is not income where it repays a loan, and counts once however often its event is read', async () => {
    const { owner, friend, add, left, month, undo, get, all } = await setUp()
    const loan = await add('in', 'Sam', '20', LOAN)
    const sam = await friend('Sam')
    await sam.send('50')
    await expect.poll(() => left(loan)).toEqual(['0'])
    const later = await add('in', 'Sam', '30', LOAN)
    await caughtUp(server, owner)
    await server.context.db.sql.deleteFrom('cursors').where('owner', '=', owner.address).execute()
    await caughtUp(server, owner)
    expect([await left(later), await month()]).toEqual([['30'], { income: '30', spent: '0' }])
    expect((await owner.get('/v1/ledger')).items).toMatchObject([{ amount: '50', excluded: '20' }])

    await undo(await get(loan))
    expect([await left(loan), await month()]).toEqual([['20'], { income: '50', spent: '0' }])
    const { suggestions } = await all()
    expect(suggestions).toMatchObject([{ debt: later.id }])
    await owner.post(`/v1/debts/${later.id}/match`, { entry: suggestions[0].entry.id })
    expect([await left(loan, later), await month()]).toEqual([['20', '0'], { income: '20', spent: '0' }])
  })

  test('from an unknown address is only suggested, and makes nobody trusted', async () => {
    const { owner, friend, add, left, all, month } = await setUp()
    await owner.set(change('newPayees', '', {}))
    const [stranger, other, bob] = [await friend(), await friend(), await friend('Bob')]
    const before = await owner.reasons(stranger.address, '5')
    const loan = await add('in', 'Priya', '20', LOAN)
    for (const [who, amount] of [
      [stranger, '20'],
      [stranger, '19'],
      [bob, '20'],
      [other, '20'],
    ])
      await who.send(amount)
    await expect.poll(month).toMatchObject({ income: '79' })
    const { suggestions } = await all()
    expect(suggestions.map(({ entry }) => entry.party)).toEqual([other.address, stranger.address])
    expect(await left(loan)).toEqual(['20'])

    await owner.post(`/v1/debts/${loan.id}/decline`, { entry: suggestions[0].entry.id })
    expect((await all()).suggestions).toEqual([suggestions[1]])
    const match = (debt) => owner.post(`/v1/debts/${debt.id}/match`, { entry: suggestions[1].entry.id })
    await Promise.all([match(loan), match(loan)])
    expect([await left(loan), await month()]).toEqual([['0'], { income: '59', spent: '0' }])
    await expect(match(await add('in', 'Raj', '20'))).rejects.toThrow('ENTRY_USED')
    expect(before).not.toEqual([])
    expect(await owner.reasons(stranger.address, '5')).toEqual(before)
  })

  test('as the net amount closes the debts both ways, and undoing it opens both', async () => {
    const { friend, add, left, month, undo, get } = await setUp()
    const sam = await friend('Sam')
    const debts = [await add('in', 'Sam', '30', LOAN), await add('out', 'Sam', '10')]
    await sam.send('20')
    await expect.poll(() => left(...debts)).toEqual(['0', '0'])
    expect(await month()).toEqual({ income: '0', spent: '10' })
    await undo(await get(debts[1]))
    expect([await left(...debts), await month()]).toEqual([['30', '10'], { income: '20', spent: '0' }])
  })

  test('takes the place of a repayment that was just marked as cash, also after a contact is renamed', async () => {
    const { owner, friend, add, mark, get, month } = await setUp()
    const sam = await friend('Sam')
    const loan = await add('in', 'Sam', '20', LOAN)
    await owner.set(
      change('contact', 'sam', null),
      change('contact', 'samuel', { name: 'Samuel', address: sam.address }),
    )
    await mark(loan, 'cash')
    await sam.send('20')
    await expect.poll(() => get(loan)).toMatchObject({ name: 'Samuel', repayments: [{ how: 'transfer' }] })
    expect(await month()).toEqual(NOTHING)
  })

  test('and is dropped by a reorg reopens the debt', async () => {
    const { friend, add, get, month, left } = await setUp()
    const sam = await friend('Sam')
    const loan = await add('in', 'Sam', '20', LOAN)
    const id = await network.client.snapshot()
    await sam.send('25')
    await expect.poll(() => left(loan)).toEqual(['0'])
    await network.client.revert({ id })
    await expect
      .poll(() => network.client.mine({ blocks: 5 }).then(() => get(loan)))
      .toMatchObject({ left: '20', status: 'open', repayments: [] })
    expect(await month()).toEqual(NOTHING)
  })
})

describe('the ledger', () => {
  test.each([
    ['in', 'invoice', 'cash', { income: '20', spent: '0' }],
    ['out', 'invoice', 'cash', { income: '0', spent: '20' }],
    ['in', 'invoice', 'forgiven', NOTHING],
    ['in', 'loan', 'cash', NOTHING],
    ['out', 'loan', 'cash', NOTHING],
    ['in', 'loan', 'forgiven', { income: '0', spent: '20' }],
    ['out', 'loan', 'forgiven', { income: '20', spent: '0' }],
  ])('for %s, %s, %s', async (direction, kind, how, expected) => {
    const { add, mark, month, undo, left } = await setUp({ vault: false })
    const debt = await add(direction, 'Sam', '20', { kind })
    expect(await month()).toEqual(NOTHING)
    const { debts } = await mark(debt, how)
    expect([debts[0].status, await month()]).toEqual([how === 'cash' ? 'paid' : how, expected])
    await undo(debts[0])
    expect([await left(debt), await month()]).toEqual([['20'], NOTHING])
  })

  test('holds only the owner’s share of a split, until its last debt is deleted', async () => {
    const { owner, split, month } = await setUp({ vault: false })
    const { debts } = await split('100', ['Sam', 'Priya'], { memo: 'electricity' })
    expect(debts.map(({ name, left }) => `${name} ${left}`)).toEqual(['Sam 33.33', 'Priya 33.33'])
    expect((await owner.get('/v1/ledger')).items).toMatchObject([{ amount: '33.34', note: 'electricity' }])
    await owner.send('DELETE', `/v1/debts/${debts[0].id}`)
    expect(await month()).toMatchObject({ spent: '33.34' })
    await owner.send('DELETE', `/v1/debts/${debts[1].id}`)
    expect(await month()).toEqual(NOTHING)
  })

  test('does not count again a bill or a loan that the vault paid, before or after it was recorded', async () => {
    const { owner, friend, split, add, month } = await setUp()
    const [shop, sam] = [await friend(), await friend('Sam')]
    await owner.post('/v1/payments', { to: shop.address, amount: '90', memo: 'electricity' })
    await owner.pay(sam.address, '20')
    await expect.poll(month).toMatchObject({ spent: '110' })
    await split('90', ['Sam', 'Priya'], { memo: 'the electricity bill' })
    await add('in', 'Sam', '20', LOAN)
    await add('in', 'Sam', '15', LOAN)
    await owner.until(await owner.pay(sam.address, '15'))
    await caughtUp(server, owner)
    expect(await month()).toEqual({ income: '0', spent: '30' })
  })
})

test('a request names the vault and what is left, in a link that reads back', async () => {
  const { owner, add, mark, get } = await setUp()
  const debt = await add('in', 'Acme', '2400', { memo: 'the website', due: '2020-01-10' })
  await mark(debt, 'cash', '400')
  const { message, link } = await owner.get(`/v1/debts/${debt.id}/request`)
  expect(message).toContain('Please send 2,000 USDC for the website (invoice 1), due Jan 10, 2020.')
  expect(PaymentLink.parse(link, { chainId: network.id, token: network.token })).toEqual({
    to: owner.vault,
    amount: 2_000_000_000n,
  })
  expect((await get(debt)).status).toBe('overdue')
})

test('a retry records once, and bad input is refused with its cause', async () => {
  const { owner, add, mark, split, all } = await setUp({ vault: false })
  const body = { direction: 'in', name: 'Sam', amount: '20' }
  const [{ debts }] = await Promise.all([owner.post('/v1/debts', body, 'k'), owner.post('/v1/debts', body, 'k')])
  const path = `/v1/debts/${debts[0].id}`
  for (const _ of [1, 2]) await owner.post(`${path}/repayments`, { how: 'cash', amount: '5' }, 'r')
  for (const key of ['k', 'r']) expect(await owner.get(`/v1/requests/${key}`)).toEqual({ state: 'done' })
  for (const [refused, cause] of [
    [() => owner.post('/v1/debts', { ...body, amount: '21' }, 'k'), 'IDEMPOTENCY_CONFLICT'],
    [() => add('in', 'Sam', '0'), 'more than 0'],
    [() => add('in', 'a\nb', '1'), 'one line'],
    [() => add('in', 'Sam', '1', { date: '2999-01-01' }), 'has not come yet'],
    [() => mark(debts[0], 'cash', '16'), 'Only 15 USDC'],
    [() => owner.post(`${path}/correct`, { amount: '4' }), 'settled already'],
    [() => split('10', ['Sam', 'SAM']), 'twice'],
    [() => split('10', ['Sam'], { share: '11' }), 'more than the whole'],
    [() => split('0.01', ['Sam']), 'nothing is owed'],
  ])
    await expect(refused()).rejects.toThrow(cause)
  expect((await owner.send('DELETE', path)).body.error.code).toBe('REPAID')
  expect((await (await signIn(server)).send('GET', path)).status).toBe(404)
  expect(await all()).toMatchObject({ owedToYou: '15', open: [{ left: '15' }] })
})

test('an agent can neither read debts nor settle them', async () => {
  const { owner, add } = await setUp()
  const { id } = await add('out', 'Sam', '5')
  const agent = await connectAgent(server.url, owner)
  expect((await agent.send('GET', '/v1/debts')).status).toBe(403)
  expect((await agent.send('POST', `/v1/debts/${id}/settlement`, { amount: '5' })).status).toBe(403)
})

test('debts go with a wipe, and come back whole from an export, which reopens nothing paid since', async () => {
  const { owner, friend, add, split, mark, all, month, left } = await setUp()
  const sam = await friend('Sam')
  const invoice = await add('in', 'Acme', '50', { due: '2030-01-01' })
  await split('90', ['Sam', 'Priya'])
  await sam.send('30')
  await expect.poll(all).toMatchObject({ owedToYou: '80' })
  const [before, file] = [[await all(), await month()], await owner.get('/v1/memory/export')]

  await owner.set(change('wipe', '', {}))
  expect(await all()).toMatchObject({ open: [], closed: [] })
  expect((await owner.post('/v1/memory/import/preview', file)).counts.debts).toBe(3)
  expect((await owner.post('/v1/memory/import', file)).added.debts).toBe(3)
  expect([await all(), await month()]).toEqual(before)

  await mark(invoice, 'cash')
  expect((await owner.post('/v1/memory/import', file)).added.debts).toBeUndefined()
  await owner.post(`/v1/debts/${invoice.id}/correct`, { amount: '60' })
  expect((await owner.post('/v1/memory/import/preview', file)).conflicts).toMatchObject([{ key: `debt:${invoice.id}` }])
  await owner.post('/v1/memory/import?keepNewer=true', file)
  expect(await left(invoice)).toEqual(['10'])
  const broken = { ...file, debts: [{ ...file.debts[0], amount: '-1' }] }
  await expect(owner.post('/v1/memory/import', broken)).rejects.toThrow('In "debts", row 1')
})
