import { randomBytes } from 'node:crypto'
import { toHex } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { factoryAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, HOUR, toSeconds } from '../../../shared/time.ts'
import * as Deposit from '../../../shared/typed-data/deposit.ts'
import * as Forms from '../../../shared/typed-data/forms.ts'
import { toJson } from '../../../shared/typed-data/json.ts'
import { sponsored } from '../../chain/sponsored/sponsored.ts'
import { UNTRACED } from '../../testing/bundler.ts'
import { type Network, randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'
import { startSponsor } from '../../testing/sponsor.ts'

let network: Network
let server: TestServer

const ahead = (ms) => BigInt(toSeconds(Date.now() + ms))
const calls = () => server.context.db.sql.selectFrom('calls').select('id').execute()
const overview = (owner) => owner.get('/v1/overview?refresh=true')

async function signed(signer, typedData) {
  return { name: typedData.primaryType, message: toJson(typedData).message, signature: await signer.sign(typedData) }
}

async function form(owner, name, fields = {}, signer = owner) {
  const creating = name === 'CreateVault'
  const to = creating ? network.factory : owner.vault
  const own = creating
    ? { owner: owner.address }
    : { nonce: BigInt(await network.client.readContract({ address: to, abi: vaultAbi, functionName: 'nonce' })) }
  const message = { ...own, deadline: ahead(HOUR), ...fields }
  return signed(signer, Forms.typedData({ name, chainId: network.id, to, message }))
}

async function deposit(owner, amount, to = owner.vault) {
  const times = { validAfter: 0n, validBefore: ahead(HOUR) }
  const message = { from: owner.address, to, value: Money.from(amount), ...times, nonce: toHex(randomBytes(32)) }
  return signed(owner, await Deposit.typedData(network.client, { chainId: network.id, token: network.token, message }))
}

const withdrawal = (owner, amount, more = {}, signer = owner) =>
  form(owner, 'Withdraw', { token: network.token, to: owner.address, amount: Money.from(amount), ...more }, signer)

function mandate(days) {
  const caps = { perPayment: Money.from('500'), perDay: Money.from('1000') }
  return { agent: server.context.chain.agent, token: network.token, ...caps, expiry: ahead(days * DAY) }
}

async function relayed(owner, request) {
  const { id } = await owner.post('/v1/relay', await request)
  await expect.poll(async () => (await owner.get(`/v1/relay/${id}`)).status).toBe('confirmed')
}

describe.each(['direct', 'sponsored'])('sending %s', (mode) => {
  test('an owner who never has ETH creates, deposits, pays, renews, unfreezes and withdraws', async (context) => {
    network = await startNetwork()
    const sponsor = mode === 'sponsored' ? await startSponsor(network, UNTRACED) : undefined
    server = await startServer({ network, chain: { transport: sponsor && sponsored(sponsor) } })
    context.onTestFinished(async () => {
      await server.stop()
      await sponsor?.bundler.stop()
      await network.stop()
    })
    const owner = await signIn(server, privateKeyToAccount(generatePrivateKey()))
    const { address } = owner
    await network.mint(address, '300')

    await relayed(owner, form(owner, 'CreateVault', mandate(1)))
    const factory = { address: network.factory, abi: factoryAbi }
    owner.vault = await network.client.readContract({ ...factory, functionName: 'vaultOf', args: [address] })
    await relayed(owner, deposit(owner, '250'))
    await owner.set(Kinds.change('limit', '', { amount: '100' }))
    await owner.until(await owner.pay(randomAddress(), '60'))

    await relayed(owner, form(owner, 'SetMandate', { ...mandate(90), allowlistOnly: false }))
    expect((await overview(owner)).vault.mandate.expiresAt).toBeGreaterThan(Date.now() + 89 * DAY)

    await owner.set(Kinds.change('freeze', '', {}))
    await expect.poll(async () => (await overview(owner)).vault.paused).toBe(true)
    await relayed(owner, form(owner, 'Unpause'))
    await expect.poll(() => overview(owner)).toMatchObject({ frozen: false, vault: { paused: false } })

    await relayed(owner, withdrawal(owner, '190'))
    expect([await network.balanceOf(address), await network.balanceOf(owner.vault)]).toEqual(['240', '0'])
    expect(await network.client.getTransactionCount({ address })).toBe(0)
    expect(await network.client.getBalance({ address })).toBe(0n)
    const { budget } = await owner.get('/v1/gas')
    expect(Number(budget.left)).toBeLessThan(Number(budget.amount))
  })
})

describe('the relay', () => {
  beforeAll(async () => {
    server = await startServer()
    network = server.network
  })
  afterAll(() => server.stop())

  async function refusal(owner, request) {
    const before = await calls()
    const { status, body } = await owner.send('POST', '/v1/relay', await request)
    expect(await calls()).toEqual(before)
    return `${status} ${body.error.code}: ${body.error.message}`
  }

  test('sends a message once, however often it is asked', async () => {
    const owner = await fundedOwner(server)
    const request = await withdrawal(owner, '10')
    const before = (await calls()).length
    const answers = await Promise.all([1, 2, 3].map(() => owner.post('/v1/relay', request)))
    expect(new Set(answers.map(({ id }) => id)).size).toBe(1)
    await relayed(owner, request)
    expect(await owner.post('/v1/relay', request)).toMatchObject({ status: 'confirmed', txHash: expect.any(String) })
    expect([(await calls()).length - before, await network.balanceOf(owner.address)]).toEqual([1, '10'])
    expect((await (await signIn(server)).send('GET', `/v1/relay/${answers[0].id}`)).status).toBe(404)
  })

  test('refuses, before it costs gas, what would not go through', async () => {
    const [owner, other, newcomer] = [await fundedOwner(server), await fundedOwner(server), await signIn(server)]
    await network.mint(owner.address, '5')
    const good = await withdrawal(owner, '1')
    const edited = (fields) => ({ ...good, message: { ...good.message, ...fields } })
    for (const [who, request, cause] of [
      [owner, withdrawal(owner, '1', {}, other), /^400 INVALID_SIGNATURE/],
      [owner, edited({ amount: '2' }), /^400 INVALID_SIGNATURE/],
      [other, good, /^400 INVALID_SIGNATURE/],
      [newcomer, good, /^409 NO_VAULT/],
      [owner, withdrawal(owner, '1001'), /^422 WOULD_REVERT: .*the vault held too little/],
      [owner, withdrawal(owner, '1', { deadline: ahead(-HOUR) }), /^422 SIGNATURE_EXPIRED/],
      [owner, withdrawal(owner, '1', { nonce: 7n }), /^409 STALE_NONCE/],
      [owner, form(owner, 'CreateVault', mandate(1)), /^409 VAULT_EXISTS/],
      [owner, form(newcomer, 'CreateVault', mandate(1)), /^422 NOT_RELAYED/],
      [owner, deposit(owner, '1', other.address), /^422 NOT_RELAYED/],
      [owner, deposit(owner, '0'), /^422 NOT_RELAYED/],
      [owner, deposit(owner, '6'), /^422 INSUFFICIENT_FUNDS: Your wallet holds only 5 USDC/],
      [owner, edited({ amount: '1.5' }), /^400 INVALID_REQUEST: message.amount/],
      [owner, edited({ amount: '9'.repeat(78) }), /^400 INVALID_REQUEST: message.amount/],
      [owner, { ...good, data: '0x' }, /^400 INVALID_REQUEST/],
      [owner, { ...good, name: 'Approval' }, /^400 INVALID_REQUEST/],
    ])
      expect(await refusal(who, request)).toMatch(cause)
  })

  test('takes one message for a nonce, and takes one again after it expired unsent', async () => {
    await server.restart({ start: false })
    const owner = await fundedOwner(server)
    const request = await withdrawal(owner, '1')
    const { id } = await owner.post('/v1/relay', request)
    expect(await refusal(owner, withdrawal(owner, '2'))).toMatch(/^409 RELAY_PENDING/)
    server.skip(HOUR / 6)
    server.app.start()
    await expect.poll(async () => (await owner.get(`/v1/relay/${id}`)).status).toBe('expired')
    await relayed(owner, request)
    expect(await network.balanceOf(owner.address)).toBe('1')
  })

  test("stays within the owner's gas budget and the server's funds", async () => {
    const owner = await fundedOwner(server)
    await server.restart({ chain: { gasBudget: 1000n } })
    expect(await refusal(owner, withdrawal(owner, '1'))).toMatch(/^429 OVER_GAS_BUDGET/)
    expect((await owner.get('/v1/gas')).budget.payments).toBe(0)

    await server.restart()
    const { agent } = server.context.chain
    await network.client.setBalance({ address: agent, value: 0n })
    expect(await refusal(owner, withdrawal(owner, '1'))).toMatch(/^503 OUT_OF_GAS/)
    expect(await owner.get('/v1/gas')).toMatchObject({ payer: 'agent', funds: { address: agent, payments: 0 } })

    await server.restart({ chain: { agentKey: undefined } })
    expect(await refusal(owner, withdrawal(owner, '1'))).toMatch(/^503 NO_AGENT/)
    expect((await owner.get('/v1/gas')).payer).toBe('nobody')
  })
})
