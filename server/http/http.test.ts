import { once } from 'node:events'
import { Agent, request } from 'node:http'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import { afterAll, expect, it } from 'vitest'
import { change } from '../../shared/kinds/index.ts'
import { createClient } from '../testing/client.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, signIn } from '../testing/owner.ts'
import { startServer } from '../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())
const guest = createClient(server.url)
const owner = await fundedOwner(server)
const to = randomAddress()

it('describes every route, and each but the public ones needs a token', async () => {
  const { paths } = await guest.get('/openapi.json')
  const described = Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(item).map((verb) => [verb.toUpperCase(), path]),
  )
  const served = server.app.http.routes.filter(({ method, path }) => method !== 'ALL' && path.startsWith('/v1'))
  for (const { method, path } of served) expect(described).toContainEqual([method, path.replace(/:(\w+)/g, '{$1}')])
  const open = []
  for (const [method, path] of described)
    if (path.startsWith('/v1') && (await guest.send(method, path)).body.error?.code !== 'UNAUTHORIZED') open.push(path)
  expect(open).toEqual(['/v1/config', '/v1/auth/nonce', '/v1/auth/verify'])
})

it.each([
  [{ to, amount: 5 }, 'INVALID_REQUEST: amount'],
  [{ to, amount: '$5' }, 'INVALID_AMOUNT'],
  [{ to, amount: '0.1234567' }, 'six decimals'],
  [{ to, amount: '5', owner: to }, 'Unrecognized key'],
  [{ to, amount: '5', memo: 'a\0b' }, 'NUL'],
  [{ to: to.slice(0, -1), amount: '5' }, 'whole address'],
  [{ to: `base:${to}`, amount: '5' }, 'Base'],
  [{ to: `ethereum:${server.network.token}@31337/transfer?address=${to}&uint256=1e6`, amount: '5' }, 'asks for 1 USDC'],
  [null, 'INVALID_REQUEST'],
])('refuses %j, and changes nothing', async (body, cause) => {
  await expect(owner.post('/v1/payments', body)).rejects.toThrow(new RegExp(`^400.*${cause}`))
  expect((await owner.get('/v1/payments')).items).toEqual([])
})

it('refuses a body that is broken, too large or too deep, and an order with no key', async () => {
  const send = async (body) => {
    const headers = { Authorization: `Bearer ${owner.token}` }
    const response = await fetch(`${server.url}/v1/payments`, { method: 'POST', headers, body, duplex: 'half' })
    return `${response.status} ${(await response.json()).error.code}`
  }
  expect(await send('{"to":')).toBe('400 INVALID_JSON')
  expect(await send('['.repeat(20_000) + ']'.repeat(20_000))).toBe('413 TOO_DEEP')
  expect(await send(JSON.stringify({ to, amount: '1' }))).toBe('400 IDEMPOTENCY_KEY_REQUIRED')
  expect(await send(new Blob([JSON.stringify({ to, amount: '1' })]).stream())).toBe('400 IDEMPOTENCY_KEY_REQUIRED')
  expect(await send(' '.repeat(140_000))).toBe('413 TOO_LARGE')
  expect(await send(new Blob([' '.repeat(140_000)]).stream())).toBe('413 TOO_LARGE')
})

it('answers the next request on a connection that brought too large a body', async () => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 })
  const send = async (body) => {
    const headers = { Authorization: `Bearer ${owner.token}` }
    const sent = request(`${server.url}/v1/payments`, { method: 'POST', agent, headers }).end(body)
    const [reply] = await once(sent, 'response')
    return JSON.parse(Buffer.concat(await reply.toArray())).error.code
  }
  expect(await Promise.all([send(' '.repeat(1_000_000)), send('{')])).toEqual(['TOO_LARGE', 'INVALID_JSON'])
  agent.destroy()
})

it('keeps websites out, and lets the extension in', async () => {
  const status = (headers) =>
    new Promise((resolve) =>
      request(`${server.url}/v1/config`, { headers }, (response) => resolve(response.resume().statusCode)).end(),
    )
  expect(await status({ Origin: 'https://evil.example' })).toBe(403)
  expect(await status({ Origin: 'null' })).toBe(403)
  expect(await status({ Host: 'rebound.example' })).toBe(403)
  expect(await status({ Origin: 'chrome-extension://abc' })).toBe(200)
})

it('streams the owner’s own journal from a position, live, until the session ends', async () => {
  const [mine, theirs] = [await signIn(server), await signIn(server)]
  const note = (text) => change('note', text, { text })
  const { seq } = await mine.get('/v1/overview')
  await mine.set(note('before'))
  const response = await fetch(`${server.url}/v1/events?after=${seq}`, {
    headers: { Authorization: `Bearer ${mine.token}` },
  })
  const events = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader()
  const next = async () => JSON.parse((await events.read()).value.data)
  expect(await next()).toMatchObject({ seq: seq + 1, summary: 'before' })
  await theirs.set(note('theirs'))
  await mine.set(note('live'))
  expect(await next()).toMatchObject({ seq: seq + 2, type: 'memory.set', summary: 'live' })
  await mine.post('/v1/auth/logout')
  expect((await events.read()).done).toBe(true)
})

it("keeps one session from taking all of its owner's event streams", async () => {
  const first = await signIn(server)
  const second = await signIn(server, first.account)
  const open = ({ token }) => fetch(`${server.url}/v1/events`, { headers: { Authorization: `Bearer ${token}` } })
  const streams = await Promise.all(Array.from({ length: 17 }, () => open(first)))
  expect(streams.map(({ status }) => status).sort()).toEqual([...Array(16).fill(200), 429])
  const other = await open(second)
  expect(other.status).toBe(200)
  for (const { body } of [...streams, other]) await body.cancel()
})

it('limits the rate of each owner, and of guests', async () => {
  const other = await signIn(server)
  await server.restart({ settings: { ownerRate: 3, anonymousRate: 2 } })
  const statuses = async (client, method, path) => {
    const found = []
    while (found.length < 4) found.push((await client.send(method, path)).status)
    return found
  }
  expect(await statuses(owner, 'GET', '/v1/overview')).toEqual([200, 200, 200, 429])
  expect(await statuses(guest, 'POST', '/v1/auth/nonce')).toEqual([200, 200, 429, 429])
  expect((await other.send('GET', '/v1/overview')).status).toBe(200)
})

it('answers 503 to /health when the chain does not answer, and decides no denial for funds', async () => {
  await server.restart({ chain: { rpcUrls: [`${server.url}/no-chain`] }, start: false })
  expect(await guest.send('GET', '/health')).toMatchObject({ status: 503, body: { database: true, chain: false } })
  await expect(owner.pay(to, '5000')).rejects.toThrow('503 CHAIN_UNAVAILABLE')
  expect((await owner.get('/v1/payments')).items).toEqual([])
})
