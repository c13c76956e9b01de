import { afterAll, expect, it } from 'vitest'
import { DAY } from '../../../shared/time.ts'
import { proposal } from '../../../shared/typed-data/proposal.ts'
import { signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

it.each([1, 2])('accepts a signature in wording %i, and only of these terms', async (wording) => {
  const owner = await signIn(server)
  const asked = await owner.post('/v1/agents', { name: 'Coder', perPayment: '5', perDay: '20' })
  expect(asked.wordings).toContain(wording)
  expect(asked.typedData.message.changes[0].change).toMatch(/until \d{4}-\d\d-\d\dT/)
  const fields = { ...asked, chainId: server.network.id, owner: owner.address, server: server.context.origin, wording }
  const accept = (changes) => owner.accept({ id: asked.id, typedData: proposal({ ...fields, changes }) })

  const [change] = asked.changes
  const shorter = { ...change, value: { ...change.value, expiresAt: change.value.expiresAt - DAY } }
  await expect(accept([shorter])).rejects.toThrow('SIGNATURE')
  expect(await accept([change])).toHaveProperty('token')
})
