import '../testing/browser.ts'
import { afterEach, expect, test, vi } from 'vitest'
import * as Stored from '../hot/stored.ts'
import { createApi } from './client.ts'
import { listUrl, urlOf } from './routes.ts'

const server = 'http://localhost:8787'
const login = { server, token: 'token' }
const api = createApi(server, login)

function answer(response) {
  const fetch = vi.fn(async () => response)
  vi.stubGlobal('fetch', fetch)
  return fetch
}

afterEach(() => vi.unstubAllGlobals())

test('URLs are spelled as the keys of the replies that browsers have stored', () => {
  expect(urlOf('/v1/overview')).toBe('/v1/overview')
  expect(urlOf('/v1/ledger', { query: { search: '' } })).toBe('/v1/ledger')
  expect(urlOf('/v1/spending', { query: { days: 30 } })).toBe('/v1/spending?days=30')
  const query = { status: 'held', kind: undefined, actor: 'schedule' }
  expect(listUrl('/v1/payments', { query })).toBe('/v1/payments?status=held&actor=schedule')
})

test('an id or a search stays text in the URL', async () => {
  const fetch = answer(Response.json({}))
  await api.post('/v1/drafts/:id/confirm', { param: { id: '../memory?a=:id#$&' } })
  expect(fetch.mock.calls[0][0]).toBe(`${server}/v1/drafts/..%2Fmemory%3Fa%3D%3Aid%23%24%26/confirm`)
  expect(listUrl('/v1/payments', { query: { search: 'a&status=held' } })).toBe('/v1/payments?search=a%26status%3Dheld')
})

test("a refusal keeps the server's code and words, and a proxy's error page means offline", async () => {
  answer(Response.json({ error: { code: 'FROZEN', message: 'It is frozen.' } }, { status: 409 }))
  await expect(api.get('/v1/overview')).rejects.toMatchObject({ code: 'FROZEN', message: 'It is frozen.', status: 409 })
  answer(new Response('<h1>Bad gateway</h1>', { status: 502 }))
  await expect(api.get('/v1/overview')).rejects.toMatchObject({ code: 'OFFLINE' })
})

test.each([
  ['token', undefined],
  ['newer', 'newer'],
])('a refused session is ended, and only that one (stored: %s)', async (token, left) => {
  await Stored.set({ login: { ...login, token } })
  answer(Response.json({ error: { code: 'UNAUTHORIZED', message: 'Sign in.' } }, { status: 401 }))
  await expect(api.get('/v1/overview')).rejects.toMatchObject({ status: 401 })
  expect((await Stored.get('login'))?.token).toBe(left)
})

test('a reply that breaks off is no answer, and only a change may have been done', async () => {
  const halfReply = () => answer(new Response('{"id":'))
  halfReply()
  await expect(api.get('/v1/overview')).rejects.toThrow('does not answer. Check that it is running.')
  halfReply()
  await expect(api.post('/v1/payments/preview')).rejects.toThrow('Check that it is running.')
  halfReply()
  await expect(api.post('/v1/ledger/undo')).rejects.toThrow('cannot tell whether this was done')
})

test('a reused key is explained without naming the header', async () => {
  const error = { code: 'IDEMPOTENCY_CONFLICT', message: 'This Idempotency-Key was already used.' }
  answer(Response.json({ error }, { status: 409 }))
  await expect(api.post('/v1/payments')).rejects.toThrow(/^An earlier try reached the server/)
})
