import { encodeFunctionData } from 'viem'
import { afterAll, expect, test } from 'vitest'
import { factory2Abi, factoryAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, toSeconds } from '../../../shared/time.ts'
import * as Forms from '../../../shared/typed-data/forms.ts'
import { toJson } from '../../../shared/typed-data/json.ts'
import { moveForms } from '../../../shared/typed-data/move.ts'
import { sponsored } from '../../chain/sponsored/sponsored.ts'
import { UNTRACED } from '../../testing/bundler.ts'
import { randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { deploySafes } from '../../testing/safe.ts'
import { startServer } from '../../testing/server.ts'
import { startSponsor } from '../../testing/sponsor.ts'

const network = await startNetwork({ upgraded: true })
const server = await startServer({ network })
afterAll(() => server.stop().then(network.stop))
const { client, token, factory, factory2, id: chainId } = network
const { agent } = server.context.chain
const newSafe = await deploySafes(network)
const deadline = BigInt(toSeconds(Date.now() + DAY))
const mandate = { agent, token, perPayment: 5n, perDay: 9n, expiry: deadline }

const nonceOf = async (address) => BigInt(await client.readContract({ address, abi: vaultAbi, functionName: 'nonce' }))
const ask = (address, functionName, owner) =>
  client.readContract({ address, abi: factory2Abi, functionName, args: [owner.address] })

async function moveOf(owner, changes = {}) {
  const holdings = [{ token, amount: Money.from('1000') }]
  const [nonce, to] = [await nonceOf(owner.vault), await ask(factory2, 'addressFor', owner)]
  const fields = { chainId, from: owner.vault, nonce, grants: [{ agent, token }], to, holdings, deadline, ...changes }
  const request = { nonce: `${fields.nonce}`, deadline: `${deadline}`, revocations: [], withdrawals: [] }
  for (const form of moveForms(fields)) {
    const { agent, token, amount } = form.message
    const signature = await owner.sign(Forms.typedData(form))
    if (form.name === 'Withdraw') request.withdrawals.push({ token, amount: `${amount}`, signature })
    else request.revocations.push({ agent, token, signature })
  }
  return request
}

async function formOf(owner, name, to, fields = {}) {
  const own = name === 'CreateVault' ? { owner: owner.address } : { nonce: await nonceOf(to) }
  const typedData = Forms.typedData({ name, chainId, to, message: { ...fields, ...own, deadline } })
  return { name, message: toJson(typedData).message, signature: await owner.sign(typedData) }
}

async function relayed(owner, path, request) {
  const { id } = await owner.post(path, await request)
  await expect.poll(async () => (await owner.get(`/v1/relay/${id}`)).status).toBe('confirmed')
  return id
}

/** A Safe with a version 1 vault, which wraps its signatures as a wallet that began undeployed may. */
async function safeOwner() {
  const safe = await newSafe()
  await safe.deploy()
  const data = encodeFunctionData({ abi: factoryAbi, functionName: 'createVault', args: Object.values(mandate) })
  await safe.execute({ to: factory, data })
  const owner = await signIn(server, safe.signer({ wrapped: true }))
  await network.mint(owner.vault, '1000')
  return owner
}

async function expectMoves(owner) {
  const request = await moveOf(owner)
  const [id, again] = await Promise.all([1, 2].map(() => relayed(owner, '/v1/relay/move', request)))
  expect([again, await owner.post('/v1/relay/move', request)]).toMatchObject([id, { id, name: 'Move' }])
  expect(await network.balanceOf(await ask(factory2, 'vaultOf', owner))).toBe('1000')
  const sent = server.context.db.sql.selectFrom('calls').select('to').where('owner', '=', owner.address)
  expect(await sent.execute()).toEqual([{ to: factory2 }])
}

test("a key's move and a Safe's are each sent once, however often they are asked", async () => {
  await expectMoves(await fundedOwner(server))
  await expectMoves(await safeOwner())
})

test('a move that would not go through is refused by its cause, before it costs gas', async () => {
  const owner = await fundedOwner(server)
  const refusals = [
    [{ to: randomAddress() }, '400 INVALID_SIGNATURE'],
    [{ nonce: 7n }, '409 STALE_NONCE'],
    [{ grants: [] }, 'must revoke every mandate'],
    [{ holdings: [] }, '400 INVALID_REQUEST'],
    [{ holdings: [{ token: randomAddress(), amount: 0n }] }, 'first withdrawal is of USDC'],
    [{ holdings: [{ token, amount: Money.from('1001') }] }, 'holds less than you signed for'],
  ]
  for (const [changes, cause] of refusals)
    await expect(owner.post('/v1/relay/move', await moveOf(owner, changes))).rejects.toThrow(cause)
  const request = await moveOf(owner)
  await expect((await signIn(server)).post('/v1/relay/move', request)).rejects.toThrow('409 NO_VAULT')
  await expect((await fundedOwner(server)).post('/v1/relay/move', request)).rejects.toThrow('400 INVALID_SIGNATURE')
  const creation = await formOf(owner, 'CreateVault', factory2, mandate)
  await expect(owner.post('/v1/relay', creation)).rejects.toThrow('Move it to version 2 instead')

  await server.restart({ chain: { gasBudget: 1n } })
  await expect(owner.post('/v1/relay/move', request)).rejects.toThrow('429 OVER_GAS_BUDGET')
  await server.restart()
})

test("after a move, the new vault's nonces are its own, and the old one is only emptied", async () => {
  const owner = await signIn(server)
  // As release 1's extension does it.
  await relayed(owner, '/v1/relay', formOf(owner, 'CreateVault', factory, mandate))
  const old = await ask(factory, 'vaultOf', owner)
  owner.vault = old
  await network.mint(old, '1003')
  await relayed(owner, '/v1/relay/move', moveOf(owner))
  const vault = await ask(factory2, 'vaultOf', owner)

  await relayed(owner, '/v1/relay', formOf(owner, 'Pause', vault))
  await relayed(owner, '/v1/relay', formOf(owner, 'Withdraw', old, { token, to: vault, amount: Money.from('3') }))
  expect(await network.balanceOf(vault)).toBe('1003')
  const again = await formOf(owner, 'SetMandate', old, { ...mandate, allowlistOnly: false })
  await expect(owner.post('/v1/relay', again)).rejects.toThrow('400 INVALID_SIGNATURE')
})

// Last, since it takes the agent's ETH away.
test('a move is sent with sponsored sending too', async (context) => {
  const sponsor = await startSponsor(network, UNTRACED)
  context.onTestFinished(() => sponsor.bundler.stop())
  await server.restart({ chain: { transport: sponsored(sponsor) } })
  await expectMoves(await safeOwner())
})
