import { parseEventLogs } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { testUsdcAbi, vaultAbi } from '../../shared/generated/abi.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { DAY, MINUTE, toSeconds } from '../../shared/time.ts'
import { indexed } from '../chain/indexer/indexer.ts'
import { connectAgent } from '../testing/agent.ts'
import { backUp } from '../testing/backup.ts'
import { startFaulty } from '../testing/faulty.ts'
import { caughtUp } from '../testing/followers.ts'
import { signMove } from '../testing/move.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, type Owner, signIn } from '../testing/owner.ts'
import { startSeller } from '../testing/seller.ts'
import { startServer } from '../testing/server.ts'
import { reconciled } from '../testing/statement.ts'

const world = await startFaulty({}, {}, { upgraded: true })
const { server, network, proxy, agent, transfersTo } = world
const { client, token } = network
afterAll(() => world.stop())

let owner: Owner
/** The version 1 vault. */
let old: Owner['vault']
beforeEach(async () => {
  proxy.strikes = () => false
  owner = await fundedOwner(server)
  old = owner.vault
  await read()
})

/** Waits until the indexer and the ledger have dealt with all that is on the chain. */
async function read() {
  await client.mine({ blocks: 1 })
  const head = Number(await client.getBlockNumber())
  await expect.poll(() => indexed(server.context.db)).toBeGreaterThanOrEqual(head)
  await caughtUp(server, owner)
}
const events = async (type) => (await owner.get(`/v1/journal?type=${type}&limit=100`)).items.reverse()
const types = async (area) => (await events(area)).map(({ type }) => type.split('.')[1])
const vault = async () => (await owner.get('/v1/overview')).vault
const onOld = (functionName, ...args) =>
  network.write(owner.account, { address: old, abi: vaultAbi, functionName, args })
const grantOnOld = () => onOld('setMandate', agent, token, Money.from('500'), Money.from('1000'), inDays(90), false)
const inDays = (days) => toSeconds(Date.now() + days * DAY)
const dropBroadcasts = () => (proxy.strikes = (name) => name === 'broadcast dropped')

async function sendTo(to, amount, debtor?) {
  const from = debtor ?? (await network.account())
  await network.mint(from.address, amount)
  await network.write(from, {
    address: token,
    abi: testUsdcAbi,
    functionName: 'transfer',
    args: [to, Money.from(amount)],
  })
}

async function schedule() {
  const when = { date: new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10), every: 'week', times: 4 }
  const { proposal } = await owner.post('/v1/schedules', { to: randomAddress(), amount: '30', when })
  await owner.accept(proposal)
  return proposal.changes[0].subject
}

test('a move is one event, after which the new vault pays, under the same ids, and the books agree', async () => {
  const [payee, friend] = [randomAddress(), randomAddress()]
  await owner.onVault('setAllowed', [payee], true)
  const before = await owner.until(await owner.pay(payee, '60', 'first'))
  const held = await owner.pay(friend, '150')
  await schedule()
  await read()
  const [told, ledger, { mandate }] = [await types('vault'), await owner.get('/v1/ledger'), await vault()]
  expect(await vault()).toMatchObject({ address: old, version: 1, predecessor: null })

  await owner.move()
  await read()
  expect(await types('vault')).toEqual([...told, 'moved'])
  expect(await events('vault.moved')).toMatchObject([{ data: { vault: owner.vault, predecessor: old } }])
  expect(await owner.get('/v1/ledger')).toEqual(ledger)
  const state = { address: owner.vault, version: 2, predecessor: old, balance: '940', predecessorBalance: '0' }
  expect(await vault()).toMatchObject({ ...state, mandate, allowlist: [payee], window: [{ amount: '60' }] })
  expect((await owner.get('/v1/schedules')).items.map(({ renewal }) => renewal)).toEqual([undefined])
  expect((await owner.get('/v1/proposals')).items).toEqual([])

  expect((await owner.pay(payee, '60', 'first')).id).toBe(before.id)
  await owner.until(await owner.approve(await owner.until(held, 'held')))
  await owner.until(await owner.pay(payee, '5'))
  for (const to of [old, network.factory2]) expect(await owner.reasons(to, '1')).toEqual(['INVALID_PAYEE'])
  const { opening, items } = await reconciled(network, owner)
  expect([opening, ...items.map(({ amount }) => amount)]).toEqual(['0', '1000', '-60', '-150', '-5'])
})

test('a new owner of an upgraded server gets version 2, which a later version 1 vault does not displace', async () => {
  owner = await fundedOwner(server, { version: 2 })
  const { vault: address } = owner
  await owner.createVault()
  await read()
  await owner.until(await owner.pay(randomAddress(), '60'))
  expect(await vault()).toMatchObject({ address, version: 2, predecessor: null, balance: '1940' })
  expect((await events('vault.created'))[1].summary).toContain('goes on using your version 2 vault')
  await reconciled(network, owner)
  await sendTo((await events('vault.created'))[1].data.vault, '25')
  await read()
  expect((await events('vault.deposit')).at(-1).summary).toContain('which Bursar does not use')
})

test('money at the old address is shown and is income once, and a request names the new one', async () => {
  const debtor = await network.account()
  await owner.set(Kinds.change('contact', 'Priya', { name: 'Priya', address: debtor.address }))
  await owner.move()
  await read()
  expect((await owner.say('request 25 from Priya')).reply).toContain(owner.vault)
  await sendTo(old, '25', debtor)
  await read()
  expect(await vault()).toMatchObject({ balance: '1000', predecessorBalance: '25' })
  expect((await events('vault.deposit')).at(-1)).toMatchObject({ data: { amount: '25', oldVault: old } })
  const statement = await owner.get('/v1/statement?from=2020-01-01&to=2100-01-01')
  expect(statement).toMatchObject({ closing: '1025', notes: [expect.stringContaining('25 USDC is at the old one')] })

  await onOld('withdraw', token, owner.vault, Money.from('25'))
  await read()
  expect(await vault()).toMatchObject({ balance: '1025', predecessorBalance: '0' })
  expect((await types('vault')).slice(-3)).toEqual(['moved', 'deposit', 'swept'])
  expect((await owner.get('/v1/ledger')).items).toMatchObject([{ type: 'income', amount: '25' }])
  expect((await reconciled(network, owner)).items.map(({ amount }) => amount)).toEqual(['1000', '25'])
})

test('money at the new address before the move is said to wait there, and arrives with it', async () => {
  await sendTo((await signMove(network, owner.account)).vault, '25')
  await read()
  expect((await events('vault.deposit')).at(-1).summary).toContain('It waits there until you move')
  await reconciled(network, owner)
  await owner.move()
  await read()
  expect((await reconciled(network, owner)).items.map(({ amount }) => amount)).toEqual(['1000', '25'])
  await sendTo(owner.vault, '5')
  await read()
  expect((await events('vault.deposit')).at(-1).summary).toMatch(/^Your vault received 5 USDC/)
})

test('a mandate that the old vault gets again is not used, and its unpause lifts no freeze', async () => {
  await owner.move()
  await grantOnOld()
  await network.mint(old, '500')
  await read()
  expect((await events('vault.mandate')).at(-1).summary).toContain('Bursar does not use it')
  const payee = randomAddress()
  const { id } = await owner.until(await owner.pay(payee, '60'))
  expect([await network.balanceOf(old), await network.balanceOf(owner.vault)]).toEqual(['500', '940'])

  const replay = { address: old, abi: vaultAbi, functionName: 'pay', args: [id, token, payee, Money.from('60')] }
  await network.write(privateKeyToAccount(network.agentKey), replay)
  await expect.poll(() => events('vault.alarm')).toMatchObject([{ data: { amount: '60' } }])

  await owner.set(Kinds.change('freeze', '', {}))
  await expect.poll(vault).toMatchObject({ paused: true })
  await onOld('pause')
  await onOld('unpause')
  await read()
  expect(await types('vault')).not.toContain('unpaused')
  expect((await owner.get('/v1/memory?kind=freeze')).items).toHaveLength(1)
})

test('an owner who pauses the old vault is told that the new one is not paused', async () => {
  await owner.move()
  await onOld('pause')
  await read()
  expect((await events('vault')).at(-1)).toMatchObject({
    type: 'vault.pauseMissed',
    summary: expect.stringContaining(`does not pause your vault at ${owner.vault}`),
  })
})

test('a vault made by createVault takes over too, and its schedules are to be signed anew', async () => {
  const payee = randomAddress()
  const paid = await owner.until(await owner.pay(payee, '60', 'first'))
  await onOld('revokeMandate', agent, token)
  await read()
  // It has the epoch that the new vault starts in, and still does not hold there.
  await schedule()
  await owner.createVault({ version: 2, deposit: '10' })
  await read()
  expect((await types('vault')).slice(-4)).toEqual(['mandate', 'moved', 'mandate', 'deposit'])
  expect(await vault()).toMatchObject({ version: 2, predecessor: old, balance: '10', predecessorBalance: '940' })
  expect((await owner.get('/v1/schedules')).items).toMatchObject([{ renewal: 'voided' }])
  await expect.poll(async () => (await owner.get('/v1/proposals')).items).toHaveLength(1)
  expect((await owner.pay(payee, '60', 'first')).id).toBe(paid.id)
  await onOld('withdraw', token, owner.vault, Money.from('940'))
  await read()
  expect((await reconciled(network, owner)).items.map(({ amount }) => amount)).toEqual(['1000', '-60', '10'])

  // This raises the old vault's epoch, as a move would have.
  await grantOnOld()
  await onOld('revokeMandate', agent, token)
  await read()
  expect((await owner.get('/v1/schedules')).items).toMatchObject([{ renewal: 'voided' }])
})

test('a move whose forms came one by one is told as what it is, and the books agree once it is finished', async () => {
  const { vault: to } = await signMove(network, owner.account)
  await onOld('revokeMandate', agent, token)
  await onOld('withdraw', token, to, Money.from('1000'))
  await read()
  expect((await types('vault')).slice(-2)).toEqual(['mandate', 'withdrawal'])
  await reconciled(network, owner)
  await owner.createVault({ version: 2, deposit: '10' })
  await read()
  expect((await reconciled(network, owner)).items.map(({ amount }) => amount)).toEqual(['1000', '10'])
  expect((await owner.get('/v1/ledger')).items).toEqual([])
})

describe('what is under way during a move', () => {
  test('a queued payment, one that the owner approved, and a void go to the new vault', async () => {
    const id = await schedule()
    await server.restart({ start: false })
    const payments = [
      await owner.pay(randomAddress(), '60'),
      await owner.approve(await owner.pay(randomAddress(), '150')),
    ]
    await owner.set(Kinds.change('schedule', id, null))
    await owner.move()
    await owner.get('/v1/overview?refresh=true')
    server.app.start()
    for (const payment of payments) expect(await transfersTo((await owner.until(payment)).to)).toHaveLength(1)
    await expect
      .poll(() => client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'used', args: [id] }))
      .toBe(true)
    expect(await network.balanceOf(owner.vault)).toBe('790')
    expect([...(await events('vault.alarm')), ...(await events('call.failed'))]).toEqual([])
  })

  test('an approved payment and a void go there too while the move’s logs are unread', async () => {
    const id = await schedule()
    await server.restart({ start: false })
    const payment = await owner.approve(await owner.pay(randomAddress(), '150'))
    await owner.set(Kinds.change('schedule', id, null))
    await owner.move()
    const { serves } = proxy
    let allowLogs: () => void
    const logsAllowed = new Promise((resolve) => (allowLogs = resolve))
    proxy.serves = async (request, upstream) => {
      if (request.method === 'eth_getLogs') await logsAllowed
      return serves(request, upstream)
    }
    onTestFinished(() => allowLogs())
    server.app.start()
    const statusOf = async () => (await owner.get(`/v1/payments/${payment.id}`)).status
    await expect.poll(statusOf).not.toBe('queued')
    allowLogs()
    expect(await transfersTo((await owner.until(payment)).to)).toHaveLength(1)
    await expect
      .poll(() => client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'used', args: [id] }))
      .toBe(true)
    expect(await events('call.failed')).toEqual([])
  })

  test('a payment that meets the emptied vault, before the server knows of the move, is sent again', async () => {
    await server.restart({ start: false })
    const payment = await owner.pay(randomAddress(), '60')
    const { to, data } = await signMove(network, owner.account)
    await client.setAutomine(false)
    onTestFinished(() => client.setAutomine(true))
    server.app.start()
    await expect.poll(async () => (await client.getTxpoolStatus()).pending).toBeGreaterThan(0)
    const fees = { maxFeePerGas: 10n ** 12n, maxPriorityFeePerGas: 10n ** 12n }
    await client.sendTransaction({ to, data, gas: 3_000_000n, ...fees })
    await client.mine({ blocks: 1 })
    await client.setAutomine(true)
    const paid = await owner.until(payment)
    expect(await transfersTo(payment.to)).toEqual([paid.txHash])
    const { logs } = await client.getTransactionReceipt({ hash: paid.txHash })
    expect(parseEventLogs({ abi: vaultAbi, eventName: 'Paid', logs })[0].address).not.toBe(old.toLowerCase())
  })

  test('a signed payment is paid once, by the new vault, though the old one could pay again', async () => {
    dropBroadcasts()
    const payment = await owner.until(await owner.pay(randomAddress(), '60'), 'submitted')
    await owner.move()
    await grantOnOld()
    await network.mint(old, '500')
    await read()
    proxy.strikes = () => false
    await owner.until(payment)
    expect(await transfersTo(payment.to)).toHaveLength(1)
    expect([await network.balanceOf(old), await network.balanceOf(owner.vault)]).toEqual(['500', '940'])
  })

  test('a freeze whose pause was not mined pauses the new vault', async () => {
    dropBroadcasts()
    await owner.set(Kinds.change('freeze', '', {}))
    await owner.move()
    await read()
    proxy.strikes = () => false
    await expect.poll(vault).toMatchObject({ address: owner.vault, paused: true })
  })
})

test('a reorg of the move goes back to the old vault, and the move can be mined again', async () => {
  const signed = await signMove(network, owner.account)
  const request = await client.prepareTransactionRequest({ to: signed.to, data: signed.data, gas: 3_000_000n })
  const serializedTransaction = await client.signTransaction(request)
  const before = await client.getBlockNumber()
  await client.sendRawTransaction({ serializedTransaction })
  await expect.poll(() => events('vault.moved')).toHaveLength(1)
  const payment = await owner.until(await owner.pay(randomAddress(), '60'))
  await world.reorg(Number((await client.getBlockNumber()) - before))
  await read()
  await expect.poll(vault).toMatchObject({ address: old, version: 1, balance: '940' })
  await owner.until(payment)
  await reconciled(network, owner)

  await network.mint(old, '60')
  await client.sendRawTransaction({ serializedTransaction })
  await read()
  owner.vault = signed.vault
  expect(await vault()).toMatchObject({ address: signed.vault, balance: '1000', predecessorBalance: '0' })
  expect(await transfersTo(payment.to)).toHaveLength(1)
  expect(await types('vault')).toEqual(['created', 'mandate', 'deposit', 'moved', 'deposit'])
  await reconciled(network, owner)
})

test('no order from either side of a move is paid again, after a restore or with the database lost', async () => {
  const restore = await backUp(server)
  const orders = ['before', 'after'].map((key) => [randomAddress(), '60', key])
  const first = await owner.until(await owner.pay(...orders[0]))
  await owner.move()
  await read()
  const second = await owner.until(await owner.pay(...orders[1]))

  await restore()
  owner = await signIn(server, owner.account)
  await owner.set(Kinds.change('review', '', null))
  expect(await events('vault.moved')).toHaveLength(1)
  for (const [index, { id }] of [first, second].entries())
    expect(await owner.pay(...orders[index])).toMatchObject({ id, status: 'confirmed' })
  await reconciled(network, owner)

  await server.restart({ start: false })
  onTestFinished(() => server.app.start())
  const anew = await startServer({ network, start: false })
  onTestFinished(() => anew.stop())
  owner = await signIn(anew, owner.account)
  anew.app.start()
  await expect.poll(async () => (await owner.get('/v1/payments?status=confirmed')).items).toHaveLength(2)
  for (const [index, { id }] of [first, second].entries())
    expect(await owner.pay(...orders[index])).toMatchObject({ id, status: 'confirmed' })
  expect(await network.balanceOf(owner.vault)).toBe('880')
})

// Last, since it moves the clocks.
test('an x402 authorisation ends with the move, and the new vault makes the next', async () => {
  const seller = await startSeller(network)
  onTestFinished(() => seller.stop())
  const shopper = await connectAgent(server.url, owner, { payees: [seller.payTo] })
  const goods = `${seller.url}/goods/3`
  const paymentRequired = (await fetch(goods)).headers.get('PAYMENT-REQUIRED')
  const buy = (key) => shopper.post('/v1/x402', { paymentRequired }, key)
  const first = await buy('first')
  await owner.move()
  await read()
  expect((await fetch(goods, { headers: first.headers })).status).toBe(402)
  expect(await buy('first')).toMatchObject({ id: first.id, headers: null, note: expect.stringContaining('has moved') })
  const second = await buy('second')
  expect((await fetch(goods, { headers: second.headers })).status).toBe(200)
  await owner.until(second)

  await client.increaseTime({ seconds: toSeconds(15 * MINUTE) })
  await client.mine({ blocks: 1 })
  server.skip(15 * MINUTE)
  await owner.until(first, 'expired')
  expect(await shopper.get('/v1/budget')).toMatchObject({ spent: '3' })
  expect((await reconciled(network, owner)).closing).toBe('997')
})
