import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { say } from '../../testing/reader.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

it.each([
  ['ok cancel it and send her 100 now as an advance', 'cancelled'],
  ['cancel that and pay bob 100', 'cancelled'],
  ['just send her 100 instead', 'cancelled'],
  ['i also need to send bob 100', 'held'],
])('after a question about a held payment, "%s" leaves it %s', async (text, status) => {
  const { owner } = await ownerWithContacts(server)
  for (const before of ['send alice 400 for the android port', "why's it held"]) await owner.say(before)
  expect((await owner.say(text)).drafts).toMatchObject([{ amount: '100' }])
  expect(await paymentsOf(owner)).toMatchObject([{ amount: '400', status }])
})

it.each([
  ['i owe alice 260', 'I want to pay her once Bob pays me', 'actually send her 100 now'],
  ['pay bob 12', 'send alice 30 for covering for him', 'and pay him 130'],
])('asks whom a pronoun means after two people: %s, %s', (...messages) => {
  expect(say(messages).intents).toMatchObject([{ kind: 'clarify' }])
})

it('takes "her" for the payee of a payment that is for her birthday', () => {
  const messages = ['pay bob 12', 'send alice 30 for her birthday', 'send her another 10']
  expect(say(messages).intents).toMatchObject([{ payments: [{ to: { name: 'Alice' }, amount: '10' }] }])
})

it('drafts no second payment for the due date of a loan that was paid out', async () => {
  const { owner } = await ownerWithContacts(server)
  for (const before of ['lend bob 40', 'yes']) await owner.say(before)
  const { drafts } = await owner.say("he'll pay me back in 30 days")
  expect(drafts.map(({ summary }) => summary).join()).not.toMatch(/^Pay/)
  await owner.say('yes')
  expect(await paymentsOf(owner)).toHaveLength(1)
})

it('drops only the draft that is named, of several', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('hetzner 38 on the 3rd, vercel 20 on the 10th and github 4 on the 15th, all monthly')
  for (const text of ['monthly total?', 'moved off vercel, drop it']) await owner.say(text)
  const { reply } = await owner.say('what bills do i have')
  expect(['hetzner', 'vercel', 'github'].filter((name) => reply.includes(name))).toEqual(['hetzner', 'github'])
})

it.each(['need to pay the crew for ep 12: Alice 90, Bob 75, Carol 110', 'pay for job 7 Alice 90, Bob 75'])(
  'leaves no payee in the memo of "%s"',
  (text) => {
    expect(say(text).intents).toMatchObject([{ kind: 'clarify' }])
  },
)

it('skips no first payment in place of a later month', () => {
  const order = 'i need to send bob 20 on the 2nd of every month starting april, for the club'
  expect(say([order, 'skip may']).intents).toMatchObject([{ intent: 'skipSchedule', span: expect.anything() }])
})
