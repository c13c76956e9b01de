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
