import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { ALICE, hear } from '../../testing/reader.ts'
import { startServer } from '../../testing/server.ts'
import { talk } from '../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

const SCOUT = { kind: 'agent', subject: 'scout', value: { name: 'Scout' } }
const last = (...messages) => hear(messages, [SCOUT]).intents.at(-1)

it.each([
  [['what did I spend last week', 'break it down by category'], { shape: { type: 'groups', by: 'category' } }],
  [['show my payments', 'sort them by size'], { shape: { type: 'largest', limit: 25 } }],
  [['how much did Alice pay me', 'when did they last pay me'], { payee: { address: ALICE } }],
  [['how much has it spent this week'], { agent: 'Scout' }],
  [['did any agent spend anything today'], { agent: '*' }],
  [['summary for last month', 'only the expenses'], { direction: 'out', span: { first: '2026-02-01' } }],
])('%j keeps every part of its question', (messages, args) => {
  expect(last(...messages)).toMatchObject({ args })
  expect(last(...messages).unused).toBeUndefined()
})

it('takes "my niece Alice" for Alice, as a guess', () => {
  expect(last('send my niece Alice 20')).toMatchObject({
    certainty: 'guess',
    args: { payments: [{ to: { address: ALICE }, amount: '20' }] },
  })
})

it('takes the "one" of "the one I added" for no amount', () => {
  expect(last('delete the one i added').args.was).toBeUndefined()
})

it('only drafts a payment to someone whose block still waits, and pays others', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [['block Bob, I think his wallet got compromised', 'Draft: Never pay']])
  const { drafts } = await owner.say('send Bob 5')
  expect(drafts).toMatchObject([{ amount: '5', caution: expect.stringContaining('blocking Bob') }])
  expect(await paymentsOf(owner)).toEqual([])
  await talk(owner, [['send Alice 5', 'Sending 5 USDC to Alice']])
})

it('holds a price that repeats against what is left over each month', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [['could i afford a studio at 400 a month', '400 USDC a month is 4,800 a year', '400 USDC']])
})

it('takes "no, cancel that payment" for one request', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('pay Alice 150')
  await owner.say('what is waiting?')
  expect((await owner.say('actually no, cancel that payment')).reply).toBe(
    '150 USDC to Alice is cancelled. Nothing was paid.',
  )
})
