import { expect, it } from 'vitest'
import { withBursar } from './fetch.ts'

const options = { url: 'http://127.0.0.1:1', token: 'secret' }

it.each([
  ['an answer that asks for nothing', () => new Response('free')],
  ['a 402 that is not x402', () => new Response('Renew your plan', { status: 402 })],
  ['a 402 with other JSON', () => Response.json({ error: 'card declined' }, { status: 402 })],
])('hands back %s, without asking Bursar', async (_, answer) => {
  const asked = []
  const fetch = async (request) => {
    asked.push(request.url)
    return answer()
  }
  const response = await withBursar({ ...options, fetch })('http://127.0.0.1:2/')
  expect(await response.text()).toBe(await answer().text())
  expect(asked).toEqual(['http://127.0.0.1:2/'])
})

const body = { x402Version: 1, accepts: [{ scheme: 'exact' }] }
const header = btoa(JSON.stringify({ ...body, x402Version: 2 }))

it.each([
  ['the header, if it is well formed', header, body, header],
  ['the body, if the header is not base64', '%%', body, body],
  ['the body, if the header is cut short', header.slice(0, 20), body, body],
  ['the body, if the header has no options', btoa('{"x402Version":2}'), body, body],
  ['a malformed header, if there is nothing else', '%%', {}, '%%'],
])('gives Bursar %s', async (_, given, json, expected) => {
  const asked = []
  const fetch = async (request) => {
    if (!request.url.startsWith(options.url))
      return Response.json(json, { status: 402, headers: { 'PAYMENT-REQUIRED': given } })
    asked.push(await request.json())
    return Response.json({ status: 'denied' })
  }
  await expect(withBursar({ ...options, fetch })('http://127.0.0.1:2/')).rejects.toThrow('denied')
  expect(asked).toEqual([{ paymentRequired: expected }])
})
