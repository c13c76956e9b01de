import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts, paymentsOf } from '../../../testing/chat.ts'
import { startServer } from '../../../testing/server.ts'
import { talk } from '../../../testing/talk.ts'

const server = await startServer()
/** Its workers do not run, so what it approves stays queued. */
const idle = await startServer({ network: server.network, start: false })
afterAll(async () => {
  await idle.stop()
  await server.stop()
})

async function statuses(owner) {
  return (await paymentsOf(owner)).map(({ amount, status }) => `${amount} ${status}`).sort()
}

it('confirms no draft with a yes that follows a no', async () => {
  const { owner } = await ownerWithContacts(server)
  for (const no of ['cancel all', 'never mind all that', 'no, that’s all', 'cancel Alice’s', 'cancel the 50'])
    await talk(owner, [['Bob 40 lunch', 'Draft: Pay Bob'], [no], ['yes']])
  expect(await paymentsOf(owner)).toEqual([])
})

it('keeps a held payment until a no is nothing else', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('pay Alice 400')
  for (const text of ['no, go ahead', 'no, it’s fine', 'wait', 'hold on', 'cancel that, no wait', 'cancel?'])
    await talk(owner, [[text, 'still waiting']])
  expect(await statuses(owner)).toEqual(['400 held'])
  await owner.say('no thanks')
  expect(await statuses(owner)).toEqual(['400 cancelled'])
})

it.each([
  [['pay Bob 20 on Friday', 'cancel that payment']],
  [['pay Alice 20 on Friday', 'cancel Alice’s payment']],
  [['Bob 40 lunch', 'reject it']],
  [['what’s the weather?', 'forget it']],
  [['hold on, pay Bob 20 first']],
])('leaves a held payment alone after %j', async (messages) => {
  const { owner } = await ownerWithContacts(server)
  for (const text of ['pay Alice 400', ...messages]) await owner.say(text)
  expect(await statuses(owner)).toEqual(['400 held'])
})

it('asks which payment of a list, and its button cancels only that one', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('pay Alice 400 and Bob 300')
  const { suggestions } = await owner.say('cancel the last payment')
  await owner.say(suggestions[0])
  expect(await statuses(owner)).toEqual(['300 cancelled', '400 held'])
})

it('edits no entry after a dropped draft, for a client that sends `pending` back', async () => {
  const { owner } = await ownerWithContacts(server)
  let reply = { pending: null }
  for (const text of ['I spent 12 on lunch', 'taxi 8', 'no', 'it was 9'])
    reply = await owner.post('/v1/chat', { text, pending: reply.pending })
  expect(reply.drafts).toHaveLength(1)
})

it('counts no repayment by itself while a payment to the creditor is open', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [['I owe Alice 400'], ['pay Alice 400'], ['I paid Alice back', 'Draft: Mark 400']])
})

it('stops a payment that is queued at a bare "wait"', async () => {
  const { owner } = await ownerWithContacts(idle)
  await talk(owner, [['pay Alice 20'], ['wait', 'is cancelled']])
  expect(await statuses(owner)).toEqual(['20 cancelled'])
})

it('drafts a whole order that restates a sum whose difference is still a draft', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['pay Bob 40'],
    ['that should have been 50', 'Draft: Pay Bob 10'],
    ['pay Bob 50', 'Draft: Pay Bob 50'],
  ])
  expect((await paymentsOf(owner)).map(({ amount }) => amount)).toEqual(['40'])
})
