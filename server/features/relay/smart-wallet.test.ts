import { randomBytes } from 'node:crypto'
import { encodeFunctionData, multicall3Abi, parseErc6492Signature, serializeErc6492Signature, toHex } from 'viem'
import { afterAll, expect, test } from 'vitest'
import { multicall3Bytecode } from '../../../node_modules/viem/_esm/constants/contracts.js'
import * as Calendar from '../../../shared/calendar.ts'
import { factoryAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, HOUR, toSeconds } from '../../../shared/time.ts'
import * as Deposit from '../../../shared/typed-data/deposit.ts'
import * as Forms from '../../../shared/typed-data/forms.ts'
import { toJson } from '../../../shared/typed-data/json.ts'
import { sponsored } from '../../chain/sponsored/sponsored.ts'
import { UNTRACED } from '../../testing/bundler.ts'
import { randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { payRun, rowsOf } from '../../testing/runs.ts'
import { deploySafes } from '../../testing/safe.ts'
import { startServer } from '../../testing/server.ts'
import { startSponsor } from '../../testing/sponsor.ts'
import { MULTICALL3 } from './deploy-wallet.ts'

// Safe's own contracts, two of three, as a vault's owner. No Safe here ever holds ETH.

const network = await startNetwork()
const server = await startServer({ network })
afterAll(() => server.stop().then(network.stop))
const { client, token, id: chainId } = network
const newSafe = await deploySafes(network)
const { data: multicall3 } = await client.call({ data: multicall3Bytecode })
await client.setCode({ address: MULTICALL3, bytecode: multicall3 })

const ahead = (ms) => BigInt(toSeconds(Date.now() + ms))
const { agent } = server.context.chain
const mandate = { agent, token, perPayment: Money.from('500'), perDay: Money.from('1000'), expiry: ahead(90 * DAY) }
const vaultOf = (owner) =>
  client.readContract({ address: network.factory, abi: factoryAbi, functionName: 'vaultOf', args: [owner.address] })

async function signed(owner, typedData) {
  return { name: typedData.primaryType, message: toJson(typedData).message, signature: await owner.sign(typedData) }
}

function creation(owner) {
  const message = { owner: owner.address, ...mandate, deadline: ahead(HOUR) }
  return signed(owner, Forms.typedData({ name: 'CreateVault', chainId, to: network.factory, message }))
}

async function form(owner, name, fields = {}) {
  const nonce = BigInt(await client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'nonce' }))
  const message = { ...fields, nonce, deadline: ahead(HOUR) }
  return signed(owner, Forms.typedData({ name, chainId, to: owner.vault, message }))
}

async function deposit(owner, amount) {
  const terms = { validAfter: 0n, validBefore: ahead(HOUR), nonce: toHex(randomBytes(32)) }
  const message = { from: owner.address, to: owner.vault, value: Money.from(amount), ...terms }
  return signed(owner, await Deposit.typedData(client, { chainId, token, message }))
}

async function relayed(owner, request) {
  const { id } = await owner.post('/v1/relay', await request)
  await expect.poll(async () => (await owner.get(`/v1/relay/${id}`)).status).toBe('confirmed')
}

test.each([
  ['a Safe', false],
  ['an undeployed Safe, which never stops wrapping its signatures,', true],
])('%s creates, deposits, sets a limit, approves, schedules, unfreezes and withdraws', async (_, wrapped) => {
  const safe = await newSafe()
  if (!wrapped) await safe.deploy()
  const owner = await signIn(server, safe.signer({ wrapped }))
  await network.mint(safe.address, '300')
  expect((await client.getCode({ address: safe.address })) === undefined).toBe(wrapped)

  const request = await creation(owner)
  await relayed(owner, request)
  expect(await owner.post('/v1/relay', request)).toMatchObject({ status: 'confirmed' })
  owner.vault = await vaultOf(owner)
  await relayed(owner, deposit(owner, '300'))
  await owner.set(Kinds.change('limit', '', { amount: '100' }))
  const payee = randomAddress()
  await owner.until(await owner.pay(payee, '60'))
  await owner.until(await owner.approve(await owner.pay(payee, '150')))
  expect(await network.balanceOf(payee)).toBe('210')

  await network.mint(owner.vault, '4')
  expect(await payRun(owner, rowsOf(2))).toMatchObject({ total: '4' })

  const when = { date: Calendar.addDays(Calendar.dateAt(Date.now(), 'UTC'), 3), every: 'week', times: 3 }
  await owner.accept((await owner.post('/v1/schedules', { to: payee, amount: '5', when })).proposal)
  expect((await owner.get('/v1/schedules')).items).toHaveLength(1)

  const overview = () => owner.get('/v1/overview?refresh=true')
  await owner.set(Kinds.change('freeze', '', {}))
  await expect.poll(overview).toMatchObject({ vault: { paused: true } })
  await relayed(owner, form(owner, 'Unpause'))
  await expect.poll(overview).toMatchObject({ frozen: false, vault: { paused: false } })

  await relayed(owner, form(owner, 'Withdraw', { token, to: safe.address, amount: Money.from('50') }))
  const args = [token, safe.address, Money.from('40')]
  await safe.execute({ to: owner.vault, data: encodeFunctionData({ abi: vaultAbi, functionName: 'withdraw', args }) })
  expect([await network.balanceOf(safe.address), await network.balanceOf(owner.vault)]).toEqual(['90', '0'])
})

test('one of the three owners can do nothing alone', async () => {
  const safe = await newSafe()
  const owner = await signIn(server, safe.signer({ wrapped: true }))
  const alone = (wrapped) => ({ ...owner, sign: safe.signer({ owners: 1, wrapped }).signTypedData })
  await expect(signIn(server, safe.signer({ owners: 1, wrapped: true }))).rejects.toThrow('401 INVALID_SIGNATURE')
  await expect(owner.post('/v1/relay', await creation(alone(true)))).rejects.toThrow('400 INVALID_SIGNATURE')

  await relayed(owner, creation(owner))
  owner.vault = await vaultOf(owner)
  await network.mint(owner.vault, '10')
  await owner.get('/v1/overview?refresh=true')
  const { id, typedData } = await owner.pay(randomAddress(), '5')
  const signature = await alone(false).sign(typedData)
  await expect(owner.post(`/v1/payments/${id}/approve`, { signature })).rejects.toThrow('400 INVALID_SIGNATURE')
  await expect(owner.post('/v1/relay', await form(alone(false), 'Pause'))).rejects.toThrow('400 INVALID_SIGNATURE')
})

const pause = encodeFunctionData({ abi: vaultAbi, functionName: 'pause' })

/** The same ERC-6492 signature, whose deployment makes another call first. */
function withHiddenCall(wrapped, target, callData) {
  const { address, data, signature } = parseErc6492Signature(wrapped)
  const calls = [
    { target, callData, allowFailure: true },
    { target: address, callData: data, allowFailure: false },
  ]
  const both = encodeFunctionData({ abi: multicall3Abi, functionName: 'aggregate3', args: [calls] })
  return serializeErc6492Signature({ address: MULTICALL3, data: both, signature })
}

test("the deployment in a signature is not made with the agent's authority", async () => {
  const other = await fundedOwner(server)
  const owner = await signIn(server, (await newSafe()).signer({ wrapped: true }))
  const request = await creation(owner)
  const { signature } = parseErc6492Signature(request.signature)
  // The agent may pause that vault.
  await client.call({ account: agent, to: other.vault, data: pause })

  const outright = serializeErc6492Signature({ address: other.vault, data: pause, signature })
  await expect(owner.post('/v1/relay', { ...request, signature: outright })).rejects.toThrow('400 INVALID_SIGNATURE')

  await relayed(owner, { ...request, signature: withHiddenCall(request.signature, other.vault, pause) })
  expect((await other.get('/v1/overview?refresh=true')).vault.paused).toBe(false)
  const sent = server.context.db.sql.selectFrom('calls').select('to').where('owner', '=', owner.address)
  expect(await sent.execute()).toEqual([{ to: MULTICALL3 }])
})

test('a broken wrapper, or a chain with no Multicall3, is refused by name', async (context) => {
  const owner = await signIn(server, (await newSafe()).signer({ wrapped: true }))
  const request = await creation(owner)
  const empty = serializeErc6492Signature({ address: randomAddress(), data: '0x', signature: '0x' })
  for (const signature of ['0x00', `0x00${request.signature.slice(-64)}`, empty])
    await expect(owner.post('/v1/relay', { ...request, signature })).rejects.toThrow('400 INVALID_SIGNATURE')

  await client.setCode({ address: MULTICALL3, bytecode: '0x' })
  context.onTestFinished(() => client.setCode({ address: MULTICALL3, bytecode: multicall3 }))
  await expect(owner.post('/v1/relay', request)).rejects.toThrow(/422 NOT_RELAYED.*no Multicall3/)
})

// Last, since it takes the agent's ETH away.
test("with sponsored sending too, an undeployed Safe gets its vault, and not the agent's authority", async (context) => {
  const other = await fundedOwner(server)
  const sponsor = await startSponsor(network, UNTRACED)
  context.onTestFinished(() => sponsor.bundler.stop())
  await server.restart({ chain: { transport: sponsored(sponsor) } })
  const owner = await signIn(server, (await newSafe()).signer({ wrapped: true }))
  const request = await creation(owner)
  await relayed(owner, { ...request, signature: withHiddenCall(request.signature, other.vault, pause) })
  expect((await other.get('/v1/overview?refresh=true')).vault.paused).toBe(false)

  owner.vault = await vaultOf(owner)
  await network.mint(owner.address, '5')
  await relayed(owner, deposit(owner, '5'))
  expect([await network.balanceOf(owner.vault), await client.getBalance({ address: agent })]).toEqual(['5', 0n])
})
