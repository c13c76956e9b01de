import { erc20Abi, parseEther } from 'viem'
import { privateKeyToAddress } from 'viem/accounts'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { UNTRACED } from '../../testing/bundler.ts'
import { type Network, randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner, type Owner } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'
import { type Sponsor, startSponsor } from '../../testing/sponsor.ts'
import { direct } from '../direct.ts'
import { sponsored } from './sponsored.ts'

let network: Network
let sponsor: Sponsor
let server: TestServer
let owner: Owner

const factoryOf = (mode) => (mode === 'direct' ? direct : sponsored(sponsor))
const use = (transport) => server.restart({ chain: { transport, patienceMs: 3000 } })
const open = () =>
  server.context.db.sql.selectFrom('calls').select('id').where('status', 'in', ['queued', 'signed']).execute()

async function transfersTo(to) {
  const filter = { address: network.token, abi: erc20Abi, eventName: 'Transfer', fromBlock: 0n }
  return (await network.client.getContractEvents({ ...filter, args: { to } })).length
}

/** Leaves a payment signed in one mode and unsent, and returns the way to send those bytes after all. */
async function strand(mode) {
  let release: (() => Promise<void>) | undefined
  await use((parts) => {
    const transport = factoryOf(mode)(parts)
    const broadcast = async (raw) => {
      release = () => transport.broadcast(raw)
    }
    return { ...transport, broadcast }
  })
  const payment = await owner.until(await owner.pay(randomAddress(), '5'), 'submitted')
  await expect.poll(() => release).toBeDefined()
  await server.restart({ start: false })
  return { payment, release }
}

beforeAll(async () => {
  network = await startNetwork()
  sponsor = await startSponsor(network, UNTRACED)
  await network.client.setBalance({ address: privateKeyToAddress(network.agentKey), value: parseEther('10') })
  server = await startServer({ network })
  owner = await fundedOwner(server)
})
afterAll(async () => {
  await server.stop()
  await sponsor.bundler.stop()
  await network.stop()
})

const switches = [
  ['direct', 'sponsored'],
  ['sponsored', 'direct'],
]

test.each(switches)('signed %s and lost, a payment goes %s from the same vault, and once', async (before, after) => {
  const { payment, release } = await strand(before)
  await use(factoryOf(after))
  await owner.until(payment)

  // The old bytes turn up late. The chain refuses them, by their nonce or by the payment's id.
  const { client, transport } = server.context.chain
  const old = factoryOf(before)({ account: { address: transport.agent }, client, chainId: network.id })
  const spent = async () => old.spent(Number(await client.getBlockNumber()))
  const was = await spent()
  await release().then(
    () => expect.poll(spent).toBe(was + 1),
    (error) => expect(error.message).toMatch(/nonce too low/i),
  )
  await expect.poll(open).toEqual([])
  expect(await transfersTo(payment.to)).toBe(1)
})

test.each(switches)('signed %s and mined meanwhile, a payment is not sent again %s', async (before, after) => {
  const { payment, release } = await strand(before)
  await release()
  await expect.poll(() => transfersTo(payment.to)).toBe(1)
  await use(factoryOf(after))
  await owner.until(payment)
  await expect.poll(open).toEqual([])
  const { sql } = server.context.db
  const call = await sql.selectFrom('calls').selectAll().orderBy('id', 'desc').executeTakeFirst()
  expect(call).toMatchObject({ status: 'succeeded', lane: expect.stringContaining(before) })

  await owner.until(await owner.pay(randomAddress(), '5'))
  await expect.poll(open).toEqual([])
})
