import '../testing/browser.ts'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { zeroAddress } from 'viem'
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest'
import { TestWallet } from '../../e2e/fixtures/wallet.ts'
import { randomAddress, startNetwork } from '../../server/testing/network.ts'
import * as Chains from '../../shared/chains.ts'
import { factoryAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import { OfflineError } from '../api/client.ts'
import { parseNode } from '../api/server.ts'
import { approve } from '../features/payments/approve.ts'
import { resetBrowser, state } from '../testing/browser.ts'
import { act, withdrawAll } from './act.ts'
import { chooseNode } from './choose-node.ts'
import { readHolding, readVault } from './vault.ts'

// A local chain with Base Sepolia's id, whose "public node" turns every request away. Bursar's server is down.

const network = await startNetwork({ chainId: Chains.baseSepolia.id })
const { id: chainId, token, factory } = network

const failures = {
  'code -32016': (reply, id) => reply.end(JSON.stringify({ id, error: { code: -32016, message: 'over rate limit' } })),
  'status 429': (reply) => reply.writeHead(429).end('Slow down'),
  'status 429, for an hour': (reply) => reply.writeHead(429, { 'Retry-After': '3600' }).end(),
  'status 503': (reply) => reply.writeHead(503).end('<html>'),
  'a dropped connection': (reply) => reply.destroy(),
}
let failure: keyof typeof failures
let requests = 0
const publicNode = createServer(async (asked, reply) => {
  requests++
  failures[failure](reply, (await json(asked)).id)
})
await once(publicNode.listen(0, '127.0.0.1'), 'listening')
const config = { chainId, token, factory, agent: null, rpcUrl: `http://127.0.0.1:${publicNode.address().port}/` }

const key = await network.account()
await network.write(key, {
  address: factory,
  abi: factoryAbi,
  functionName: 'createVault',
  args: [zeroAddress, token, 0n, 0n, 0n],
})
const server = 'http://localhost:8787'
const api = { get: () => Promise.reject(new OfflineError(server)) }
const account = { server, config, api, owner: key.address, wallet: { id: 'test.wallet', name: 'Testy' } }
const direct = { ...account, config: { ...config, rpcUrl: network.url } }
const withdrawal = (amount) => ({ name: 'Withdraw', token, to: key.address, amount: Money.from(amount) })
let wallet: TestWallet

beforeEach(() => {
  resetBrowser()
  failure = 'code -32016'
  wallet = Object.assign(new TestWallet(), { account: key, chainId, connected: true })
  wallet.rpcUrls.set(chainId, network.url)
  state.wallets.set('test.wallet', wallet)
})
afterEach(() => expect(state.tabs.filter(({ closed }) => !closed)).toEqual([]))
afterAll(async () => {
  publicNode.close().closeAllConnections()
  await network.stop()
})

test.each([
  ['code -32016', 'is getting too many requests'],
  ['status 429', 'is getting too many requests'],
  ['status 503', 'answers with error 503'],
  ['a dropped connection', 'does not answer'],
])("%s is reported as the node's trouble, and a screen's own read opens no window", async (kind, words) => {
  failure = kind
  await expect(readVault(account)).rejects.toThrow(`Base Sepolia's public node ${words}. Try again soon`)
  expect(state.tabs).toEqual([])
})

test("the owner pauses and withdraws through the wallet's own node", async () => {
  await network.mint((await readVault(direct)).address, '10')
  await act(account, { name: 'Pause' })
  await act(account, withdrawal('4'))
  expect(await readVault(direct)).toMatchObject({ paused: true, balance: Money.from('6') })
  expect(wallet.prompts.map(({ method }) => method)).toEqual(['eth_sendTransaction', 'eth_sendTransaction'])
})

test('a pause neither waits as long as the node asks, nor goes back to it for each read', async () => {
  await act(direct, { name: 'Unpause' })
  failure = 'status 429, for an hour'
  requests = 0
  await act(account, { name: 'Pause' })
  expect([(await readVault(direct)).paused, requests]).toEqual([true, 2])
})

test("a held payment is approved through the wallet's own node, but not while the vault is paused", async () => {
  const held = { id: `0x${'1'.repeat(64)}`, kind: 'payment', to: randomAddress(), amount: '5' }
  const signedIn = { ...account, api: { post: async (_, { json }) => json } }
  await expect(approve(signedIn, held)).rejects.toThrow('paused, so nothing was signed')
  await act(direct, { name: 'Unpause' })
  await approve(signedIn, held)
  expect(wallet.prompts.map(({ method }) => method)).toEqual(['eth_sendTransaction', 'eth_signTypedData_v4'])
  const { verifyingContract } = JSON.parse(wallet.prompts[1].params[1]).domain
  expect(verifyingContract.toLowerCase()).toBe((await readVault(direct)).address.toLowerCase())
})

test("all of a token is withdrawn through the wallet's own node", async () => {
  await network.mint((await readVault(direct)).address, '1')
  await withdrawAll(account, token)
  expect((await readVault(direct)).balance).toBe(0n)
  await expect(withdrawAll(account, token)).rejects.toThrow('holds none of that token')
})

test("the chain's own refusal is still called that, and no other node is asked", async () => {
  await expect(act(direct, withdrawal('1000'))).rejects.toMatchObject({ code: 'REVERTED' })
  expect(state.tabs).toEqual([])
  await expect(act(account, withdrawal('1000'))).rejects.toMatchObject({ code: 'REVERTED' })
  expect(wallet.prompts).toEqual([])
})

test('a wallet on another network is not read from', async () => {
  wallet.chainId = 1
  await expect(act(account, { name: 'Pause' })).rejects.toMatchObject({ code: 'WRONG_NETWORK' })
})

test('when every node fails, each is named', async () => {
  wallet.rpcUrls.set(chainId, config.rpcUrl)
  await expect(act(account, { name: 'Pause' })).rejects.toThrow(/public node is getting.*Your wallet's node/)
})

test('a node that the owner types is used until it is removed', async () => {
  await chooseNode(config, parseNode(network.url.replace('http://', '')))
  expect(await readVault(account)).toEqual(await readVault(direct))
  await expect(readHolding(account, randomAddress())).rejects.toMatchObject({ code: 'NOT_A_TOKEN' })
  await chooseNode(config, undefined)
  await expect(readVault(account)).rejects.toMatchObject({ code: 'CHAIN_OFFLINE' })
})

test('a typed node is refused if it is unsafe, fails, or is not this chain', async () => {
  expect(parseNode('node.example/v2/key?a=1')).toBe('https://node.example/v2/key?a=1')
  expect(() => parseNode('http://node.example')).toThrow('A node must use HTTPS')
  await expect(chooseNode(config, `${config.rpcUrl}key`)).rejects.toThrow(/^That node is getting too many requests\.$/)
  const onBase = { ...config, chainId: Chains.base.id }
  await expect(chooseNode(onBase, network.url)).rejects.toThrow('That node is on chain 84532, not on Base.')
  await expect(chooseNode({ ...config, factory: randomAddress() }, network.url)).rejects.toThrow('vault factory')
})
