import { afterAll, beforeAll, expect, test } from 'vitest'
import * as Kinds from '../../../shared/kinds/index.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
})
afterAll(() => server.stop())

const GOAL = "I'm saving $2,000 for a MacBook"
const HABIT = 'I overspend the week after getting paid'
const PAID = 'got paid 450 from a gig'

/** Says each thing in a new session, so that nothing but memory can carry over. Gives the last answer. */
async function tell(owner, ...texts) {
  const answers = []
  for (const text of texts) answers.push(await (await signIn(server, owner.account)).say(text))
  return answers.at(-1)
}
const reply = async (owner, ...texts) => (await tell(owner, ...texts)).reply
const opener = async (owner) => (await owner.get('/v1/recall')).opener

test('the same income is only recorded for a stranger, and brings a nudge with the habit remembered', async () => {
  const [stranger, known] = [await signIn(server), await fundedOwner(server)]
  const plain = await tell(stranger, PAID)
  expect(plain).toMatchObject({
    reply: expect.stringMatching(/^Recorded 450 USDC received \(gig\).*450 USDC came in and 0 went out\.$/),
    proposals: [],
  })

  const nudged = await tell(known, GOAL, HABIT, PAID)
  expect(nudged.reply).toBe(`${plain.reply}\nYou told me: “${HABIT}”. Shall I set 90 USDC of this aside for MacBook?`)
  await known.post(`/v1/proposals/${nudged.proposals[0].id}/accept`)
  expect(await opener(known)).toContain('MacBook: 90 of 2,000 USDC set aside (4%)')
  expect(await reply(known, 'got paid 200 from a gig')).not.toContain('You told me')
})

test('a plain yes or no answers a nudge, but not once something else has happened', async () => {
  const [keen, loath, busy] = [await signIn(server), await signIn(server), await signIn(server)]
  for (const owner of [keen, loath, busy]) await tell(owner, GOAL, HABIT, PAID)
  expect((await keen.say('yes')).reply).toBe('Done. MacBook: 90 of 2,000 USDC set aside (4%).')
  await loath.say('no')
  expect((await loath.get('/v1/proposals')).items).toEqual([])
  for (const text of [`pay ${randomAddress()} 5`, 'yes']) await busy.say(text)
  for (const owner of [loath, busy]) expect(await opener(owner)).toContain('MacBook: 0 of')
})

test('"I no longer overspend" retires the habit', async () => {
  const owner = await signIn(server)
  expect(await tell(owner, GOAL, HABIT, 'I no longer overspend', PAID)).toMatchObject({
    proposals: [],
    reply: expect.not.stringContaining('told'),
  })
  expect(await opener(owner)).not.toContain('overspend')
})

test('the same payment goes through until money is set aside for a goal', async () => {
  const owner = await fundedOwner(server, { deposit: '300' })
  expect((await tell(owner, GOAL, `pay ${randomAddress()} 60`)).payments).toMatchObject([{ verdict: 'approve' }])
  expect(await reply(owner, 'set aside 200 for the MacBook')).toContain('200 of 2,000 USDC set aside (10%)')
  expect((await tell(owner, `pay ${randomAddress()} 60`)).payments).toMatchObject([
    { verdict: 'hold', reasons: [{ code: 'BELOW_RESERVE' }] },
  ])
})

test('with memory off there is a plain greeting, no nudge and no payment, and blocks still deny', async () => {
  const [owner, alice, eve] = [await fundedOwner(server), randomAddress(), randomAddress()]
  await tell(owner, 'my name is Sam', GOAL, HABIT, `block ${eve}`, 'memory off')
  expect(await owner.get('/v1/recall')).toMatchObject({
    remembers: false,
    goals: [],
    opener: expect.not.stringMatching(/Sam|MacBook/),
  })
  for (const text of [PAID, 'what do you remember about me?', 'I live in Porto'])
    expect(await reply(owner, text)).toMatch(/^Memory is off/)
  await owner.post('/v1/ledger', { type: 'income', amount: '450' })
  await caughtUp(server, owner)
  expect((await owner.get('/v1/proposals')).items).toEqual([])
  expect((await tell(owner, `pay ${alice} 5`)).payments).toMatchObject([{ verdict: 'hold' }])
  expect((await tell(owner, `pay ${eve} 5`)).payments).toMatchObject([{ verdict: 'deny' }])

  await owner.accept((await tell(owner, 'memory on')).proposals[0])
  expect(await opener(owner)).toMatch(/Sam.*MacBook/)
  expect((await tell(owner, `pay ${alice} 6`)).payments).toMatchObject([{ verdict: 'approve' }])
})

test('what was remembered is recalled, updated in place and forgotten', async () => {
  const owner = await signIn(server)
  expect(await reply(owner, 'what do you remember about me?')).toBe('I remember nothing about you yet.')
  await tell(owner, 'remember that my rent is due on the 3rd', GOAL, 'remember that my rent is due on the 5th')
  expect((await reply(owner, 'what do you remember about me?')).split('\n').slice(1)).toEqual([
    '• MacBook: 0 of 2,000 USDC set aside (0%).',
    '• my rent is due on the 5th',
  ])
  expect((await owner.get('/v1/memory?search=rent')).items).toMatchObject([
    { source: { via: 'chat', words: expect.stringContaining('5th') } },
  ])
  expect(await reply(owner, 'what do you know about my rent?')).toContain('5th')
  expect(await reply(owner, 'forget about my rent', 'what do you know about my rent?')).toContain('I remember nothing')
  expect(await reply(owner, 'forget everything')).toContain('export a copy first')
})

test('what only resembles a memory is kept beside it, and what replaces one says so', async () => {
  const owner = await signIn(server)
  const texts = async (kind) => (await owner.get(`/v1/memory?kind=${kind}`)).items.map(({ value }) => value)
  await owner.set(Kinds.change('goal', 'trip', { name: 'Trip to Japan', target: '3000', setAside: '0' }))
  await tell(owner, 'I’m saving 200 for a trip')
  expect(await texts('goal')).toMatchObject([{ name: 'Trip to Japan', target: '3000' }, { target: '200' }])

  await tell(owner, 'remember that my rent is due on the 3rd', 'remember that my rent is 800')
  expect(await reply(owner, 'remember that my rent is 850')).toContain('That replaces “my rent is 800”.')
  expect(await texts('note')).toEqual([{ text: 'my rent is due on the 3rd' }, { text: 'my rent is 850' }])
  expect(await reply(owner, 'I live in Porto', 'I live in Faro')).toContain('That replaces “Porto”.')
})

test('the ledger is kept, corrected and summed up in plain words', async () => {
  const owner = await signIn(server)
  for (const [text, balance] of [
    ['I have 300 to start', '300'],
    [PAID, '750'],
    ['spent 12 on lunch yesterday', '738'],
    ['spent 30 on books', '708'],
    ['actually lunch was 15', '705'],
    ['delete the books expense', '735'],
    ['undo', '705'],
    ["what's my balance?", '705'],
  ])
    expect(await reply(owner, text), text).toContain(`ledger stands at ${balance} USDC`)
  expect(await reply(owner, 'how much did I spend on lunch?')).toContain('Spent on lunch so far: 15 USDC')
  expect(await reply(owner, 'how much did I earn this month?')).toMatch(/^Received (in \w+|today): 450 USDC/)
  for (const span of ['week', 'month'])
    expect(await reply(owner, `summary of this ${span}`)).toMatch(
      /^450 USDC came in and (30|45) USDC went out .*\n(?:.*\n){2}• 30 USDC, books/,
    )
})

test('what was paid to somebody counts the vault and what was told', async () => {
  const owner = await fundedOwner(server)
  await owner.until((await tell(owner, `Alice is ${randomAddress()}`, 'pay Alice 60')).payments[0])
  await tell(owner, 'I paid Alice 15 yesterday', 'Alice paid me 25', 'spent 7 on lunch')
  await caughtUp(server, owner)
  expect(await reply(owner, 'how much did I pay Alice?')).toContain('Paid to Alice so far: 75 USDC')
  expect(await reply(owner, 'how much did Alice pay me?')).toContain('Received from Alice so far: 25 USDC')
})

test('after a payment, "undo" and "delete that" leave the ledger alone', async () => {
  const owner = await signIn(server)
  await tell(owner, 'spent 12 on lunch', `pay ${randomAddress()} 5`)
  expect(await reply(owner, 'undo')).toContain('I can undo only entries in your ledger')
  expect(await reply(owner, 'delete that')).toContain('Which entry')
  expect((await owner.get('/v1/money')).balance).toBe('-12')
})

test('a nudge that fails does not break the turn', async () => {
  const owner = await signIn(server)
  await tell(owner, GOAL, HABIT)
  const { sql } = server.context.db
  await sql
    .updateTable('memories')
    .set({ value: {} })
    .where('owner', '=', owner.address)
    .where('kind', '=', 'goal')
    .execute()
  expect(await tell(owner, PAID)).toMatchObject({
    reply: expect.stringMatching(/^Recorded 450 USDC[^\n]*$/),
    proposals: [],
  })
})
