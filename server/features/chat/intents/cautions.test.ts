import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts, paymentsOf } from '../../../testing/chat.ts'
import { STRANGER } from '../../../testing/reader.ts'
import { startServer } from '../../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

const PROPOSED = `Alice has a new wallet ${STRANGER}`
const DRAFTED = `alice rotated her wallet, new one is ${STRANGER}`

it.each([
  [PROPOSED, 'pay Alice 5'],
  [PROPOSED, 'pay Bob 5 and Alice 5'],
  [PROPOSED, 'pay Alice 5 every Friday'],
  [DRAFTED, 'pay Alice 5'],
])('after %j, %j waits for a tap and names the old address', async (first, text) => {
  const { owner } = await ownerWithContacts(server)
  await owner.say(first)
  const { reply, drafts, proposals } = await owner.say(text)
  expect(reply).toContain('Alice’s old address')
  expect(drafts).toMatchObject([{ caution: expect.stringContaining('Alice’s old address') }])
  expect([proposals, await paymentsOf(owner)]).toEqual([[], []])
})

it('pays somebody else at once', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say(PROPOSED)
  expect((await owner.say('pay Bob 5')).payments).toHaveLength(1)
})

it('drafts a payment that repeats an unsigned schedule, whatever was said in between', async () => {
  const { owner } = await ownerWithContacts(server)
  for (const text of ['pay Alice 43 on Friday', 'what is my balance']) await owner.say(text)
  const { drafts } = await owner.say('pay Alice 43')
  expect(drafts).toMatchObject([{ caution: expect.stringContaining('still waits for your signature') }])
  expect((await owner.say('pay Alice 5')).payments).toHaveLength(1)
})
