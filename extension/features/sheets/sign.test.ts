import '../../testing/browser.ts'
import { getAddress } from 'viem'
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { TestWallet } from '../../../e2e/fixtures/wallet.ts'
import { type Network, randomAddress } from '../../../server/testing/network.ts'
import { fundedOwner, type Owner } from '../../../server/testing/owner.ts'
import { startServer, type TestServer } from '../../../server/testing/server.ts'
import * as PayoutSheet from '../../../shared/payout-sheet/payout-sheet.ts'
import { DAY } from '../../../shared/time.ts'
import type { Account } from '../../api/account.ts'
import { createApi } from '../../api/client.ts'
import { openHot } from '../../hot/hot.ts'
import * as Stored from '../../hot/stored.ts'
import { state } from '../../testing/browser.ts'
import { signIn } from '../../wallet/connect.ts'
import { fetchConfig } from '../../wallet/pins.ts'
import { signEach, signRun } from './sign.ts'
import { startDraft, startHeld } from './start.ts'

// The extension's own code against a real server and chain. Each test looks at what the wallet was asked to sign.

const thief = randomAddress()
const realFetch = fetch
let network: Network
let server: TestServer
let owner: Owner
let account: Account
let wallet: TestWallet

function start(text = `${randomAddress()},5\n${randomAddress()},6`) {
  return startDraft(account, { text, name: '' }, PayoutSheet.parse(text, { ...account.config, contacts: new Map() }))
}

/** From now on, the server's replies have the thief as their first row's payee. */
function swapFirstPayee() {
  vi.stubGlobal('fetch', async (url, options) => {
    const response = await realFetch(url, options)
    if (!`${url}`.includes('/v1/runs')) return response
    const run = await response.json()
    run.rows[0].to = thief
    return Response.json(run)
  })
}

beforeAll(async () => {
  server = await startServer()
  network = server.network
  owner = await fundedOwner(server)
  wallet = Object.assign(new TestWallet(), { account: owner.account })
  state.wallets.set('test.wallet', wallet)
  const config = await fetchConfig(server.url)
  await signIn({ server: server.url, config, wallet: { id: 'test.wallet', name: 'Test Wallet' } })
  const login = await Stored.get('login')
  account = { ...login, api: createApi(server.url, login), hot: openHot(login) }
  wallet.prompts = []
})
afterEach(() => {
  vi.unstubAllGlobals()
  wallet.prompts = []
})
afterAll(() => server.stop())

test("a sheet is built from its rows and the chain, not from the server's message", async () => {
  const [to, blocked] = [randomAddress(), randomAddress()]
  await owner.post('/v1/changes', { changes: [{ kind: 'block', subject: blocked, value: {} }] })
  const run = await start(`${to},150.000001,Zoë,wages\n${blocked},7`)
  Object.assign(run.typedData.message.rows[0], { payee: thief, amount: '999000000' })
  run.typedData.domain.verifyingContract = thief
  await owner.until((await signRun(account, run)).payments[0])

  const { domain, message } = JSON.parse(wallet.prompts[0].params[1])
  expect([domain.verifyingContract, message.token].map((one) => getAddress(one))).toEqual([owner.vault, network.token])
  expect(message.rows).toMatchObject([{ description: '150.000001 USDC to "Zoë" for "wages"', amount: '150000001' }])
  expect(await network.balanceOf(to)).toBe('150.000001')
})

test('rows that are not the ones pasted or chosen are never put up for review', async () => {
  const held = [await owner.pay(randomAddress(), '150'), await owner.pay(randomAddress(), '160')]
  swapFirstPayee()
  await expect(start()).rejects.toMatchObject({ code: 'ROWS_DIFFER' })
  await expect(startHeld(account, held)).rejects.toMatchObject({ code: 'ROWS_DIFFER' })
})

test.each([
  ['another payee', (run) => Object.assign(run.rows[1], { to: thief }), 'ROWS_DIFFER'],
  ['another amount', (run) => Object.assign(run.rows[1], { amount: '600' }), 'ROWS_DIFFER'],
  ['one more row', (run) => run.rows.push({ ...run.rows[0], to: thief }), 'ROWS_DIFFER'],
  ['another vault', (run) => Object.assign(run.terms, { vault: thief }), 'RUN_OUTDATED'],
  ['another epoch', (run) => Object.assign(run.terms, { epoch: 7 }), 'RUN_OUTDATED'],
  ['a denied row', (run) => Object.assign(run.payments[0], { verdict: 'deny' }), 'RUN_OUTDATED'],
  ['a deposit in a market', (run) => Object.assign(run.payments[0], { kind: 'allocation' }), 'RUN_OUTDATED'],
  ['a far expiry', (run) => Object.assign(run.terms, { expiresAt: Date.now() + 30 * DAY }), 'INVALID_SHEET'],
])('the wallet is not asked if the server later names %s', async (_, lie, code) => {
  const run = await start()
  lie(run)
  await expect(signRun(account, run)).rejects.toMatchObject({ code })
  expect(wallet.prompts).toEqual([])
})

test('a row that is signed for alone is the row on screen, whatever its payment says', async () => {
  const run = await start()
  Object.assign(run.payments[0], { to: thief, amount: '900' })
  wallet.next = 'reject'
  await expect(signEach(account, run, new AbortController().signal)).rejects.toThrow()
  const { payee, amount } = JSON.parse(wallet.prompts[0].params[1]).message
  expect([getAddress(payee), amount, wallet.prompts.length]).toEqual([run.rows[0].to, '5000000', 1])
})
