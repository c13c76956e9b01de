import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { inspect } from 'node:util'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { faults } from '../../chaos/faults.ts'
import { startProxy } from '../../chaos/proxy.ts'
import { seeded } from '../../chaos/random.ts'
import { type Faulty, startFaulty } from '../testing/faulty.ts'
import { randomAddress } from '../testing/network.ts'
import { createChain } from './chain.ts'
import { failover } from './rpc.ts'

let world: Faulty
beforeAll(async () => {
  world = await startFaulty({ depth: 4 })
  world.mineOn()
})
afterAll(() => world.stop())

async function settled(id) {
  const { sql } = world.server.context.db
  const query = sql.selectFrom('calls').innerJoin('actions', 'actions.callId', 'calls.id').where('actions.id', '=', id)
  return (await query.select('calls.status').executeTakeFirst()).status
}

test.each(Object.keys(faults))('a payment is made once through: %s', async (fault) => {
  const { proxy, owner } = world
  const random = seeded(1, fault)
  // Every other request suffers it, which is more than one request's retries can always absorb.
  proxy.strikes = (name) =>
    name === fault && (name === 'log range capped' || !proxy.struck.has(fault) || random() < 0.5)
  const to = randomAddress()
  const payment = await owner.pay(to, '5')
  await owner.until(payment)
  await expect.poll(() => settled(payment.id)).toBe('succeeded')
  await expect.poll(() => proxy.struck.get(fault)).toBeGreaterThan(0)
  proxy.strikes = () => false

  const { status, txHash } = await owner.get(`/v1/payments/${payment.id}`)
  expect(status).toBe('confirmed')
  expect(await world.transfersTo(to)).toEqual([txHash])
  expect(await world.events('action.failed')).toEqual([])
})

test('a receipt confirms a payment whose log no query returned', async () => {
  const { proxy, owner } = world
  proxy.strikes = (name, { method }) => name === 'HTTP 5xx' && method === 'eth_getLogs'
  const payment = await owner.until(await owner.pay(randomAddress(), '5'))
  proxy.strikes = () => false
  await owner.until(await owner.pay(randomAddress(), '5'))
  expect((await world.events('action.confirmed')).filter(({ subject }) => subject === payment.id)).toHaveLength(1)
})

test('a second URL takes over, and stays in use', async () => {
  const { id, token, factory, url } = world.network
  const down = await startProxy(url)
  down.strikes = (name) => name === 'HTTP 429'
  const { client } = createChain({ id, token, factory, rpcUrls: [down.url, url], publicRpcUrl: url })
  expect([await client.getChainId(), await client.getChainId()]).toEqual([id, id])
  expect(down.struck.get('HTTP 429')).toBe(1)
  await down.stop()
})

/** A provider that has one error for every request. */
async function failing(status, error) {
  const server = createServer(async (request, reply) => {
    const { id } = await json(request)
    reply.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ jsonrpc: '2.0', id, error }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}
const chainIdFrom = (...urls) => failover(urls)({}).request({ method: 'eth_chainId' }).then(Number)

test.each([
  [503, -32011, 'no backend is healthy', 'HTTP 503'],
  [429, -32005, 'daily request count exceeded', 'HTTP 429'],
  [429, -32005, 'rate limit of 25 requests a second exceeded', 'HTTP 429'],
  [200, -32016, 'more than 25 calls a second', 'too many requests'],
  [401, -32600, 'must be authenticated', 'HTTP 401'],
  [403, -32602, 'block range is too wide', 'block range is too wide'],
  [200, -32603, 'the key is disabled', 'the key is disabled'],
])('a second URL takes over from HTTP %i with an error in JSON', async (status, code, message, alone) => {
  const broken = await failing(status, { code, message })
  expect(await chainIdFrom(broken, world.network.url)).toBe(world.network.id)
  await expect(chainIdFrom(broken)).rejects.toThrow(alone)
})

test.each([200, 500])('a revert in HTTP %i is an answer, and no other URL is asked', async (status) => {
  const reverting = await failing(status, { code: 3, message: 'execution reverted' })
  await expect(chainIdFrom(reverting, world.network.url)).rejects.toThrow('execution reverted')
})

test.each(['HTTP 5xx', 'log range capped'])('no error holds the key in a URL: %s', async (fault) => {
  const { id, token, factory, url } = world.network
  const keyed = await startProxy(url)
  keyed.strikes = (name) => name === fault
  const { client } = createChain({ id, token, factory, rpcUrls: [`${keyed.url}/v2/secret-key`], publicRpcUrl: url })
  const error = await client.getLogs({ fromBlock: 0n, toBlock: 9n }).catch((error) => error)
  await keyed.stop()
  expect(error).toBeInstanceOf(Error)
  expect(inspect(error, { depth: null })).not.toContain('secret-key')
})

test('a bad agent key is refused without being repeated', () => {
  const { id, token, factory, url } = world.network
  const options = { id, token, factory, rpcUrls: [url], publicRpcUrl: url, agentKey: `0x${'f'.repeat(64)}` }
  expect(() => createChain(options)).toThrow(/^The agent key must be a private key: 0x and 64 hex digits\.$/)
})
