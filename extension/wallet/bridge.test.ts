import '../testing/browser.ts'
import { recoverTypedDataAddress } from 'viem'
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { TestWallet } from '../../e2e/fixtures/wallet.ts'
import { startAnvil } from '../../server/chain/anvil.ts'
import * as Chains from '../../shared/chains.ts'
import * as Stored from '../hot/stored.ts'
import { closeTab, resetBrowser, state } from '../testing/browser.ts'
import { findWallets, withProvider } from './bridge.ts'
import { identify } from './connect.ts'
import { sign } from './owner.ts'
import { PRACTICE } from './practice-id.ts'

const server = 'http://localhost:8787'
// Two chains with one id, as a developer's own node has. A timestamp tells their first blocks apart.
const [ours, theirs] = await Promise.all([startAnvil(), startAnvil({ args: ['--timestamp', '1'] })])
afterAll(() => Promise.all([ours.stop(), theirs.stop()]))
const config = { chainId: Chains.local.id, rpcUrl: ours.url }
const message = {
  domain: { name: 'Test', chainId: config.chainId },
  types: { Note: [{ name: 'amount', type: 'uint256' }] },
  primaryType: 'Note',
  message: { amount: 2n ** 200n },
}

let wallet: TestWallet
let login: Stored.Login
const signNote = () => sign(login, 'Sign <b>this</b>.', message)
const asked = () => wallet.prompts.map(({ method }) => method)
const prompted = () => vi.waitFor(() => expect(wallet.prompts).toHaveLength(1), { timeout: 30_000, interval: 5 })

beforeEach(async () => {
  resetBrowser()
  wallet = Object.assign(new TestWallet(), { chainId: config.chainId, connected: true })
  wallet.rpcUrls.set(config.chainId, config.rpcUrl)
  state.wallets.set('test.wallet', wallet)
  login = { server, config, token: 't', owner: wallet.account.address, wallet: { id: 'test.wallet', name: 'Testy' } }
  await Stored.set({ login })
})

afterEach(() => {
  vi.useRealTimers()
  expect(
    state.tabs.filter(({ closed }) => !closed),
    'tabs left open',
  ).toEqual([])
})

test('lists the installed wallets from a hidden tab', async () => {
  state.wallets.set('other.wallet', new TestWallet())
  expect((await findWallets(server)).map(({ id }) => id)).toEqual(['test.wallet', 'other.wallet'])
  expect(state.tabs).toMatchObject([{ url: `${server}/signer`, visible: false }])
})

test('signs with the chosen wallet alone, in a visible window that says why and runs no server script', async () => {
  const other = new TestWallet()
  state.wallets = new Map([['other.wallet', other], ...state.wallets])
  expect(await recoverTypedDataAddress({ ...message, signature: await signNote() })).toBe(login.owner)
  expect(other.prompts).toEqual([])
  expect(state.tabs).toMatchObject([
    { visible: true, lines: ['Continue in Testy', 'Sign <b>this</b>.', expect.any(String)] },
  ])
  const [{ condition, action }] = state.rules
  expect(condition.urlFilter).toBe(`|${server}/`)
  expect(action.responseHeaders[0].value).toContain("default-src 'none'; script-src chrome-extension: moz-extension:;")
})

test('waits while a new tab is still blank, as it is at first in Firefox', async () => {
  state.fault = 'stillBlank'
  setTimeout(() => Object.assign(state, { fault: undefined }), 100)
  expect(await signNote()).toMatch(/^0x/)
})

test('a window that has been covered is brought back before the wallet is asked', async () => {
  const accounts = await withProvider(login, 'Sign.', (provider) => {
    state.tabs[0].visible = false
    return provider.request({ method: 'eth_accounts' })
  })
  expect([accounts.length, state.tabs[0].visible]).toEqual([1, true])
})

test("a wallet's error keeps its data", async () => {
  wallet.brand = 'Rabby'
  const request = { method: 'wallet_switchEthereumChain', params: [{ chainId: '0x2' }] }
  const error = await withProvider(login, 'Switch.', (provider) => provider.request(request).catch((error) => error))
  expect(error).toMatchObject({ code: -32603, data: { originalError: { code: 4902 } } })
})

describe('joining the network', () => {
  test.each([
    ['MetaMask', []],
    ['Rabby', []],
    ['Rainbow', ['wallet_switchEthereumChain']],
  ])('adds it to %s, which lacks it', async (brand, afterwards) => {
    Object.assign(wallet, { brand, chainId: 1, connected: false, rpcUrls: new Map([[1, '']]) })
    expect(await identify(login)).toBe(login.owner)
    expect(asked()).toEqual(['eth_requestAccounts', 'wallet_addEthereumChain', ...afterwards])
    expect([wallet.chainId, wallet.rpcUrls.get(config.chainId)]).toEqual([config.chainId, config.rpcUrl])
  })

  test('does not believe a wallet that only says that it switched', async () => {
    wallet.chainId = 1
    const request = async (asking) => (asking.method.startsWith('wallet_') ? null : wallet.request(asking))
    state.wallets.set('test.wallet', { request })
    const { fix } = await signNote().catch((error) => error)
    await expect(fix.run()).rejects.toThrow('Testy did not switch to Bursar practice chain.')
  })

  test('asks nothing more after a declined switch', async () => {
    Object.assign(wallet, { chainId: 1, next: 'reject' })
    await expect(identify(login)).rejects.toMatchObject({ code: 'WALLET_REJECTED' })
    expect(asked()).toEqual(['wallet_switchEthereumChain'])
  })

  test('points to a prompt that an earlier window left open', async () => {
    Object.assign(wallet, { connected: false, next: 'ignore' })
    const first = identify(login).catch((error) => error)
    await prompted()
    await closeTab(state.tabs[0].id)
    expect((await first).code).toBe('SIGNER_CLOSED')
    await expect(identify(login)).rejects.toThrow('Testy is still showing an earlier request.')
  })

  test('notices another node with the same chain id, and has the wallet replace it', async () => {
    wallet.rpcUrls.set(config.chainId, theirs.url)
    const error = await signNote().catch((error) => error)
    expect([error.code, asked()]).toEqual(['WRONG_NODE', []])
    await error.fix.run()
    expect(wallet.rpcUrls.get(config.chainId)).toBe(ours.url)
    expect(await signNote()).toMatch(/^0x/)
  })

  test('gives the URL to set, if the wallet keeps its other node', async () => {
    Object.assign(wallet, { brand: 'Rabby', chainId: 1 }).rpcUrls.set(config.chainId, theirs.url)
    await expect(identify(login)).rejects.toThrow(`set that chain's RPC URL to ${ours.url}.`)
  })
})

describe('nothing is signed', () => {
  test.each(['MetaMask', 'Rainbow'])('when the owner declines in %s', async (brand) => {
    wallet.brand = brand
    wallet.next = 'reject'
    await expect(signNote()).rejects.toThrow('You declined in Testy, so nothing was signed.')
  })

  test('when the window is closed over an open prompt', async () => {
    wallet.next = 'ignore'
    const signing = signNote().catch((error) => error)
    await prompted()
    await closeTab(state.tabs[0].id)
    expect((await signing).code).toBe('SIGNER_CLOSED')
  })

  test('on another network, until the offered switch is taken', async () => {
    wallet.chainId = 1
    const error = await signNote().catch((error) => error)
    expect([error.code, wallet.prompts]).toEqual(['WRONG_NETWORK', []])
    await error.fix.run()
    expect(await signNote()).toMatch(/^0x/)
  })

  test('while the signing window stays hidden', async () => {
    state.fault = 'staysHidden'
    vi.useFakeTimers()
    const signing = signNote().catch((error) => error)
    await vi.runAllTimersAsync()
    expect([(await signing).code, wallet.prompts]).toEqual(['SIGNER_HIDDEN', []])
  })

  test('on another account, which also ends the session', async () => {
    wallet.switchAccount()
    await expect(signNote()).rejects.toMatchObject({ code: 'ACCOUNT_CHANGED' })
    expect(wallet.prompts).toEqual([])
    expect(await Stored.get('login')).toBeUndefined()
    expect(await Stored.get('farewell')).toContain('another account')
  })

  test.each([
    ['unreachable', 'NO_SIGNER'],
    ['redirected', 'UNSAFE_SIGNER'],
    ['serviceWorker', 'UNSAFE_SIGNER'],
  ])('when the signer page is at fault: %s', async (fault, code) => {
    state.fault = fault
    await expect(signNote()).rejects.toMatchObject({ code })
    expect(wallet.prompts).toEqual([])
  })

  test('when another page has replaced the signer page', async () => {
    const signing = withProvider(login, 'Sign.', (provider) => {
      state.tabs[0].documentId = 'another document'
      return provider.request({ method: 'personal_sign', params: ['0x00', login.owner] })
    })
    await expect(signing).rejects.toMatchObject({ code: 'SIGNER_CLOSED' })
    expect(wallet.prompts).toEqual([])
  })

  test('when the wallet has been removed', async () => {
    state.wallets.clear()
    vi.useFakeTimers()
    const signing = signNote().catch((error) => error)
    await vi.runAllTimersAsync()
    expect((await signing).message).toBe('Testy could not do that. It is not installed or not enabled in this browser.')
  })

  test('when the wallet fails without a reason', async () => {
    state.wallets.set('test.wallet', { request: () => Promise.reject({}) })
    await expect(signNote()).rejects.toThrow('Testy could not do that. It gave no reason.')
  })
})

test('the practice wallet keeps its key, opens no window, and refuses any real chain', async () => {
  const practice = { server, config, wallet: PRACTICE }
  expect(await identify(practice)).toBe(await identify(practice))
  expect(state.tabs).toEqual([])
  const onBase = { ...practice, config: { ...config, chainId: Chains.base.id } }
  await expect(identify(onBase)).rejects.toMatchObject({ code: 'WRONG_CHAIN' })
})
