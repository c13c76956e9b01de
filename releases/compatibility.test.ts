import { expect, test } from 'vitest'
import { apiBreaks, toolBreaks } from './compatibility.ts'
import { release } from './release.ts'

const JSON_TYPE = 'application/json'

/** The breaks that an edit of release 1's own document and tools makes. */
function after(edit) {
  const read = () => ({ api: release(1).json('openapi.json.gz'), tools: release(1).json('mcp-tools.json') })
  const [old, { api, tools }] = [read(), read()]
  const { post: pay, get: list } = api.paths['/v1/payments']
  const order = pay.requestBody.content[JSON_TYPE].schema
  const relay = api.paths['/v1/relay'].post.requestBody.content[JSON_TYPE].schema
  const query = Object.fromEntries(list.parameters.map((parameter) => [parameter.name, parameter]))
  const { Payment: payment } = api.components.schemas
  edit({ api, tools, pay, list, order, relay, query, payment, tool: tools[0].inputSchema })
  return [...apiBreaks(old.api, api), ...toolBreaks(old.tools, tools)]
}

const text = { type: 'string' }
const body = (required) => ({
  content: { [JSON_TYPE]: { schema: { type: 'object', properties: { a: text }, required } } },
})

test.each([
  ['GET /v1/budget is gone', ({ api }) => delete api.paths['/v1/budget']],
  ['GET /v1/payments is gone', ({ api }) => delete api.paths['/v1/payments'].get],
  ['json.memo is gone', ({ order }) => delete order.properties.memo],
  ['now requires memo', ({ order }) => order.required.push('memo')],
  ['memo is narrowed by maxLength', ({ order }) => order.properties.memo.maxLength--],
  ['memo is narrowed by minLength', ({ order }) => (order.properties.memo.minLength = 1)],
  ['amount is narrowed by pattern', ({ order }) => (order.properties.amount.pattern = '^\\d+$')],
  ['amount is narrowed by enum', ({ order }) => (order.properties.amount.enum = ['1'])],
  ['amount is no longer string', ({ order }) => (order.properties.amount.type = 'number')],
  ['query:search is gone', ({ list }) => list.parameters.pop()],
  ['now requires query:status', ({ query }) => (query.status.required = true)],
  ['query:status lost the value cancelled', ({ query }) => query.status.schema.enum.pop()],
  ['query:limit is narrowed by maximum', ({ query }) => query.limit.schema.maximum--],
  ['query:limit has another default', ({ query }) => query.limit.schema.default--],
  ['query:since is no longer number', ({ query }) => (query.since.schema.type = ['integer', 'null'])],
  ['POST /v1/relay request', ({ relay }) => relay.oneOf.pop()],
  ['body now requires a', ({ api }) => (api.paths['/v1/ledger/undo'].post.requestBody = body(['a']))],
  ['now needs a token', ({ api, pay }) => (api.paths['/v1/config'].get.security = pay.security)],
  ["no longer takes an agent's token", ({ pay }) => delete pay.description],
  ['POST /v1/payments 200 is gone', ({ pay }) => delete pay.responses[200]],
  ['items[].txHash is gone', ({ payment }) => delete payment.properties.txHash],
  ['may now lack id', ({ payment }) => payment.required.shift()],
  ['amount may now be null', ({ payment }) => (payment.properties.amount.type = ['string', 'null'])],
  ['amount has another pattern', ({ payment }) => delete payment.properties.amount.pattern],
  ['status lost the value cancelled', ({ payment }) => payment.properties.status.enum.pop()],
  ['pay is gone', ({ tools }) => tools.shift()],
  ['pay.memo is gone', ({ tool }) => delete tool.properties.memo],
  ['pay now requires memo', ({ tool }) => tool.required.push('memo')],
  ['pay.to is narrowed by maxLength', ({ tool }) => tool.properties.to.maxLength--],
])('finds: %s', (fault, edit) => {
  expect(after(edit)).toContainEqual(expect.stringContaining(fault))
})

test.each([
  ['no change', () => {}],
  ['a new route', ({ api, list }) => (api.paths['/v1/more'] = { get: list })],
  ['a new optional field', ({ order }) => (order.properties.category = text)],
  ['a field that is no longer required', ({ order }) => order.required.pop()],
  ['a higher bound', ({ order }) => order.properties.memo.maxLength++],
  ['a further type', ({ order }) => (order.properties.amount = { anyOf: [{ type: 'number' }, text] })],
  ['a new optional parameter', ({ list }) => list.parameters.push({ name: 'a', in: 'query', schema: text })],
  ['a new optional body', ({ api }) => (api.paths['/v1/ledger/undo'].post.requestBody = body([]))],
  ['a new value in a request', ({ query }) => query.status.schema.enum.push('stopping')],
  ['a new value in a response', ({ payment }) => payment.properties.status.enum.push('stopping')],
  ['alternatives in another order', ({ relay }) => relay.oneOf.reverse()],
  [
    'a new field in a response',
    ({ payment }) => {
      payment.properties.category = text
      payment.required.push('category')
    },
  ],
  [
    'a schema under another name',
    ({ api, payment }) => {
      Object.assign(api.components.schemas, {
        Action: payment,
        Payment: { allOf: [{ $ref: '#/components/schemas/Action' }] },
      })
    },
  ],
  ['other words', ({ pay }) => (pay.summary = 'Pay')],
  ['a new tool', ({ tools }) => tools.push({ name: 'more', inputSchema: { type: 'object' } })],
  ['a new optional argument', ({ tool }) => (tool.properties.category = text)],
])('allows %s', (_, edit) => {
  expect(after(edit)).toEqual([])
})
