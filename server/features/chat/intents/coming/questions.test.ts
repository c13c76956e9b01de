import { afterAll, expect, test } from 'vitest'
import { ownerWithContacts } from '../../../../testing/chat.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

test.each([
  ['what is due before the 15th', 'by Mar 14, 2026'],
  ['what is due by the 15th', 'by Mar 15, 2026'],
  ['what bills do I have before May', 'by Apr 30, 2026'],
  ['what bills do I have before the end of May', 'by May 31, 2026'],
  ['what is due after the 15th', 'from Mar 16, 2026 to Mar 31, 2026'],
  ['what is due from April to June', 'from Apr 1, 2026 to Jun 30, 2026'],
  ['how much is due for the rest of the month', 'by Mar 31, 2026'],
  ['how much should be coming in by mid Apr', 'by Apr 15, 2026'],
  [['what is due this week', 'and between now and the end of April?'], 'by Apr 30, 2026'],
  [['what is due this week', 'and apr'], 'in apr'],
])('reads the stretch of time in %j', (messages, label) => {
  expect(say(messages).intents).toMatchObject([{ span: { label } }])
})

test('"due in 30" counts days, and is no part of the memo', () => {
  const reading = JSON.stringify(say('invoice Alice 900 for the workshop due in 30').intents)
  expect(reading).toContain('2026-04-10')
  expect(reading).not.toContain('due in')
})

test('answers what is coming in with debts, and not with bills', () => {
  const [reading] = say(['what is due before the 20th', 'how much of that is coming in']).intents
  expect(reading).toMatchObject({ direction: 'in', span: { label: 'by Mar 19, 2026' } })
})

test('takes no year for a sum to save', () => {
  const [reading] = say(['how is my goal going', 'what do I need to save per month for 2027']).intents
  expect([reading?.sum, reading?.date]).toEqual([undefined, '2027-12-31'])
})

test('narrows and nets debts', async () => {
  const { owner } = await ownerWithContacts(server)
  for (const text of ['I owe Alice 300', 'Bob owes me 55', 'invoice Carol 40 for fonts, due in 5 days'])
    await owner.say(text)
  await talk(owner, [
    ['net, am I up or down and by how much', 'Net, you owe 205 USDC'],
    ['how much am I owed apart from Bob', 'You are owed 40 USDC'],
    ['how much is coming in over the next two weeks', 'You are owed 40 USDC that is due', /not counted:\n• Bob: 55/],
    ['if I paid off everything I owe rn whats left', 'I couldn’t use “if I paid off'],
  ])
})

test('adds up schedules that are unsigned', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['pay Alice 15 every Monday', 'Sign'],
    ['pay Bob 30 every Tuesday', 'Sign'],
    ['what are my recurring expenses', 'about 195 USDC a month', 'yet to sign'],
    ['what is due in the next 13 days', /That is (?:60|75|90) USDC in all/],
  ])
})

test('gives a cost that only the ledger knows', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('spent 900 on rent')
  await talk(owner, [['whats my rent again', 'rent cost 900 USDC', '900 USDC a month']])
})

test('answers about the sum that was asked about, and not always about a goal’s target', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('I’m saving 600 for a bike')
  await talk(owner, [
    ['what’s my balance', 'USDC'],
    ['I have 8 weeks, how much must I save each week for the rest', 'How much do you want to reach?'],
    ['1200', 'For 1,200 USDC', '150 USDC a week'],
    ['how long to save for a 1200 laptop at 100 a month', 'For 1,200 USDC', '12 months'],
    ['if I save 50 a week how much will I have in 10 weeks', 'that is 500 USDC'],
    ['put 150 in the bike goal', '150'],
    ['how much more to get halfway', '50% of it is 300: 150 USDC to go'],
    ['when do I hit 75%', '75% of it is 450: 300 USDC to go'],
    ['I have 100 saved already, how long to reach the bike at 50 a week', '350 USDC to go'],
    ['how is the bike goal going', '450 USDC to go'],
    ['at 50 a week how long does that take', '9 weeks', 'You would be there on'],
    ['and 75?', '6 weeks'],
    ['new goal: trip 1500', 'trip'],
    ['if I save 150 a month how long for both', '1,950 USDC to go', '13 months'],
  ])
})

test('takes in both ways for "who owes who", and everybody for "they altogether"', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['Bob owes me 80'],
    ['Alice owes me 20'],
    ['what do they owe me altogether?', 'You are owed 100 USDC'],
    ['I owe Alice 50'],
    ['so who owes who and how much', 'Alice: 50 USDC', 'Alice: 20 USDC'],
  ])
})
