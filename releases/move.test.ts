import { getAddress } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, expect, test } from 'vitest'
import { read } from '../server/cli/settings-file.ts'
import { arrive, runsOf } from '../server/testing/calendar.ts'
import { createClient } from '../server/testing/client.ts'
import { bursar } from '../server/testing/command.ts'
import { caughtUp } from '../server/testing/followers.ts'
import { type Owner, signIn } from '../server/testing/owner.ts'
import { settingsFor } from '../server/testing/process.ts'
import type { TestServer } from '../server/testing/server.ts'
import { reconciled } from '../server/testing/statement.ts'
import { testUsdcAbi, vaultAbi } from '../shared/generated/abi.ts'
import * as Money from '../shared/money.ts'
import { MINUTE } from '../shared/time.ts'
import { copyDatabase, emptyPlace, serveRelease, startChain } from './open.ts'
import { release } from './release.ts'

// One owner's way from release 1 to a version 2 vault. Each test goes on from the one before.

const first = release(1)
const manifest = first.json('release.json')
const reads = first.json('reads.json.gz')
const wallet = privateKeyToAccount(manifest.owner.key)
const old = manifest.owner.vault
const [schedule] = reads['/v1/schedules'].items
const network = await startChain(first)
const place = await copyDatabase(first)
let server: TestServer | undefined
let owner: Owner
afterAll(async () => {
  await server?.stop()
  await network.stop()
})

const envAt = ({ folder, url }) => ({ ...settingsFor(network), BURSAR_DATA: folder, DATABASE_URL: url })
const items = async (path) => (await owner.get(path)).items
const events = (type) => items(`/v1/journal?type=${type}&limit=100`)
const vault = async () => (await owner.get('/v1/overview')).vault

async function expectRetriesKnown(clients) {
  const before = await network.balanceOf(owner.vault)
  const orders = manifest.orders.filter(({ by }) => by in clients)
  expect(orders.length).toBeGreaterThan(5)
  for (const { by, path, key, body, ids } of orders) {
    const answer = await clients[by].post(path, body, key)
    expect(
      (answer.payments ?? [answer]).map(({ id }) => id),
      `${by} ${key}`,
    ).toEqual(ids)
  }
  expect([...(await items('/v1/payments?status=queued')), ...(await items('/v1/payments?status=submitted'))]).toEqual(
    [],
  )
  expect(await network.balanceOf(owner.vault)).toBe(before)
}

test('on Base itself, deploy adds nothing without the flag', async () => {
  const { code, output } = await bursar(['deploy'], { ...envAt(place), BURSAR_CHAIN_ID: '8453' }).ended
  expect([code, output]).toEqual([1, expect.stringContaining('--allow-mainnet')])
})

test('deploy adds the new factory, and the vault of version 1 goes on paying beside it', async () => {
  const { code, output } = await bursar(['deploy'], envAt(place)).ended
  expect(code, output).toBe(0)
  expect(output).toMatch(/version 2 is to be added.*up to [\d.]+ of the agent's ETH.*Deployed VaultFactory2/s)
  const saved = read(place.folder)
  expect(saved.BURSAR_FACTORY).toBe(manifest.chain.factory)
  network.factory2 = getAddress(saved.BURSAR_FACTORY2)

  server = await serveRelease(first, network, place)
  owner = await signIn(server, wallet)
  expect(await owner.get('/v1/config')).toMatchObject({ factory: manifest.chain.factory, factory2: network.factory2 })
  await owner.until(await owner.pay(schedule.to, '2', 'before-the-move'))
  expect(await vault()).toMatchObject({ address: old, version: 1 })
})

test('the move brings funds, position, mandate and allowlist, and changes nothing in the books', async () => {
  await caughtUp(server, owner)
  const [before, ledger, statement] = [await vault(), await items('/v1/ledger'), await reconciled(network, owner)]
  const told = await events('vault')
  await owner.move()
  await expect.poll(() => events('vault')).toMatchObject([{ type: 'vault.moved' }, ...told])
  await caughtUp(server, owner)

  const { balance, mandate, allowlist, window } = before
  expect(await vault()).toMatchObject({ address: owner.vault, predecessor: old, balance, mandate, allowlist, window })
  expect(await items('/v1/positions')).toMatchObject([{ market: before.markets[0].address, listed: true }])
  expect(await items('/v1/ledger')).toEqual(ledger)
  expect(await items('/v1/memory')).toEqual(expect.arrayContaining(reads['/v1/memory'].items))
  expect((await reconciled(network, owner)).items).toEqual(statement.items)
})

test('every pinned order is still the same payment', async () => {
  const { revoked, ...agents } = manifest.agents
  const clients = Object.entries(agents).map(([by, { token }]) => [by, createClient(server.url, token)])
  await expectRetriesKnown({ owner, ...Object.fromEntries(clients) })
})

test('the new vault pays the held payment, redeems the position and runs the schedule by its old signature', async () => {
  await owner.until(await owner.approve(await owner.until({ id: manifest.open.payment }, 'held')))
  await owner.until((await owner.post('/v1/redemptions', {})).items[0])
  await owner.until(await owner.pay(schedule.to, '3', 'after-the-move'))
  await arrive(server, schedule.upcoming[0])
  owner = await signIn(server, wallet)
  await owner.until((await runsOf(owner))[0])
  await reconciled(network, owner)
  expect(await events('vault.alarm')).toEqual([])
})

test('the backup from before the move is restored, and nothing is paid again', async () => {
  await server.stop()
  server = undefined
  const [restored, paid] = [await emptyPlace(), await network.balanceOf(schedule.to)]
  const now = schedule.upcoming[0] + 2 * MINUTE
  const setClock = `const now=Date.now,start=now();Date.now=()=>now()-start+${now}`
  const env = { ...envAt(restored), NODE_OPTIONS: `--import="data:text/javascript,${setClock}"` }
  const { code, output } = await bursar(['restore', first.path('backup.jsonl.gz')], env).ended
  expect(code, output).toBe(0)

  server = await serveRelease(first, network, restored, now)
  owner = await signIn(server, wallet)
  await owner.set({ kind: 'review', subject: '', value: null })
  expect(await events('vault.moved')).toHaveLength(1)
  await expect.poll(() => events('schedule.skipped')).toHaveLength(1)
  expect((await owner.get(`/v1/payments/${manifest.open.payment}`)).status).toBe('confirmed')
  expect((await owner.pay(schedule.to, '2', 'before-the-move')).status).toBe('confirmed')
  expect((await owner.pay(schedule.to, '3', 'after-the-move')).status).toBe('confirmed')
  await expectRetriesKnown({ owner })
  expect(await network.balanceOf(schedule.to)).toBe(paid)
  await reconciled(network, owner)

  const audit = await bursar(['audit'], envAt(restored)).ended
  expect(audit.code, audit.output).toBe(0)
})

test('money that is sent to the old address is shown, swept, and income once', async () => {
  const [debtor, amount] = [await network.account(), Money.from('17')]
  await network.mint(debtor.address, '17')
  await network.write(debtor, {
    address: network.token,
    abi: testUsdcAbi,
    functionName: 'transfer',
    args: [old, amount],
  })
  await expect.poll(vault).toMatchObject({ predecessorBalance: '17' })
  const sweep = { address: old, abi: vaultAbi, functionName: 'withdraw', args: [network.token, owner.vault, amount] }
  await network.write(wallet, sweep)
  await expect.poll(() => events('vault.swept')).toHaveLength(1)
  await caughtUp(server, owner)
  expect((await items('/v1/ledger')).filter(({ amount }) => amount === '17')).toMatchObject([{ type: 'income' }])
  await reconciled(network, owner)
})
