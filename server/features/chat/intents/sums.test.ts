import { afterAll, expect, test } from 'vitest'
import { ownerWithContacts, paymentsOf } from '../../../testing/chat.ts'
import { ALICE, type Flat, flat, reader } from '../../../testing/reader.ts'
import { startServer } from '../../../testing/server.ts'
import { talk } from '../../../testing/talk.ts'
import { read } from '../../intent/read.ts'
import type { Reader } from '../../intent/reader.ts'

const context: Reader = {
  ...reader,
  memories: [...reader.memories, { kind: 'limit', subject: '', value: { amount: '150' } }],
  figures: {
    balance: '2000',
    paid: [
      { amount: '120', note: 'logo', date: '2026-03-10', party: ALICE },
      { amount: '80', note: 'icons', date: '2026-02-05', party: ALICE },
    ],
  },
}

/** The intents of the last message, for an owner with 2,000 USDC, a limit of 150 and two payments to Alice. */
function heard([first = '', ...rest]: string[]): Flat['intents'] {
  const start = read(first, context)
  return flat(rest.reduce((last, text) => read(text, { ...context, dialogue: last.dialogue }), start)).intents
}

test.each([
  [['pay alice 10% of my balance'], '200', '10% of 2,000'],
  [['pay alice everything except 200'], '1800', 'your vault’s 2,000 less 200'],
  [['send everything i have to alice'], '2000', 'all of your vault’s 2,000'],
  [['what is my balance', 'pay alice everything'], '2000', 'all of your vault’s 2,000'],
  [['pay bob 100', 'pay alice half of that'], '50', '100 ÷ 2'],
  [['pay alice a quarter of 200', 'pay bob the rest'], '150', '200 less 50'],
  [['pay alice half of 200', 'double it'], '200', '2 × 100'],
  [['pay alice the same as last time'], '120', 'as paid to Alice on Mar 10, 2026'],
  [['pay alice the same as last month'], '80', 'as paid to Alice on Feb 5, 2026'],
  [['pay alice the same as last time for icons'], '80', 'as paid to Alice on Feb 5, 2026'],
  [['pay alice the same as last time', 'actually bob'], '120', 'as paid to Alice on Mar 10, 2026'],
])('%j is a draft of %s that shows its working', (messages, amount, sum) => {
  expect(heard(messages)).toMatchObject([{ kind: 'pay', certainty: 'guess', payments: [{ amount, sum }] }])
})

test.each([
  [['pay alice everything']],
  [['i owe alice 80', 'pay alice everything except 20']],
  [['pay alice everything except 2000']],
  [['what is my balance', 'pay alice the rest']],
  [['pay alice half of 200', 'pay alice the rest', 'pay alice the rest']],
  [['pay alice half of 200', 'pay bob a quarter', 'pay carol the rest']],
  [['pay bob 100', 'pay alice half rent']],
  [['pay bob 100', 'pay alice twice']],
  [['pay alice a third of 100']],
  [['pay alice the usual']],
  [['pay bob the same as last week']],
  [['pay bob the same as last time']],
  [['pay bob 100', 'pay alice 30 now and the rest on friday']],
  [['pay alice 100', 'pay alice half now and the rest on friday']],
  [['pay alice 300, 100 now and 100 on friday']],
  [['pay alice half of 200 now and the rest every month']],
  [['pay alice half of 200 now and the rest on friday', 'pay alice the rest']],
  [['pay alice 60 now and 40 on friday', 'same for bob']],
  [['put half in macbook']],
])('%j is a question', (messages) => {
  expect(heard(messages)).toMatchObject([{ kind: 'clarify', message: expect.any(String) }])
})

test.each([
  ['pay alice 60 now and 40 on friday', '60', '40'],
  ['pay alice half of 200 now and the rest on friday', '100', '100'],
  ['pay alice 300 for the site, half now and half on friday', '150', '150'],
  ['pay alice 300, 100 now and the rest on friday', '100', '200'],
])('%j is one draft of two parts', (message, now, later) => {
  expect(heard([message])).toMatchObject([
    { certainty: 'guess', payments: [{ amount: now }], later: { amount: later, when: { date: '2026-03-13' } } },
  ])
})

test.each([
  ['double it', '200', '200 USDC is 2 × 100.'],
  ['50 more', '150', '150 USDC is 100 plus 50.'],
])('%j after a limit is a draft that shows its working', (message, amount, working) => {
  expect(heard(['set my limit to 100', `actually ${message}`])).toMatchObject([
    { certainty: 'guess', changes: [{ kind: 'limit', value: { amount } }] },
    { message: working },
  ])
})

test('"a week later" moves the date of a draft', () => {
  expect(heard(['pay alice half of 100 on friday', 'a week later'])).toMatchObject([
    { kind: 'schedule', certainty: 'guess', amount: '50', when: { date: '2026-03-20' } },
  ])
})

const server = await startServer()
afterAll(() => server.stop())

/** An owner whose vault the server has read, which a schedule needs. */
async function cast(): ReturnType<typeof ownerWithContacts> {
  const made = await ownerWithContacts(server)
  await made.owner.say('what is my address')
  return made
}

test('a correction replaces both parts of an instalment, and keeps their total', async () => {
  const { owner } = await cast()
  const { drafts } = await owner.say('pay alice 100, half now and the rest on friday')
  // A card with an amount of its own would show that alone, and hide the later part.
  expect(drafts.map(({ amount, payments }) => [amount, payments?.length])).toEqual([[undefined, 1]])
  await talk(owner, [['no, make it 30', /Pay Alice 30 USDC now, and schedule 70 USDC \(100 less 30\) to Alice/]])
  await expect(owner.post(`/v1/drafts/${drafts[0]?.id}/confirm`, {})).rejects.toThrow(/corrected or dropped/)
  expect(await paymentsOf(owner)).toEqual([])

  await talk(owner, [
    ['yes', 'Sending 30 USDC to Alice', 'Sign, and I’ll pay 70 USDC to Alice'],
    ['yes', /signature|already confirmed/],
  ])
  expect(await paymentsOf(owner)).toMatchObject([{ amount: '30' }])
})

test.each(['yes', 'a tap'])('no correction drafts the first part again once %s has paid it', async (how) => {
  const { owner } = await cast()
  const { drafts } = await owner.say('pay alice 60 now and 40 on friday')
  await (how === 'yes' ? owner.say('yes') : owner.post(`/v1/drafts/${drafts[0]?.id}/confirm`, {}))
  for (const text of ['make it monday', 'actually bob', 'no, make it 50', 'yes'])
    expect((await owner.say(text)).drafts, text).toEqual([])
  expect(await paymentsOf(owner)).toMatchObject([{ amount: '60' }])
})

test('a yes pays the amount that was shown, though the balance has changed', async () => {
  const { owner, bob } = await ownerWithContacts(server)
  await talk(owner, [['pay alice 5% of my balance', 'I make that 50 USDC (5% of 1,000).', 'Draft: Pay Alice 50 USDC']])
  expect(await paymentsOf(owner)).toEqual([])
  await owner.until(await owner.post('/v1/payments', { to: bob, amount: '20' }))
  await talk(owner, [['yes', 'Sending 50 USDC to Alice']])
})

test('a second yes confirms nothing that the first was refused for', async () => {
  const { owner } = await cast()
  await talk(owner, [
    ['pay bob half of 40 on friday and pay alice half of 60 now', /Schedule 20 USDC \(40 ÷ 2\)/, 'Pay Alice 30'],
    ['yes', 'tap Confirm'],
    ['yes', 'tap Confirm'],
  ])
  expect(await paymentsOf(owner)).toEqual([])
})

test('corrections go by the amount on the draft', async () => {
  const { owner } = await cast()
  await talk(owner, [
    ['send everything i have to alice', 'Pay Alice 1,000 USDC'],
    ['wait leave me 40', 'Pay Alice 960 USDC (1,000 less 40)'],
    ['pay bob half of 100 on friday', 'Schedule 50 USDC (100 ÷ 2) to Bob'],
    ['raise it by 10', 'Schedule 60 USDC (50 plus 10) to Bob'],
  ])
})

test('a part of a position is asked for, and never taken for all of it', async () => {
  const { owner } = await cast()
  await talk(owner, [
    ['withdraw half from earn', 'How much should I take out'],
    ['take everything except 100 out of earn', 'How much should I take out'],
  ])
})
