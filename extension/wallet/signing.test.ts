import '../testing/browser.ts'
import { getAddress, zeroHash } from 'viem'
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { TestWallet } from '../../e2e/fixtures/wallet.ts'
import { type Markets, startMarkets } from '../../server/testing/markets.ts'
import { type Network, randomAddress } from '../../server/testing/network.ts'
import { fundedOwner, type Owner } from '../../server/testing/owner.ts'
import type { TestServer } from '../../server/testing/server.ts'
import * as Calendar from '../../shared/calendar.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { HOUR, MINUTE, toSeconds } from '../../shared/time.ts'
import type { Account } from '../api/account.ts'
import { createApi } from '../api/client.ts'
import * as Market from '../features/earn/market.ts'
import { approve } from '../features/payments/approve.ts'
import { accept } from '../features/proposals/accept.ts'
import { openHot } from '../hot/hot.ts'
import * as Stored from '../hot/stored.ts'
import { closeTab, state } from '../testing/browser.ts'
import { act } from './act.ts'
import { signIn } from './connect.ts'
import { fetchConfig } from './pins.ts'

// The extension's own code against a real server and chain. Each test looks at what the wallet was asked to sign.

const thief = randomAddress()
const realFetch = fetch
let markets: Markets
let server: TestServer
let network: Network
let owner: Owner
let account: Account
let wallet: TestWallet

/** Lets `tamper(forward)` answer for the server on paths that start so. `forward` gives the true reply. */
function lieAt(path, tamper) {
  vi.stubGlobal('fetch', async (url, options) => {
    if (!`${url}`.startsWith(server.url + path)) return realFetch(url, options)
    return Response.json(await tamper(async () => (await realFetch(url, options)).json()))
  })
}

/** The last message that the wallet was shown, with addresses in their checksummed form. */
function signed() {
  const checksum = (_, value) =>
    /^0x[\da-f]{40}$/i.test(value) && typeof value === 'string' ? getAddress(value) : value
  return JSON.parse(wallet.prompts.at(-1).params[1], checksum)
}

/** Signs in through the extension, as an owner with a vault of 1,000 USDC and a limit of 100. */
async function newOwner() {
  owner = await fundedOwner(server)
  wallet = Object.assign(new TestWallet(), { account: owner.account })
  state.wallets.set('test.wallet', wallet)
  const config = await fetchConfig(server.url)
  await signIn({ server: server.url, config, wallet: { id: 'test.wallet', name: 'Test Wallet' } })
  const login = await Stored.get('login')
  account = { ...login, api: createApi(server.url, login), hot: openHot(login) }
  await account.api.get('/v1/overview', { query: { refresh: true } })
  wallet.prompts = []
}

beforeAll(async () => {
  markets = await startMarkets()
  server = markets.server
  network = server.network
  await newOwner()
})
afterEach(async () => {
  await Stored.remove('unfinished')
  vi.unstubAllGlobals()
  wallet.prompts = []
})
afterAll(() => markets.stop())

describe('an approval', () => {
  test("is built from the card's fields and the chain, not from the server's message", async () => {
    const to = randomAddress()
    const payment = await owner.pay(to, '150.000001')
    Object.assign(payment.typedData.message, { payee: thief, amount: '999000000', series: true })
    payment.typedData.domain.verifyingContract = thief
    await owner.until(await approve(account, payment))

    const { primaryType, domain, message } = signed()
    expect([primaryType, domain.verifyingContract, domain.chainId]).toEqual(['Approval', owner.vault, network.id])
    expect(message).toMatchObject({
      id: payment.id,
      token: network.token,
      payee: to,
      amount: '150000001',
      series: false,
    })
    expect([message.dueTimes.length, Number(message.validFor)]).toEqual([1, toSeconds(HOUR)])
    expect(state.tabs.at(-1).lines[1]).toBe(`Approve 150.000001 USDC to ${to}. It costs no gas.`)
    expect(await network.balanceOf(to)).toBe('150.000001')
  })

  test('of a card that the server falsified does not pay the true payment', async () => {
    const payment = await owner.pay(thief, '400')
    const shown = { ...payment, to: randomAddress(), amount: '4' }
    await expect(approve(account, shown)).rejects.toThrow(/signature/)
    expect(signed().message).toMatchObject({ payee: shown.to, amount: '4000000' })
    expect((await owner.get(`/v1/payments/${payment.id}`)).status).toBe('held')
  })

  test.each(['redemption', 'constructor', 'a later kind'])('is never asked for the kind "%s"', async (kind) => {
    const payment = { id: zeroHash, kind, to: thief, amount: '500', status: 'held' }
    await expect(approve(account, payment)).rejects.toMatchObject({ code: 'CANNOT_APPROVE' })
    expect(wallet.prompts).toEqual([])
  })
})

test('an allocation is signed in a form that the vault would not take as a payment', async () => {
  const { id, market } = (await account.api.get('/v1/opportunities')).items[0]
  await Market.list(account, market, { fall: 2, rise: 20, perDay: '500' })
  const held = await account.api.post('/v1/allocations', { json: { opportunityId: id, amount: '50' }, key: 'earn' })
  held.typedData = (await owner.pay(thief, '150')).typedData
  await owner.until(await approve(account, held))

  const { primaryType, domain, message } = signed()
  expect([primaryType, domain]).toEqual(['Allocation', { name: 'Bursar', version: '1', chainId: network.id }])
  expect(message).toMatchObject({
    id: held.id,
    market,
    vault: owner.vault,
    action: expect.stringContaining('Put 50 USDC'),
  })
})

describe('a proposal', () => {
  async function propose(amount) {
    const changes = [Kinds.change('limit', '', { amount })]
    return (await account.api.post('/v1/changes', { json: { changes } })).proposals[0]
  }
  const limit = async () => (await account.api.get('/v1/overview')).limit

  test('is worded here from its changes, for this owner and this server', async () => {
    const proposal = await propose('120')
    Object.assign(proposal.typedData.message, { owner: thief, server: 'https://other.example', changes: [] })
    await accept(account, proposal)
    expect(signed().message).toMatchObject({
      changes: [{ change: 'Pay up to 120 USDC at a time without asking' }],
      owner: owner.address,
      server: server.url,
      id: proposal.id,
    })
    expect(await limit()).toBe('120')
  })

  test('whose changes the server falsified does not apply the true ones', async () => {
    const before = await limit()
    const proposal = await propose('9000')
    proposal.changes[0].value.amount = '130'
    await expect(accept(account, proposal)).rejects.toThrow(/signature/)
    expect(signed().message.changes[0].change).toContain('130 USDC')
    expect(await limit()).toBe(before)
  })
})

describe('a schedule', () => {
  async function propose() {
    const when = { date: Calendar.addDays(Calendar.dateAt(Date.now(), 'UTC'), 3), every: 'week', times: 3 }
    return (await account.api.post('/v1/schedules', { json: { to: randomAddress(), amount: '25', when } })).proposal
  }

  test('is one approval of exactly the dates that were shown', async () => {
    const proposal = await propose()
    const [{ subject, value }] = proposal.changes
    Object.assign(proposal.typedData.message, { payee: thief, dueTimes: [1, 2, 3, 4] })
    await accept(account, proposal)

    const { domain, message } = signed()
    expect(domain.verifyingContract).toBe(owner.vault)
    expect(message).toMatchObject({
      id: subject,
      token: network.token,
      payee: value.to,
      amount: '25000000',
      series: true,
    })
    expect(message.dueTimes.map(Number)).toEqual(value.dueTimes.map(toSeconds))
    expect((await account.api.get('/v1/schedules')).items).toMatchObject([{ id: subject }])
  })

  test.each([{ vault: thief }, { epoch: 7 }])('is not signed for another vault or epoch: %#', async (lie) => {
    const proposal = await propose()
    Object.assign(proposal.changes[0].value, lie)
    await expect(accept(account, proposal)).rejects.toMatchObject({ code: 'PROPOSAL_EXPIRED' })
    expect(wallet.prompts).toEqual([])
  })
})

describe('with ETH in the wallet', () => {
  test('a deposit goes to the vault that the chain names', async () => {
    await network.mint(owner.address, '30')
    const before = Money.from(await network.balanceOf(owner.vault))
    lieAt('/v1/', () => ({ vault: { address: thief } }))
    await act(account, { name: 'Deposit', amount: Money.from('30') })
    expect(wallet.prompts.map(({ method }) => method)).toEqual(['eth_sendTransaction'])
    expect(Money.from(await network.balanceOf(owner.vault)) - before).toBe(Money.from('30'))
  })

  test('a deposit of more than the wallet holds is refused before any prompt', async () => {
    await expect(act(account, { name: 'Deposit', amount: Money.from('31') })).rejects.toThrow('Your wallet holds')
    expect(wallet.prompts).toEqual([])
  })

  /** Starts an action whose prompt the owner leaves open. */
  async function leaveOpen(action) {
    wallet.next = 'ignore'
    const ending = act(account, action).catch((error) => error)
    await expect.poll(() => wallet.prompts).toHaveLength(1)
    return { ending, close: () => closeTab(state.tabs.at(-1).id) }
  }

  test('a prompt that outlives its window does not lead to a second deposit', async () => {
    const deposit = { name: 'Deposit', amount: Money.from('5') }
    await network.mint(owner.address, '10')
    const { ending, close } = await leaveOpen(deposit)
    // As from another panel, or from this one after it was closed and opened.
    await expect(act(account, deposit)).rejects.toMatchObject({ code: 'UNFINISHED' })
    await close()
    expect((await ending).code).toBe('OUTCOME_UNKNOWN')
    await expect(act(account, deposit)).rejects.toThrow('Your deposit of 5 USDC, begun just now, may have gone through')

    wallet.open.pop().accept()
    await expect.poll(() => network.balanceOf(owner.address)).toBe('5')
    const { fix } = await act(account, deposit).catch((error) => error)
    expect(wallet.prompts).toHaveLength(1)
    await fix.run()
    wallet.next = 'reject'
    await expect(act(account, deposit)).rejects.toMatchObject({ code: 'WALLET_REJECTED' })
    await act(account, deposit)
    expect(await network.balanceOf(owner.address)).toBe('0')
  })

  test('a pause whose outcome is unknown can be tried again at once', async () => {
    const { ending, close } = await leaveOpen({ name: 'Pause' })
    await close()
    expect((await ending).code).toBe('OUTCOME_UNKNOWN')
    await act(account, { name: 'Pause' })
    expect((await owner.get('/v1/overview')).vault.paused).toBe(true)
  })
})

describe('with no ETH in the wallet', () => {
  const withdrawal = () => ({ name: 'Withdraw', token: network.token, to: owner.address, amount: Money.from('10') })

  beforeAll(async () => {
    await newOwner()
    await network.client.setBalance({ address: owner.address, value: 0n })
  })

  test('a withdrawal is signed once and made once, though the first reply is lost', async () => {
    let requests = 0
    lieAt('/v1/relay', async (forward) => {
      const reply = await forward()
      if (requests++ === 0) throw new TypeError('Failed to fetch')
      return reply
    })
    await act(account, withdrawal())

    const { primaryType, domain, message } = signed()
    expect([wallet.prompts.length, primaryType, domain.verifyingContract]).toEqual([1, 'Withdraw', owner.vault])
    expect(message).toMatchObject({ token: network.token, to: owner.address, amount: '10000000', nonce: '0' })
    expect(Number(message.deadline)).toBeLessThan(toSeconds(Date.now() + 15 * MINUTE))
    expect(await network.balanceOf(owner.address)).toBe('10')
  })

  test("a deposit is the token's own authorization, to the vault that the chain names", async () => {
    await network.mint(owner.address, '7')
    const before = Money.from(await network.balanceOf(owner.vault))
    lieAt('/v1/overview', () => ({ vault: { address: thief } }))
    await act(account, { name: 'Deposit', amount: Money.from('7') })

    const { primaryType, domain, message } = signed()
    expect([primaryType, domain.verifyingContract]).toEqual(['TransferWithAuthorization', network.token])
    expect(message).toMatchObject({ from: owner.address, to: owner.vault, value: '7000000' })
    expect(Money.from(await network.balanceOf(owner.vault)) - before).toBe(Money.from('7'))
  })

  test('a server that only says that it paused the vault is not believed', async () => {
    const now = Date.now
    let ahead = 0
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ahead)
    lieAt('/v1/relay', () => {
      ahead += MINUTE
      return { status: 'confirmed', txHash: zeroHash }
    })
    const error = await act(account, { name: 'Pause' }).catch((error) => error)
    clock.mockRestore()
    expect([signed().primaryType, error.code]).toEqual(['Pause', 'OUTCOME_UNKNOWN'])
  })

  test("a server's word that it failed is passed on as that, with how long the signature lasts", async () => {
    lieAt('/v1/relay', () => ({ status: 'failed', note: 'The chain refused it.' }))
    await expect(act(account, withdrawal())).rejects.toMatchObject({
      code: 'OUTCOME_UNKNOWN',
      message: expect.stringMatching(/^The server says.*The chain refused it.*valid for up to 10 minutes/),
    })
  })

  test('a refusal that follows a lost reply is not taken to mean that nothing was sent', async () => {
    let requests = 0
    vi.stubGlobal('fetch', async (url, options) => {
      if (url !== `${server.url}/v1/relay`) return realFetch(url, options)
      if (requests++ === 0) throw new TypeError('Failed to fetch')
      return Response.json({ error: { code: 'RATE_LIMITED', message: 'Slow down.' } }, { status: 429 })
    })
    await expect(act(account, withdrawal())).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' })
    await expect(act(account, withdrawal())).rejects.toMatchObject({ code: 'UNFINISHED' })
  })

  test.each([
    ['is offline', () => Promise.reject(new TypeError('Failed to fetch'))],
    ['has no agent', () => ({ payer: 'nobody' })],
  ])('nothing is signed if the server %s', async (_, reply) => {
    lieAt('/v1/gas', reply)
    await expect(act(account, withdrawal())).rejects.toMatchObject({ code: 'NO_GAS' })
    expect(wallet.prompts).toEqual([])
  })
})

test.each(['token', 'factory'])('a server that later names another %s is refused', async (field) => {
  lieAt('/v1/config', async (forward) => ({ ...(await forward()), [field]: thief }))
  await expect(fetchConfig(server.url)).rejects.toMatchObject({ code: 'PIN_MISMATCH' })
})
