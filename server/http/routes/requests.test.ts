import { afterAll, expect, test } from 'vitest'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import { trackKeyedRequests } from '../keyed.ts'

const server = await startServer()
afterAll(() => server.stop())

test.each([
  ['/v1/payments', { to: randomAddress(), amount: '5' }],
  ['/v1/chat', { text: 'hello' }],
  ['/v1/ledger', { type: 'expense', amount: '5' }],
])('only its owner learns that a request to %s was carried out', async (path, body) => {
  const [owner, stranger] = [await fundedOwner(server), await signIn(server)]
  const stateFor = async (who) => (await who.get(`/v1/requests/${encodeURIComponent('a/b c')}`)).state
  expect(await stateFor(owner)).toBe('unknown')
  await owner.post(path, body, 'a/b c')
  expect([await stateFor(owner), await stateFor(stranger)]).toEqual(['done', 'unknown'])
})

test('a question about a key waits for the request that has it, even one that fails', async () => {
  const keyed = trackKeyedRequests()
  const order = []
  let fail: () => void
  keyed.serve('0x1', 'key', () => new Promise((_, reject) => (fail = reject))).catch(() => {})
  const waiting = keyed.settled('0x1', 'key').then(() => order.push('answered'))
  await keyed.settled('0x1', 'another key')
  order.push('failed')
  fail()
  await waiting
  expect(order).toEqual(['failed', 'answered'])
})
