import '../testing/browser.ts'
import { concat, erc20Abi, toFunctionSelector } from 'viem'
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { TestWallet } from '../../e2e/fixtures/wallet.ts'
import { deployFactory, deployFactory2 } from '../../server/chain/deploy.ts'
import { parse } from '../../server/features/earn/catalogue.ts'
import { deployExamples } from '../../server/features/earn/examples.ts'
import { randomAddress, startNetwork } from '../../server/testing/network.ts'
import { fundedOwner, type Owner, signIn } from '../../server/testing/owner.ts'
import { startServer } from '../../server/testing/server.ts'
import * as Money from '../../shared/money.ts'
import { DAY, toSeconds } from '../../shared/time.ts'
import * as Forms from '../../shared/typed-data/forms.ts'
import { moveForms } from '../../shared/typed-data/move.ts'
import type { Account } from '../api/account.ts'
import { createApi } from '../api/client.ts'
import { accept } from '../features/proposals/accept.ts'
import * as Stored from '../hot/stored.ts'
import { resetBrowser, state } from '../testing/browser.ts'
import { act, revokeOld, sweep } from './act.ts'
import { readFactories, setOwnVault } from './find-vault.ts'
import { type Draft, move } from './move.ts'
import { readLeftovers, readMovePlan } from './move-plan.ts'
import { hearOffer, noteOffer } from './offer.ts'
import { fetchConfig } from './pins.ts'
import { readGrants, readVault } from './vault.ts'

// The extension's own code against a real server and chain, which began with version 1 and have added version 2.

const network = await startNetwork({ upgraded: true })
const { client, token, factory, factory2 } = network
const catalogue = parse(await deployExamples(client, token))
const server = await startServer({ network, catalogue })
const { agent } = server.context.chain
const market = catalogue[0].market
const realFetch = fetch
const mandate = { agent, token, perPayment: 5n, perDay: 9n, expiry: BigInt(toSeconds(Date.now() + 90 * DAY)) }
let owner: Owner
let account: Account
let wallet: TestWallet
let draft: Draft

/** Lets `answer(forward)` reply for the server on paths that start so. */
function intercept(path, answer) {
  vi.stubGlobal('fetch', async (url, options) =>
    `${url}`.startsWith(server.url + path) ? answer(() => realFetch(url, options)) : realFetch(url, options),
  )
}
const down = () => Promise.reject(new TypeError('Failed to fetch'))
const nameFactories = (fields) =>
  intercept('/v1/config', async (forward) => Response.json({ ...(await (await forward()).json()), ...fields }))

/** A browser that signed in before the server had version 2. */
async function useOwner(someone) {
  owner = someone
  wallet = Object.assign(new TestWallet(), { account: owner.account, chainId: network.id, connected: true })
  wallet.rpcUrls.set(network.id, network.url)
  state.wallets.set('test.wallet', wallet)
  nameFactories({ factory2: undefined })
  const config = await fetchConfig(server.url)
  vi.unstubAllGlobals()
  const login = { server: server.url, config, token: owner.token, owner: owner.address }
  account = { ...login, wallet: { id: 'test.wallet', name: 'Testy' }, api: createApi(server.url, login) }
}

/** Runs `task` just before the wallet answers its prompt with this number, counted from 1. */
function atPrompt(number, task) {
  const prompt = wallet.prompt.bind(wallet)
  wallet.prompt = async (request) => {
    if (wallet.prompts.length + 1 === number) await task()
    return prompt(request)
  }
}

const asked = () =>
  wallet.prompts.map(({ method, params }) => (method.includes('sign') ? JSON.parse(params[1]).primaryType : 'send'))
const start = async (unlisted?) => move(account, await readMovePlan(account, unlisted), { draft, unlisted })
const takeEther = () => client.setBalance({ address: owner.address, value: 0n })
const sharesOf = (holder) =>
  client.readContract({ address: market, abi: erc20Abi, functionName: 'balanceOf', args: [holder] })

async function invest() {
  await owner.onVault('listMarket', market, 980_000n, 1_200_000n, Money.from('5000'))
  await owner.set({ kind: 'earnUnasked', subject: '', value: {} })
  await owner.until(await owner.post('/v1/allocations', { opportunityId: catalogue[0].id, amount: '100' }))
}

beforeEach(async () => {
  resetBrowser()
  draft = { signatures: new Map() }
  await useOwner(await fundedOwner(server))
})
afterEach(() => vi.unstubAllGlobals())
afterAll(() => server.stop().then(network.stop))

describe('a server that adds a factory', () => {
  test('has the pin extended, which then holds', async () => {
    expect(await readMovePlan(account)).toBeNull()
    expect((await fetchConfig(server.url)).factory2).toBe(factory2)
    expect(await readMovePlan(account)).toMatchObject({ factory2, from: { address: owner.vault, version: 1 } })

    nameFactories({ factory2: undefined })
    expect((await fetchConfig(server.url)).factory2).toBe(factory2)
    nameFactories({ factory2: await deployFactory2(client, factory) })
    await expect(fetchConfig(server.url)).rejects.toMatchObject({ code: 'PIN_MISMATCH' })
  })

  /** The true factory's code at another address, where its vaults' code names the wrong factory. */
  async function copy() {
    const address = randomAddress()
    await client.setCode({ address, bytecode: await client.getCode({ address: factory2 }) })
    return address
  }

  test('is refused if it is false, and the owner still pauses, revokes and withdraws', async () => {
    const other = await deployFactory(client)
    for (const forged of [randomAddress(), token, await copy(), other, await deployFactory2(client, other)]) {
      nameFactories({ factory2: forged })
      await expect(fetchConfig(server.url)).rejects.toThrow(/^The contract at .* so Bursar will not use it\.$/)
      expect(await readFactories(account)).toMatchObject({ doubt: { kind: 'forged' } })
    }
    expect((await Stored.get('pins'))[server.url].factory2).toBeUndefined()
    await act(account, { name: 'Pause' })
    await act(account, { name: 'RevokeMandate', agent, token })
    await act(account, { name: 'Withdraw', token, to: owner.address, amount: Money.from('1000') })
    expect(await readVault(account)).toMatchObject({ version: 1, paused: true, balance: 0n, mandate: { expiry: 0 } })
  })

  test('is not pinned at first contact if its first factory is false', async () => {
    resetBrowser()
    nameFactories({ factory: await copy(), factory2: undefined })
    await expect(fetchConfig(server.url)).rejects.toMatchObject({ code: 'UNKNOWN_FACTORY' })
    expect(await Stored.get('pins')).toBeUndefined()
  })

  test("needs the owner's word for a vault that is there already", async () => {
    const old = owner.vault
    await owner.move()
    await expect(act(account, { name: 'Deposit', amount: 0n })).rejects.toMatchObject({ code: 'UNCONFIRMED_VAULT' })
    expect(wallet.prompts).toEqual([])
    await noteOffer(server.url, randomAddress())
    await expect(readVault(account)).rejects.toMatchObject({ code: 'UNCONFIRMED_VAULT' })
    await setOwnVault(account, factory2, false)
    expect((await readVault(account)).address).toBe(old)
    await setOwnVault(account, factory2, true)
    expect(await readVault(account)).toMatchObject({ address: owner.vault, version: 2, predecessor: old })
  })

  test.each(['with', 'without'])('gives a new owner %s ETH version 2', async (ether) => {
    await useOwner(await signIn(server))
    if (ether === 'without') await takeEther()
    await act(account, { name: 'CreateVault', ...mandate })
    expect(await readVault(account)).toMatchObject({ version: 2, predecessor: null, mandate: { perDay: 9n } })
  })
})

describe('a move', () => {
  beforeEach(() => hearOffer(account))

  test('takes one signature a step and no ETH, and a declined prompt repeats none and shares none', async () => {
    await invest()
    const shares = await sharesOf(owner.vault)
    await takeEther()
    let relayed = 0
    intercept('/v1/relay/move', (forward) => ++relayed && forward())
    atPrompt(3, () => Object.assign(wallet, { next: 'reject' }))
    await expect(start()).rejects.toThrow('You declined in Testy, so nothing has moved.')
    expect([relayed, (await readVault(account)).version]).toEqual([0, 1])
    const stored = JSON.stringify(await chrome.storage.local.get())
    expect([...draft.signatures.values()].map((signature) => stored.includes(signature))).toEqual([false, false])

    await start()
    expect(asked()).toEqual(['RevokeMandate', 'Withdraw', 'Withdraw', 'Withdraw'])
    const vault = await readVault(account)
    expect(vault).toMatchObject({ version: 2, predecessor: owner.vault, balance: Money.from('900') })
    expect([vault.mandate.perDay, vault.markets[0].shares]).toEqual([Money.from('1000'), shares])
  })

  test('leaves a schedule that was proposed before it to be signed', async () => {
    const when = { date: new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10), every: 'week' }
    const { proposal } = await owner.post('/v1/schedules', { to: randomAddress(), amount: '30', when })
    await start()
    await accept(account, proposal)
    expect((await owner.get('/v1/schedules')).items.map(({ renewal }) => renewal)).toEqual([undefined])
  })

  test('asks again for the USDC alone if a payment left while it was signed', async () => {
    atPrompt(2, async () => owner.until(await owner.pay(randomAddress(), '10')))
    await expect(start()).rejects.toMatchObject({ code: 'VAULT_CHANGED' })
    await start()
    expect(asked()).toEqual(['RevokeMandate', 'Withdraw', 'Withdraw'])
    expect(await readVault(account)).toMatchObject({ version: 2, balance: Money.from('990') })
  })

  test('signs nothing but the steps that were shown', async () => {
    const shown = await readMovePlan(account)
    await owner.onVault('setMandate', randomAddress(), token, 1n, 1n, mandate.expiry, false)
    await expect(move(account, shown, { draft })).rejects.toMatchObject({ code: 'VAULT_CHANGED' })
    expect(wallet.prompts).toEqual([])
  })

  test('is sent by the wallet if the server stops, and the old vault is then never used', async () => {
    atPrompt(2, () => intercept('/', down))
    await start()
    expect(asked()).toEqual(['RevokeMandate', 'Withdraw', 'send'])
    await network.mint(owner.address, '5')
    await act(account, { name: 'Deposit', amount: Money.from('5') })
    await act(account, { name: 'SetMandate', ...mandate, allowlistOnly: false })
    expect(await readVault(account)).toMatchObject({ balance: Money.from('1005'), mandate: { perDay: 9n } })
    expect(await readLeftovers(account)).toEqual({ address: owner.vault, holdings: [], grants: [] })
  })

  test("is not called done on the server's word, and goes on later with no new signature", async () => {
    await takeEther()
    const id = `0x${'1'.repeat(64)}`
    intercept('/v1/relay', () => Response.json({ id, name: 'Move', status: 'failed', txHash: id }))
    await expect(start()).rejects.toThrow(/^The chain shows no move yet\..*too little ETH/)
    vi.unstubAllGlobals()
    await start()
    expect([asked(), (await readVault(account)).version]).toEqual([['RevokeMandate', 'Withdraw'], 2])
  })

  test('asks for nothing if nobody could pay for it', async () => {
    await takeEther()
    intercept('/', down)
    await expect(start()).rejects.toMatchObject({ code: 'NO_GAS' })
    expect(wallet.prompts).toEqual([])
  })

  test('whose forms were submitted one by one is finished by creating the vault', async () => {
    const { from, to, grants, holdings } = await readMovePlan(account)
    const fields = { chainId: network.id, from: from.address, nonce: BigInt(from.nonce), deadline: mandate.expiry }
    for (const form of moveForms({ ...fields, to, grants, holdings })) {
      const call = Forms.call(form, await owner.sign(Forms.typedData(form)))
      await client.waitForTransactionReceipt({ hash: await client.sendTransaction(call) })
    }
    expect(await readMovePlan(account)).toMatchObject({ grants: [], waiting: [{ token, amount: Money.from('1000') }] })
    await takeEther()
    await act(account, { name: 'CreateVault', ...mandate })
    expect(await readVault(account)).toMatchObject({
      address: to,
      predecessor: owner.vault,
      balance: Money.from('1000'),
    })
  })

  test('takes the shares of an unlisted market, and leaves behind a token that cannot be transferred', async () => {
    await invest()
    await owner.onVault('unlistMarket', market)
    // It answers `balanceOf` with 1, and reverts on every other call.
    const bound = randomAddress()
    const selector = toFunctionSelector('balanceOf(address)')
    await client.setCode({
      address: bound,
      bytecode: concat(['0x5f3560e01c63', selector, '0x146011575f5ffd5b60015f5260205ff3']),
    })
    expect((await readMovePlan(account, [market, bound])).stuck).toMatchObject([{ token: bound, amount: 1n }])
    await start([market, bound])
    expect(await sharesOf((await readVault(account)).address)).toBeGreaterThan(0n)
  })

  test('that lands while a pause is being signed is not taken for a pause', async () => {
    await readVault(account)
    atPrompt(1, () => owner.move())
    await expect(act(account, { name: 'Pause' })).rejects.toMatchObject({ code: 'VAULT_MOVED' })
  })

  test('leaves an old vault that is swept with one signature, and rid of a later mandate', async () => {
    atPrompt(2, () => network.mint(owner.vault, '7'))
    await start()
    await owner.onVault('setMandate', agent, token, 1n, 1n, mandate.expiry, false)
    const left = await readLeftovers(account)
    expect(left).toMatchObject({ holdings: [{ token, amount: Money.from('7') }], grants: [{ agent }] })

    await takeEther()
    await sweep(account, token)
    await revokeOld(account, left.grants[0])
    expect(asked().slice(2)).toEqual(['Withdraw', 'RevokeMandate'])
    expect(await readLeftovers(account)).toMatchObject({ holdings: [], grants: [] })
    expect([(await readVault(account)).balance, (await readGrants(account)).length]).toEqual([Money.from('1007'), 1])
    await expect(sweep(account, token)).rejects.toThrow('holds none of that')
  })
})
