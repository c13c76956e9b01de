import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { afterAll, expect, it } from 'vitest'
import * as Kinds from '../../shared/kinds/index.ts'
import { connectAgent } from '../testing/agent.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner } from '../testing/owner.ts'
import { startSeller } from '../testing/seller.ts'
import { startServer } from '../testing/server.ts'

const server = await startServer()
const seller = await startSeller(server.network)
afterAll(() => server.stop().then(seller.stop))

async function connect(token) {
  const client = new Client({ name: 'test', version: '1' })
  const requestInit = { headers: { Authorization: `Bearer ${token}` } }
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', server.url), { requestInit }))
  return client
}

const to = randomAddress()
const owner = await fundedOwner(server)
const { token } = await connectAgent(server.url, owner, { payees: [to, seller.payTo] })
const client = await connect(token)
const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent

it('lists its six tools, in schemas that Gemini takes', async () => {
  const { tools } = await client.listTools()
  expect(tools.map(({ name }) => name)).toEqual([
    'pay',
    'preview_payment',
    'get_budget',
    'get_payment',
    'list_payments',
    'pay_x402',
  ])
  expect(JSON.stringify(tools)).not.toContain('propertyNames')
  expect(tools[0].inputSchema).toMatchObject({
    required: ['to', 'amount', 'idempotencyKey'],
    properties: { to: { type: 'string' }, amount: { type: 'string' } },
  })
})

it('pays once, however often the call is retried', async () => {
  expect(await call('preview_payment', { to, amount: '7' })).toMatchObject({ verdict: 'approve' })
  const tries = await Promise.all([1, 2, 3].map(() => call('pay', { to, amount: '7', idempotencyKey: 'one' })))
  expect(new Set(tries.map(({ id }) => id)).size).toBe(1)
  await owner.until(tries[0])
  expect(await call('get_payment', { id: tries[0].id })).toMatchObject({ status: 'confirmed', message: 'Paid.' })
  expect(await call('get_budget')).toMatchObject({ spent: '7', left: '43' })
  expect(await call('pay', { to, amount: '8', idempotencyKey: 'one' })).toMatchObject({
    error: { code: 'IDEMPOTENCY_CONFLICT' },
  })
  expect(await server.network.balanceOf(to)).toBe('7')
})

it('says that a hold is waiting for the owner, and why', async () => {
  const result = await client.callTool({ name: 'pay', arguments: { to, amount: '25', idempotencyKey: 'big' } })
  expect(result.isError).toBeFalsy()
  expect(result.content[0].text).toMatch(/waiting for the owner.*OVER_LIMIT: 25 is over this agent's 20 USDC limit/)
})

it('refuses bad arguments by name', async () => {
  for (const [field, value] of [
    ['amount', 5],
    ['amount', '0.1234567'],
    ['idempotencyKey', undefined],
    ['owner', to],
  ]) {
    const input = { to, amount: '1', idempotencyKey: 'bad', [field]: value }
    expect(await client.callTool({ name: 'pay', arguments: input })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(field) }],
    })
  }
  const foreign = await owner.pay(to, '1')
  expect(await call('get_payment', { id: foreign.id })).toMatchObject({ error: { code: 'NOT_FOUND' } })
})

it('gives the header that pays a 402', async () => {
  const goods = `${seller.url}/goods/0.25`
  const paymentRequired = (await fetch(goods)).headers.get('PAYMENT-REQUIRED')
  const { headers } = await call('pay_x402', { paymentRequired, idempotencyKey: 'x402' })
  expect(await (await fetch(goods, { headers })).text()).toBe('the goods')
  expect(await server.network.balanceOf(seller.payTo)).toBe('0.25')
})

it("lists its own payments, a page at a time, and nobody else's", async () => {
  await owner.set(Kinds.change('contact', 'alice', { name: 'Alice', address: to }))
  const agent = await connectAgent(server.url, owner, { name: 'Lister', payees: [to] })
  for (const amount of ['1.1', '1.2', '21']) await agent.post('/v1/payments', { to, amount })
  await owner.pay(to, '1.3')
  const lister = await connect(agent.token)
  const list = async (input) => (await lister.callTool({ name: 'list_payments', arguments: input })).structuredContent
  const amounts = ({ items }) => items.map(({ amount }) => amount)

  const all = await list()
  expect(amounts(all)).toEqual(['21', '1.2', '1.1'])
  expect(JSON.stringify(all)).not.toMatch(/Alice|lastPaidAt|typedData/)
  expect(amounts(await list({ status: 'held' }))).toEqual(['21'])
  const { next } = await list({ limit: 2 })
  expect(await list({ cursor: next })).toMatchObject({ items: [{ amount: '1.1' }], next: null })
  expect((await lister.callTool({ name: 'list_payments', arguments: { actor: 'owner' } })).isError).toBe(true)
})

function post(method, params, accept = 'application/json') {
  return fetch(new URL('/mcp', server.url), {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json', Accept: accept },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  })
}

it.each(['application/json', '*/*', 'application/json, text/plain, */*'])('answers Accept: %s', async (accept) => {
  const response = await post('tools/list', undefined, accept)
  expect((await response.json()).result.tools).toHaveLength(6)
})

it('takes null for what is absent, arguments as JSON text, and a toolCallId', async () => {
  const send = async (name, input) => (await (await post('tools/call', { name, arguments: input })).json()).result
  for (const params of [null, { cursor: null, _meta: null }])
    expect((await (await post('tools/list', params)).json()).result.tools).toHaveLength(6)
  for (const input of [null, '', '{}', { status: null, limit: null, cursor: null }])
    expect((await send('list_payments', input)).structuredContent.items).toBeInstanceOf(Array)

  const order = { to, amount: '0.5', idempotencyKey: 'habits' }
  const { id } = (await send('pay', { ...order, memo: null, toolCallId: 'call_1' })).structuredContent
  const retry = await send('pay', JSON.stringify({ ...order, toolCallId: 'call_2' }))
  expect(retry.structuredContent).toMatchObject({ id, verdict: 'approve' })
  expect(await send('pay', { ...order, amount: null })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('amount') }],
  })

  const goods = `${seller.url}/goods/0.5`
  const paymentRequired = atob((await fetch(goods)).headers.get('PAYMENT-REQUIRED'))
  const { headers } = (await send('pay_x402', { paymentRequired, idempotencyKey: 'text' })).structuredContent
  expect(await (await fetch(goods, { headers })).text()).toBe('the goods')
})

it("takes no token but an agent's", async () => {
  await expect(connect(owner.token)).rejects.toThrow('NOT_AN_AGENT')
  await expect(connect('made-up')).rejects.toThrow('UNAUTHORIZED')
})
