import { afterAll, expect, it } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import { scope } from '../../journal/journal.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import { spending } from './spending.ts'

const server = await startServer()
afterAll(() => server.stop())
const contact = (name, address) => change('contact', name, { name, address })
const payAll = async (owner, orders) => {
  const payments = []
  for (const [to, amount, memo] of orders) payments.push(await owner.post('/v1/payments', { to, amount, memo }))
  for (const payment of payments) if (payment.verdict === 'approve') await owner.until(payment)
  return payments
}

it('lists each address once, with all that is known of it, and to its owner alone', async () => {
  const owner = await fundedOwner(server)
  const [zoe, al, paid, blocked, forgotten] = Array.from({ length: 5 }, randomAddress)
  await owner.set(contact('Zoë', zoe), contact('al', al), contact('Landlord', al), contact('Gone', forgotten))
  await owner.set(change('trust', zoe, {}), change('payeeLimit', al, { amount: '800' }), change('block', blocked, {}))
  await owner.set(change('contact', 'Gone', null))
  await payAll(owner, [[paid, '1']])
  const plain = { names: [], ens: [], trusted: false, blocked: false }
  expect((await owner.get('/v1/payees')).items).toEqual([
    { ...plain, address: al, names: ['al', 'Landlord'], limit: '800' },
    { ...plain, address: zoe, names: ['Zoë'], trusted: true },
    { ...plain, address: paid, lastPaidAt: expect.any(Number) },
    { ...plain, address: blocked, blocked: true },
  ])
  expect(await (await signIn(server)).get('/v1/payees')).toEqual({ items: [] })
})

it('sums what was really paid, the signed payments too, for the top five payees and the rest', async () => {
  const owner = await fundedOwner(server)
  const payees = Array.from({ length: 7 }, randomAddress)
  await owner.set(contact('Ann', payees[6]))
  await payAll(owner, [...payees.map((to, index) => [to, `${index + 1}.000001`]), [payees[0], '200']])
  await owner.until(await owner.approve(await owner.pay(payees[6], '150')))
  const spent = await owner.get('/v1/spending?days=7')
  expect(spent).toMatchObject({ total: '178.000007', count: 8, others: '3.000002', days: { length: 7 } })
  expect(spent.payees[0]).toEqual({ address: payees[6], name: 'Ann', amount: '157.000001' })
  expect(spent.payees.map(({ address }) => address)).toEqual(payees.slice(2).reverse())
  expect(await (await signIn(server)).get('/v1/spending')).toMatchObject({ total: '0', count: 0, payees: [] })
  await expect(owner.get('/v1/spending?days=91')).rejects.toThrow('400')
})

it.each([
  ['Asia/Kathmandu', '2027-03-26T18:15Z', '2027-03-27T18:15Z', '2027-03-28T18:15Z'],
  ['Europe/Lisbon', '2027-03-27T00:00Z', '2027-03-28T00:00Z', '2027-03-28T23:00Z'],
])('cuts days at midnight in %s', async (name, ...midnights) => {
  const owner = await fundedOwner(server)
  await owner.set(change('timeZone', '', { name }))
  const times = midnights.map(Date.parse).flatMap((midnight) => [midnight - 1, midnight])
  const payments = await payAll(
    owner,
    times.map((_, index) => [randomAddress(), `${2 ** index}`]),
  )
  const at = { ...scope(server.context, owner.address), now: times[5] + DAY / 2 }
  for (const [index, { id }] of payments.entries())
    await at.sql.updateTable('actions').set({ countedAt: times[index] }).where('id', '=', id).execute()
  expect((await spending(at, 3)).days).toEqual([
    { date: '2027-03-27', amount: '6' },
    { date: '2027-03-28', amount: '24' },
    { date: '2027-03-29', amount: '32' },
  ])
})

it('finds payments and events by name, memo, address, amount and time', async () => {
  const owner = await fundedOwner(server)
  const [jose, other] = [randomAddress(), randomAddress()]
  await owner.set(contact('José', jose))
  const [rent, tip] = await payAll(owner, [
    [jose, '1304.5', 'Rent'],
    [other, '45.678', '10% tip at the Café'],
  ])
  const find = async (path, query) => (await owner.get(`${path}?${new URLSearchParams(query)}`)).items
  const payments = async (query) => (await find('/v1/payments', query)).map(({ id }) => id)
  for (const search of [
    'JOSE',
    ' rent ',
    jose.toLowerCase(),
    '1304.50',
    '$1,304.50',
    '1.304,5',
    'jose rent',
    'rent 1304.5',
  ])
    expect(await payments({ search }), search).toEqual([rent.id])
  for (const search of ['%', '45.678', '45.6780 USDC', 'cafe', 'cafe 45.678'])
    expect(await payments({ search }), search).toEqual([tip.id])
  expect(await payments({ search: 'jose tip' })).toEqual([])
  expect(await payments({ search: [...'abcdefghijklmnopqrstuvwxyzäöüßøåæ0123456789'].join(' ') })).toEqual([])
  expect(await payments({ search: '\u200b' })).toEqual([])
  expect(await payments({ until: tip.createdAt })).toEqual([rent.id])

  const events = async (query) => (await find('/v1/journal', { type: 'action', ...query })).map((one) => one.subject)
  for (const search of ['josé', 'RENT', 'rent jose']) expect(await events({ search }), search).toEqual([rent.id])
  expect(await events({ until: tip.createdAt })).toEqual([rent.id])
  expect(new Set(await events({ since: tip.createdAt }))).toEqual(new Set([tip.id]))
})

it('removes a payee whole or not at all, and lists them again once they are paid', async () => {
  const owner = await fundedOwner(server)
  const bob = randomAddress()
  const listed = async () => (await owner.get('/v1/payees')).items
  await owner.set(contact('Bob', bob), change('trust', bob, {}))
  await payAll(owner, [[bob, '1']])
  const changes = [change('contact', 'Bob', null), change('trust', bob, null), change('removedPayee', bob, {})]
  const { applied, proposals } = await owner.post('/v1/changes', { changes, together: true })
  expect([applied, await listed()]).toMatchObject([[], [{ names: ['Bob'], trusted: true }]])
  await owner.accept(proposals[0])
  expect(await listed()).toEqual([])

  await payAll(owner, [[bob, '2']])
  expect(await listed()).toMatchObject([{ address: bob, names: [], trusted: false }])
  expect(await owner.post('/v1/changes', { changes: changes.slice(2), together: true })).toMatchObject({
    proposals: [],
  })
  expect(await listed()).toEqual([])
})

it('refuses to make changes together that one signature cannot cover', async () => {
  const owner = await fundedOwner(server)
  const changes = Array.from({ length: 101 }, () => change('trust', randomAddress(), {}))
  await expect(owner.post('/v1/changes', { changes, together: true })).rejects.toThrow('One signature cannot')
  expect((await owner.get('/v1/proposals')).items).toEqual([])
})
