import { type Address, encodeFunctionData, parseEther, parseEventLogs } from 'viem'
import { entryPoint08Abi, entryPoint08Address } from 'viem/account-abstraction'
import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { startProxy } from '../../../chaos/proxy.ts'
import { testUsdcAbi } from '../../../shared/generated/abi.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { startBundler, UNTRACED } from '../../testing/bundler.ts'
import { type Network, randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner, type Owner } from '../../testing/owner.ts'
import { approveRun, previewRun, rowsOf, untilRun } from '../../testing/runs.ts'
import { startServer, type TestServer } from '../../testing/server.ts'
import { type Sponsor, startRemotePaymaster, startSponsor } from '../../testing/sponsor.ts'
import { newest } from '../blocks.ts'
import { deploy } from '../deploy.ts'
import { WouldRevertError } from '../transport.ts'
import { ask } from './bundler.ts'
import { sponsored } from './sponsored.ts'

let network: Network
let sponsor: Sponsor
let server: TestServer
let owner: Owner
let agent: Address

const entryPoint = { address: entryPoint08Address, abi: entryPoint08Abi }
const depositOf = (payer) => network.client.readContract({ ...entryPoint, functionName: 'balanceOf', args: [payer] })
const use = (changed = {}) => server.restart({ chain: { transport: sponsored({ ...sponsor, ...changed }) } })
const noteOf = ({ id }) => expect.poll(async () => (await owner.get(`/v1/payments/${id}`)).note)
const callsOf = () =>
  server.context.db.sql.selectFrom('calls').selectAll().where('owner', '=', owner.address).orderBy('id').execute()
const settled = () => expect.poll(async () => (await callsOf()).filter((call) => call.status === 'signed')).toEqual([])

beforeAll(async () => {
  network = await startNetwork()
  sponsor = await startSponsor(network, UNTRACED)
  agent = privateKeyToAccount(network.agentKey).address
  server = await startServer({ network })
})
beforeEach(async () => {
  await use()
  owner = await fundedOwner(server)
})
afterAll(async () => {
  await server.stop()
  await sponsor.bundler.stop()
  await network.stop()
})

test('in safe mode an agent with no ETH pays, from its very first operations and more at once than a bundler holds', async () => {
  const safe = await startBundler(network.url)
  onTestFinished(safe.stop)
  await server.restart({ chain: { transport: sponsored({ ...sponsor, bundlerUrl: safe.url }), patienceMs: 60_000 } })
  const before = await depositOf(sponsor.paymaster.address)
  const payees = Array.from({ length: 6 }, randomAddress)
  const payments = await Promise.all(payees.map((to) => owner.pay(to, '5')))
  const balances = () => Promise.all(payees.map(network.balanceOf))
  await expect.poll(balances, { timeout: 400_000, interval: 1000 }).toEqual(Array(6).fill('5'))
  for (const payment of payments) await owner.until(payment)
  expect(await network.client.getBalance({ address: agent })).toBe(0n)
  expect((await owner.get('/health')).sender).toBe('sponsored')

  await settled()
  const charged = (await callsOf()).reduce((sum, call) => sum + call.gasAmount, 0n)
  expect(before - (await depositOf(sponsor.paymaster.address))).toBe(charged)
}, 600_000)

test('a sheet is paid in several operations, and a row that fails says why', async () => {
  const rows = rowsOf(45)
  const block = { address: network.token, abi: testUsdcAbi, functionName: 'setBlocked', args: [rows[44].to, true] }
  await network.write(owner.account, block)
  const run = await untilRun(owner, await approveRun(owner, await previewRun(owner, rows)), 'incomplete')
  expect(run.payments[44].note).toContain('blacklisted')
  expect(await network.balanceOf(owner.vault)).toBe('912')
  expect(await callsOf()).toHaveLength(2)
})

test('an operation that reverts inside a bundle that succeeds is a failure, with its reason', async () => {
  const to = randomAddress()
  const block = { address: network.token, abi: testUsdcAbi, functionName: 'setBlocked', args: [to, true] }
  await network.write(owner.account, block)
  const { txHash, note } = await owner.until(await owner.pay(to, '5'), 'failed')
  const receipt = await network.client.getTransactionReceipt({ hash: txHash })
  const [{ args }] = parseEventLogs({ ...entryPoint, eventName: 'UserOperationEvent', logs: receipt.logs })
  expect([receipt.status, args.success]).toEqual(['success', false])
  expect(note).toMatch(/^The chain refused it: .* blacklisted/)
  expect((await owner.get('/v1/overview?refresh=true')).available).toBe('1000')
  await owner.until(await owner.pay(randomAddress(), '5'))
})

test('an operation that the bundler has taken does not reach it again', async () => {
  const proxy = await startProxy(sponsor.bundlerUrl)
  onTestFinished(proxy.stop)
  await server.restart({ chain: { transport: sponsored({ ...sponsor, bundlerUrl: proxy.url }), patienceMs: 600_000 } })
  await owner.until(await owner.pay(randomAddress(), '5'))
  await settled()
  const [{ id }] = await callsOf()
  const { db, chain } = server.context
  const { raw } = await db.sql.selectFrom('attempts').select('raw').where('callId', '=', id).executeTakeFirst()
  await chain.transport.broadcast(raw)
  expect(proxy.asked.get('eth_sendUserOperation')).toBe(1)
})

test('each operation that the bundler has lost is replaced without waiting for the one before it', async () => {
  const proxy = await startProxy(sponsor.bundlerUrl)
  onTestFinished(proxy.stop)
  await settled()
  const stripes = new Set()
  let lost: string | undefined
  proxy.strikes = (fault, { params: [operation] }) => {
    if (fault !== 'broadcast dropped') return false
    lost ??= operation.nonce
    const first = !stripes.has(operation.nonce)
    stripes.add(operation.nonce)
    return first || operation.nonce === lost
  }
  await server.restart({ chain: { transport: sponsored({ ...sponsor, bundlerUrl: proxy.url }), patienceMs: 2000 } })
  const first = await owner.pay(randomAddress(), '5')
  await expect.poll(() => lost).toBeDefined()
  await owner.until(await owner.pay(randomAddress(), '5'))
  proxy.strikes = () => false
  await owner.until(first)
  await settled()
})

test('a batch goes in one operation, and a payment that fails in it does not sink the rest', async () => {
  const [alice, bob, carol] = Array.from({ length: 3 }, randomAddress)
  const block = { address: network.token, abi: testUsdcAbi, functionName: 'setBlocked', args: [bob, true] }
  await network.write(owner.account, block)
  const { payments } = await owner.say(`pay ${alice} 20, ${bob} 30 and ${carol} 15`)
  const ended = await Promise.all(payments.map((one) => owner.until(one, one.to === bob ? 'failed' : 'confirmed')))
  expect(new Set(ended.map(({ txHash }) => txHash)).size).toBe(1)
  expect(ended[1].note).toMatch(/blacklisted/)
  expect(await Promise.all([alice, bob, carol].map(network.balanceOf))).toEqual(['20', '0', '15'])
  const { vault, available } = await owner.get('/v1/overview?refresh=true')
  expect([available, vault.window.map(({ amount }) => amount)]).toEqual(['965', ['35']])
})

test("a refusal does not show the URL of the bundler's own node", async () => {
  const refusal = new Error('no answer from https://node.example/v2/secret\n\nURL: https://node.example/v2/secret')
  await expect(ask('bundler', Promise.reject(refusal))).rejects.toThrow(
    /^the bundler refused it \(no answer from …\)\.$/,
  )
})

test('a freeze pauses the vault', async () => {
  await owner.set(Kinds.change('freeze', '', {}))
  await expect.poll(async () => (await owner.get('/v1/overview?refresh=true')).vault.paused).toBe(true)
})

test('a freeze takes over the nonces of operations that the bundler never got, with the pause first', async () => {
  const proxy = await startProxy(sponsor.bundlerUrl)
  onTestFinished(proxy.stop)
  await settled()
  proxy.strikes = (fault) => fault === 'broadcast dropped'
  await use({ bundlerUrl: proxy.url })
  const payments = []
  for (const amount of ['1', '2', '3', '4'])
    payments.push(await owner.until(await owner.pay(randomAddress(), amount), 'submitted'))
  await owner.set(Kinds.change('freeze', '', {}))
  await use()
  for (const payment of payments) await owner.until(payment, 'cancelled')
  await settled()
  const calls = await callsOf()
  expect(calls.at(-1)).toMatchObject({ urgent: 1, status: 'succeeded', nonce: calls[0].nonce })
  expect(await network.balanceOf(owner.vault)).toBe('1000')
})

test("the paymaster pays for nothing that its signer did not sign, though the account's signature is good", async () => {
  const { client } = server.context.chain
  const stranger = sponsored(sponsor)({ account: await network.account(), client, chainId: network.id })
  const fees = await stranger.fees(await newest(client))
  const { raw } = await stranger.sign({ to: agent, data: '0x', gas: 50_000 }, { nonce: 0, fees })
  await settled()
  const before = await depositOf(sponsor.paymaster.address)
  await expect(stranger.broadcast(raw)).rejects.toThrow(/AA34|paymaster/)
  expect(await depositOf(sponsor.paymaster.address)).toBe(before)
})

test('a message that would revert is refused before anything is signed', async () => {
  const { transport, client } = server.context.chain
  const data = encodeFunctionData({ abi: testUsdcAbi, functionName: 'transfer', args: [owner.address, 1n] })
  const terms = { nonce: 0, fees: await transport.fees(await newest(client)) }
  await expect(transport.sign({ to: network.token, data, gas: null }, terms)).rejects.toThrow(WouldRevertError)
})

test("a third party's paymaster pays over ERC-7677, and its refusal is shown without its key", async () => {
  const remote = await startRemotePaymaster(network, 'payroll')
  const url = `${remote.url}/?apikey=very-secret-key`
  await use({ paymaster: { url, context: { policy: 'other' } } })
  const payment = await owner.pay(randomAddress(), '5')
  await noteOf(payment).toBe('Waiting: the paymaster refused it (no such policy at …).')

  const before = await depositOf(remote.address)
  await use({ paymaster: { url, context: { policy: 'payroll' } } })
  await owner.until(payment)
  expect(await depositOf(remote.address)).toBeLessThan(before)
  expect(await owner.get('/v1/gas')).toMatchObject({ payer: 'sponsor', funds: null })

  await remote.stop()
  const later = await owner.pay(randomAddress(), '5')
  await noteOf(later).toBe('Waiting: the paymaster cannot be reached right now.')
  await owner.post(`/v1/payments/${later.id}/cancel?signed=true`)
})

test('with the deposit empty a payment waits, and goes after a top-up', async () => {
  const address = await deploy(network.client, 'VerdictPaymaster', [agent])
  await use({ paymaster: { address } })
  const payment = await owner.pay(randomAddress(), '5')
  await noteOf(payment).toMatch(/out of gas/)
  expect(await owner.get('/v1/gas')).toMatchObject({ payer: 'paymaster', funds: { address, left: '0', payments: 0 } })
  await network.client.sendTransaction({ account: owner.account, to: address, value: parseEther('1') })
  await owner.until(payment)

  await settled()
  const { perPayment, funds } = await owner.get('/v1/gas')
  const [{ gasAmount }] = await callsOf()
  expect(parseEther(funds.left)).toBe(parseEther('1') - gasAmount)
  expect(Number(parseEther(perPayment)) / Number(gasAmount)).toBeCloseTo(1, 0.5)
})

test('a bundler that is down is named', async () => {
  await sponsor.bundler.stop()
  await noteOf(await owner.pay(randomAddress(), '5')).toBe('Waiting: the bundler cannot be reached right now.')
})
