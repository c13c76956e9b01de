import { afterAll, expect, it } from 'vitest'
import { change } from '../../shared/kinds/index.ts'
import { connectAgent } from '../testing/agent.ts'
import { signIn } from '../testing/owner.ts'
import { startServer } from '../testing/server.ts'

const server = await startServer({ settings: { ownerRate: 6, anonymousRate: 30 } })
afterAll(() => server.stop())
const freeze = { changes: [change('freeze', '', {})] }
const isFrozen = async (owner) => (await (await signIn(server, owner.account)).get('/v1/overview')).frozen

/** Repeats a request until it is refused, and returns how many were not. */
async function exhaust(client, method = 'GET', path = '/v1/proposals', body?) {
  for (let passed = 0; passed < 100; passed++)
    if ((await client.send(method, path, body, { 'Idempotency-Key': crypto.randomUUID() })).status === 429)
      return passed
  return Infinity
}

it("leaves a session its own share when another has used up the owner's rate", async () => {
  const owner = await signIn(server)
  expect(await exhaust(await signIn(server, owner.account))).toBe(6)
  expect(await exhaust(owner)).toBe(6)
})

it('freezes and signs out everywhere, even with a token whose every allowance is used up', async () => {
  const owner = await signIn(server)
  const other = await signIn(server, owner.account)
  await exhaust(owner)
  expect(await exhaust(owner, 'POST', '/v1/chat', { text: 'hello' })).toBe(10)
  const more = { changes: [...freeze.changes, change('note', 'a', { text: 'a' })] }
  await expect(owner.post('/v1/changes', more)).rejects.toThrow('429')

  expect(await exhaust(owner, 'POST', '/v1/changes', freeze)).toBe(1)
  await owner.post('/v1/auth/logout', { everywhere: true })
  await expect(other.get('/v1/overview')).rejects.toThrow('401')
  expect(await isFrozen(owner)).toBe(true)
})

it('freezes in chat past the rate, whatever another session has sent there', async () => {
  const owner = await signIn(server)
  await exhaust(await signIn(server, owner.account), 'POST', '/v1/chat', { text: 'hello' })
  await exhaust(owner)
  await owner.say('freeze')
  expect(await isFrozen(owner)).toBe(true)
  expect(await exhaust(owner, 'POST', '/v1/changes', freeze)).toBe(9)
})

it('gives an agent nothing past its rate', async () => {
  const agent = await connectAgent(server.url, await signIn(server))
  expect(await exhaust(agent, 'GET', '/v1/budget')).toBe(6)
  await expect(agent.post('/v1/changes', freeze)).rejects.toThrow('429')
})

it('lets the owner sign in while a signed-out token is still being sent from the same address', async () => {
  const owner = await signIn(server)
  await owner.post('/v1/auth/logout', { everywhere: true })
  await exhaust(owner)
  expect(await isFrozen(owner)).toBe(false)
})
