import Papa from 'papaparse'
import { erc20Abi, keccak256, maxUint256 } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, expect, test } from 'vitest'
import { withBursar } from '../../../client/fetch.ts'
import { MAX_LINES } from '../../../shared/api/statement.ts'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import * as Movements from '../../actions/movements.ts'
import { transact } from '../../journal/journal.ts'
import { connectAgent } from '../../testing/agent.ts'
import { backUp } from '../../testing/backup.ts'
import { caughtUp } from '../../testing/followers.ts'
import { startMarkets } from '../../testing/markets.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startSeller } from '../../testing/seller.ts'
import { startServer } from '../../testing/server.ts'
import { reconciled } from '../../testing/statement.ts'
import { NO_DETAILS } from './read-log.ts'

const markets = await startMarkets()
const { server } = markets
const { url, network } = server
const seller = await startSeller(network)
afterAll(() => markets.stop().then(seller.stop))

const transfer = (from, to, amount) =>
  network.write(from, {
    address: network.token,
    abi: erc20Abi,
    functionName: 'transfer',
    args: [to, Money.from(amount)],
  })

async function client() {
  const account = await network.account()
  await network.mint(account.address, '5000')
  return account
}

async function file(owner, format) {
  const reply = await fetch(`${url}/v1/statement?format=${format}&from=2020-01-01`, {
    headers: { Authorization: `Bearer ${owner.token}` },
  })
  expect(reply.headers.get('Content-Type')).toBe('text/csv; charset=utf-8')
  return Papa.parse(await reply.text(), { header: true, skipEmptyLines: true })
}

test('every kind of movement is listed, and they add up to the chain’s balance', async () => {
  const [{ id: market, name: marketName }] = server.context.catalogue
  const owner = await markets.saver(market)
  const [acme, alice, thief] = [await client(), randomAddress(), randomAddress()]
  await owner.set(
    Kinds.change('contact', 'acme', { name: 'Acme', address: acme.address }),
    Kinds.change('contact', 'alice', { name: 'Alice', address: alice }),
  )
  const agent = await connectAgent(url, owner, { payees: [seller.payTo] })

  const received = await transfer(acme, owner.vault, '400.123456')
  await transfer(acme, owner.vault, '0.000007')
  await transfer(acme, owner.address, '45')
  const paid = await owner.until(await owner.post('/v1/payments', { to: alice, amount: '60', memo: 'dinner' }))
  await owner.until(await owner.approve(await owner.pay(alice, '150')))
  await owner.pay(alice, '160')
  await withBursar({ url, token: agent.token })(`${seller.url}/goods/0.015`)
  await owner.onVault('withdraw', network.token, owner.address, Money.from('50'))
  await transfer(owner.account, owner.vault, '20')
  await owner.get('/v1/overview?refresh=true')
  await owner.until(await owner.allocate(market, '100'))
  await owner.until((await owner.redeem({ amount: '30' }))[0])
  await owner.onVault('ownerRedeem', markets.addressOf(market), maxUint256, 0n)
  // The agent's key, used by somebody else, and with the id of an order that is still held.
  const { id } = await owner.pay(alice, '170')
  const args = [id, network.token, thief, Money.from('9')]
  await network.write(privateKeyToAccount(network.agentKey), {
    address: owner.vault,
    abi: vaultAbi,
    functionName: 'pay',
    args,
  })
  await owner.post('/v1/ledger', { type: 'expense', amount: '4.5', note: 'bus' })
  await owner.post('/v1/ledger', { type: 'opening', amount: '300' })
  await reconciled(network, owner)
  await caughtUp(server, owner)

  const statement = await reconciled(network, owner)
  expect(statement).toMatchObject({ opening: '0', vault: owner.vault, notes: [] })
  expect(statement.items).toMatchObject([
    { kind: 'deposit', amount: '1000', category: 'transfer' },
    { kind: 'deposit', amount: '400.123456', name: 'Acme', party: acme.address, category: 'income', txHash: received },
    { kind: 'deposit', amount: '0.000007', category: 'dust' },
    {
      kind: 'payment',
      amount: '-60',
      name: 'Alice',
      memo: 'dinner',
      category: 'food',
      orderedBy: 'owner',
      txHash: paid.txHash,
    },
    { kind: 'payment', amount: '-150', category: 'other' },
    { kind: 'x402', amount: '-0.015', party: seller.payTo, orderedBy: 'Researcher' },
    { kind: 'withdrawal', amount: '-50', name: 'Your wallet', category: 'transfer', orderedBy: 'owner' },
    { kind: 'deposit', amount: '20', category: 'transfer' },
    { kind: 'allocation', amount: '-100', name: marketName, category: 'transfer' },
    { kind: 'redemption', amount: '30', name: marketName },
    { kind: 'redemption', orderedBy: 'owner' },
    { kind: 'payment', amount: '-9', party: thief, orderedBy: 'unknown' },
  ])
  expect(statement.wallet).toMatchObject([{ amount: '45', name: 'Acme' }])
  expect(statement.typed).toMatchObject([{ amount: '-4.5', memo: 'bus', category: 'transport' }])

  await owner.post(`/v1/ledger/${paid.id}/correct`, { note: 'with a client', category: 'Business' })
  expect((await reconciled(network, owner)).items[3]).toMatchObject({ memo: 'with a client', category: 'business' })
  await owner.send('DELETE', `/v1/ledger/${paid.id}`)
  expect((await reconciled(network, owner)).items).toHaveLength(12)
})

test('in the files, amounts stay numbers and words stay text', async () => {
  const [owner, payee] = [await fundedOwner(server), randomAddress()]
  await owner.set(Kinds.change('contact', '@home', { name: '@home', address: payee }))
  const memo = '=HYPERLINK("x"), then;+1\nmore'
  const { txHash } = await owner.until(await owner.post('/v1/payments', { to: payee, amount: '60.5', memo }))
  await owner.post('/v1/ledger', { type: 'expense', amount: '3', note: '-2+3', category: '+cmd' })

  const { data: rows } = await file(owner, 'csv')
  expect(rows).toMatchObject([
    { Section: 'Vault', Type: 'Opening balance', Amount: '', Balance: '0' },
    { Amount: '1000', Balance: '1000' },
    { Amount: '-60.5', Balance: '939.5', Name: "'@home", Memo: `'${memo}`, 'Ordered by': 'owner', Transaction: txHash },
    { Type: 'Closing balance', Balance: '939.5' },
    { Section: 'Typed', Amount: '-3', Balance: '', Memo: "'-2+3", Category: "'+cmd" },
  ])

  const { data, meta } = await file(owner, 'koinly')
  const { blockNumber } = await network.client.getTransactionReceipt({ hash: txHash })
  const time = new Date(Number((await network.client.getBlock({ blockNumber })).timestamp) * 1000).toISOString()
  expect(meta.fields).toEqual(['Koinly Date', 'Amount', 'Currency', 'Label', 'Description', 'TxHash'])
  expect(data).toMatchObject([
    { Amount: '1000', Currency: 'USDC' },
    { 'Koinly Date': `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`, Amount: '-60.5', TxHash: txHash },
  ])
})

test('a request that cannot be met is refused with its cause, and an owner without a vault has empty balances', async () => {
  const owner = await fundedOwner(server)
  await expect(owner.get('/v1/statement?from=2026-02-01&to=2026-01-31')).rejects.toThrow(
    '400 INVALID_REQUEST: A statement cannot end',
  )
  await expect(owner.get('/v1/statement?from=2026-02-30')).rejects.toThrow('YYYY-MM-DD')
  await expect(owner.get('/v1/statement?to=9999-12-31')).rejects.toThrow('too far ahead')
  await expect(owner.get('/v1/statement?format=pdf')).rejects.toThrow('json, csv or koinly')
  await expect((await connectAgent(url, owner)).get('/v1/statement')).rejects.toThrow('403')
  expect(await (await signIn(server)).get('/v1/statement')).toMatchObject({
    vault: null,
    opening: '0',
    closing: '0',
    items: [],
    complete: true,
  })

  await reconciled(network, owner)
  const dust = { ...NO_DETAILS, kind: 'dust', at: Date.UTC(2021, 0, 5), block: 0, logIndex: 0, amount: 0n }
  await transact(server.context, owner.address, async (tx) => {
    for (let start = 0; start <= MAX_LINES; start += 500)
      await Movements.add(
        tx,
        Array.from({ length: 500 }, (_, n) => ({ ...dust, key: `${start + n}` })),
      )
  })
  await expect(owner.get('/v1/statement?from=2021-01-01&to=2021-01-31')).rejects.toThrow('413 TOO_LARGE')
})

test('a wipe leaves the bare movements, and an import brings their words back', async () => {
  const [owner, payee] = [await fundedOwner(server), randomAddress()]
  const agent = await connectAgent(url, owner, { payees: [payee] })
  const paid = await owner.until(await agent.post('/v1/payments', { to: payee, amount: '12', memo: 'secret' }))
  await caughtUp(server, owner)
  await owner.post(`/v1/ledger/${paid.id}/correct`, { category: 'hush' })
  await owner.post('/v1/ledger', { type: 'income', amount: '5', note: 'secret' })
  const before = await reconciled(network, owner)
  const exported = await owner.get('/v1/memory/export')

  await owner.set(Kinds.change('wipe', '', {}))
  const wiped = await reconciled(network, owner)
  expect(wiped.items).toMatchObject([{ amount: '1000' }, { amount: '-12', orderedBy: 'an agent' }])
  expect(JSON.stringify([wiped, await owner.get('/v1/memory/export')])).not.toMatch(/secret|hush|Researcher/)

  await owner.post('/v1/memory/import', exported)
  expect(await reconciled(network, owner)).toEqual(before)
  const other = await fundedOwner(server)
  await other.post('/v1/memory/import', exported)
  expect((await reconciled(network, other)).items).toHaveLength(1)
})

test('a new server begins with the balance that it finds, and an import gives it the earlier movements', async () => {
  const owner = await fundedOwner(server)
  await owner.until(await owner.post('/v1/payments', { to: randomAddress(), amount: '60', memo: 'rent' }))
  await caughtUp(server, owner)
  const before = await reconciled(network, owner)
  const exported = await owner.get('/v1/memory/export')

  await network.client.mine({ blocks: 300 })
  const next = await startServer({ network, chain: { agentKey: keccak256('0x01') } })
  try {
    const moved = await signIn(next, owner.account)
    expect(await reconciled(network, moved)).toMatchObject({
      opening: '940',
      items: [],
      notes: [expect.stringContaining('records of this vault begin')],
    })
    expect(await moved.get('/v1/statement?from=2020-01-01&to=2020-01-31')).toMatchObject({
      opening: null,
      closing: null,
    })
    for (const _ of [1, 2]) {
      await moved.post('/v1/memory/import', structuredClone(exported))
      expect(await reconciled(network, moved)).toEqual(before)
    }
  } finally {
    await next.stop()
  }
})

test('after a restore, what was paid since the backup is listed', async () => {
  const own = await startServer()
  try {
    const owner = await fundedOwner(own)
    await reconciled(own.network, owner)
    const restore = await backUp(own)
    await owner.until(await owner.pay(randomAddress(), '25'))
    await restore()
    const { items } = await reconciled(own.network, await signIn(own, owner.account))
    expect(items).toMatchObject([{ amount: '1000' }, { amount: '-25', orderedBy: 'unknown' }])
  } finally {
    await own.stop()
  }
})
