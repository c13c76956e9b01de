import { afterAll, describe, expect, it } from 'vitest'
import * as Calendar from '../../../shared/calendar.ts'
import { testUsdcAbi } from '../../../shared/generated/abi.ts'
import { change } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY } from '../../../shared/time.ts'
import { inDays } from '../../testing/calendar.ts'
import { codes } from '../../testing/chat.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import { lookAhead } from '../forecast/feature.ts'

const server = await startServer()
afterAll(() => server.stop())
const { network } = server

const tax = (terms) => change('standing', 'Tax', { name: 'Tax', ...terms })
const ask = (owner, ...changes) => owner.post('/v1/changes', { changes })
const proposalsOf = async (owner) => (await owner.get('/v1/proposals')).items
const earn = async (owner, amount, more) => (await owner.post('/v1/ledger', { type: 'income', amount, ...more })).entry

async function setAside(owner) {
  await caughtUp(server, owner)
  return (await owner.get('/v1/money')).goals[0]?.setAside
}

async function saver(terms = { percent: 25 }) {
  const owner = await signIn(server)
  await ask(owner, tax(terms))
  return owner
}

async function payer(wallet) {
  const account = wallet ?? (await network.account())
  await network.mint(account.address, '1000')
  return (to, amount) =>
    network.write(account, {
      address: network.token,
      abi: testUsdcAbi,
      functionName: 'transfer',
      args: [to, Money.from(amount)],
    })
}

const mined = (owner) => () => network.client.mine({ blocks: 5 }).then(() => setAside(owner))
const patiently = { timeout: 30_000 }

/** Makes the follower read an owner's whole journal again, as it may after a crash. */
async function replay({ address }) {
  await server.restart({ start: false })
  await server.context.db.sql
    .deleteFrom('cursors')
    .where('owner', '=', address)
    .where('follower', '=', 'savings')
    .execute()
  await server.restart()
}

describe('a share of each income', () => {
  it('starts and rises at once, and takes a signature to fall, to be capped or to end', async () => {
    const owner = await saver()
    expect((await ask(owner, tax({ percent: 30, weekly: '5' }))).applied).toHaveLength(1)
    const looser = [{ percent: 29, weekly: '5' }, { percent: 30 }, { percent: 30, weekly: '5', upTo: '900' }].map(tax)
    for (const one of [...looser, change('standing', 'Tax', null)])
      expect(await ask(owner, one)).toMatchObject({ applied: [], proposals: [{ needsSignature: true }] })
    await expect(ask(owner, tax({}))).rejects.toThrow('Give a share')

    await ask(owner, change('goal', 'Tax', { name: 'Tax', target: '1' }))
    await ask(owner, change('goal', 'Tax', null))
    await earn(owner, '100')
    expect(await setAside(owner)).toBe('30')
  })

  it('applies once, and not to income from before it began', async () => {
    const owner = await signIn(server)
    const old = await earn(owner, '1000')
    await ask(owner, tax({ percent: 25 }))
    await owner.post(`/v1/ledger/${old.id}/correct`, { note: 'gig' })
    await earn(owner, '1000', { date: inDays(server, -3) })
    await owner.post('/v1/ledger', { type: 'opening', amount: '500' })
    await earn(owner, '10.03')
    expect(await setAside(owner)).toBe('2.5')
    await ask(owner, tax({ percent: 50 }))
    await replay(owner)
    expect(await setAside(owner)).toBe('2.5')

    const other = await signIn(server)
    await other.post('/v1/memory/import', await owner.get('/v1/memory/export'))
    expect(await setAside(other)).toBe('2.5')
  })

  it('only offers a release when an income is corrected or deleted, and drops the offer on undo', async () => {
    const owner = await saver()
    const { id } = await earn(owner, '4000')
    await setAside(owner)
    await owner.send('DELETE', `/v1/ledger/${id}`)
    expect(await setAside(owner)).toBe('1000')
    expect(await proposalsOf(owner)).toMatchObject([{ needsSignature: true, changes: [{ value: { setAside: '0' } }] }])
    await owner.post('/v1/ledger/undo')
    expect([await setAside(owner), await proposalsOf(owner)]).toEqual(['1000', []])

    await owner.post(`/v1/ledger/${id}/correct`, { amount: '400' })
    await earn(owner, '40')
    expect(await setAside(owner)).toBe('1010')
    await owner.accept((await proposalsOf(owner))[0])
    expect(await setAside(owner)).toBe('110')
  })

  it.each([
    ['merge', '20'],
    ['keep', '40'],
  ])('counts a typed income and its twin from the chain once, and after “%s” holds %s', async (answer, held) => {
    const owner = await saver()
    const { id } = await earn(owner, '80')
    await (await payer())(owner.address, '80')
    await expect.poll(async () => (await owner.get('/v1/money')).merges, patiently).toHaveLength(1)
    expect(await setAside(owner)).toBe('20')
    await owner.post(`/v1/ledger/${id}/${answer}`)
    expect([await setAside(owner), await proposalsOf(owner)]).toEqual([held, []])
  })

  it('leaves out a loan that is repaid, until that match is undone', async () => {
    const [owner, priya] = [await saver(), await network.account()]
    await owner.set(change('contact', 'Priya', { name: 'Priya', address: priya.address }))
    await owner.post('/v1/debts', { direction: 'in', kind: 'loan', name: 'Priya', amount: '60' })
    const { subject: id } = (await owner.get('/v1/journal?type=debt.added')).items[0]
    await (await payer(priya))(owner.address, '100')
    await expect.poll(() => setAside(owner), patiently).toBe('10')
    const [repayment] = (await owner.get(`/v1/debts/${id}`)).repayments
    expect((await owner.send('DELETE', `/v1/debts/${id}/repayments/${repayment.id}`)).status).toBe(200)
    expect(await setAside(owner)).toBe('25')
  })

  it('is taken back by a reorg, and applied once when the income comes again', async () => {
    const [owner, send] = [await saver(), await payer()]
    const id = await network.client.snapshot()
    await send(owner.address, '400')
    await expect.poll(() => setAside(owner), patiently).toBe('100')
    await network.client.revert({ id })
    await expect.poll(mined(owner), patiently).toBe('0')
    await send(owner.address, '400')
    await expect.poll(mined(owner), patiently).toBe('100')
    await replay(owner)
    expect(await setAside(owner)).toBe('100')
  })
})

describe('paying from a goal', () => {
  const from = (owner, amount, key, to = randomAddress()) =>
    owner.post('/v1/goal-payments', { goal: 'Trip', to, amount }, key)
  async function traveller(amount) {
    const owner = await fundedOwner(server)
    await owner.set(change('goal', 'Trip', { name: 'Trip', setAside: amount }))
    return owner
  }

  it('is held if it dips into the goal, and lowers it once when it is signed and paid', async () => {
    const owner = await traveller('990')
    const to = randomAddress()
    const payment = await from(owner, '60', 'flight', to)
    expect([payment.status, payment.goal, codes(payment)]).toEqual(['held', 'Trip', ['BELOW_RESERVE']])
    expect((await from(owner, '60', 'flight', to)).id).toBe(payment.id)
    expect(await setAside(owner)).toBe('990')
    await owner.until(await owner.approve(payment))
    expect([await setAside(owner), await proposalsOf(owner)]).toEqual(['930', []])
    await replay(owner)
    expect(await setAside(owner)).toBe('930')
    expect(await owner.reasons(randomAddress(), '11')).toEqual(['BELOW_RESERVE'])
  })

  it('releases nothing without a signature, however many payments the rules allow', async () => {
    const owner = await traveller('900')
    for (const amount of ['60', '40']) await owner.until(await from(owner, amount))
    expect(await setAside(owner)).toBe('900')
    expect(await owner.reasons(randomAddress(), '1')).toEqual(['BELOW_RESERVE'])
    const [offer, another] = await proposalsOf(owner)
    expect(another).toBeUndefined()
    await expect(owner.post(`/v1/proposals/${offer.id}/accept`, {})).rejects.toThrow('SIGNATURE_REQUIRED')
    await owner.accept(offer)
    expect(await setAside(owner)).toBe('800')
  })

  it('refuses an unknown goal, and the key of a payment that named none', async () => {
    await expect(from(await signIn(server), '5')).rejects.toThrow('no goal')
    const [owner, to] = [await traveller('990'), randomAddress()]
    await owner.pay(to, '60', 'plain')
    await expect(from(owner, '60', 'plain', to)).rejects.toThrow('IDEMPOTENCY_CONFLICT')
  })
})

// Last, since it moves the server's clock.
it('sets a weekly amount aside once for each Monday, through a restart and time off, until the goal is reached', async () => {
  const { account } = await saver({ weekly: '20', upTo: '70' })
  async function after(days) {
    server.skip(days * DAY)
    await lookAhead(server.context)
    return setAside(await signIn(server, account))
  }
  expect(await after(0)).toBeUndefined()
  expect(await after(8 - Calendar.weekday(inDays(server, 0)))).toBe('20')
  await server.restart()
  expect(await after(6)).toBe('20')
  expect(await after(8)).toBe('60')
  expect(await after(14)).toBe('70')
})
