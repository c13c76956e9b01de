import { afterAll, expect, test } from 'vitest'
import { debtsOf } from '../../../../testing/debts.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { hear, reader, say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'
import { read } from '../../../intent/read.ts'
import { ONLY_ONCE } from './repeats.ts'

const CABIN = 'cabin was 600, i booked it. me alice bob carol'
const ALL = ['Alice', 'Bob', 'Carol']

test.each([
  ['bob is only staying one night so he’s 90, the rest of us split the rest', { with: ALL, fixed: { Bob: '90' } }],
  ['bob was only there 1 of the 3 nights', { with: ALL, fixed: { Bob: '60' } }],
  ['bob pays two shares', { with: ALL, fixed: { Bob: '240' } }],
  ['bob is covering carol so he pays two shares', { with: ['Alice', 'Bob'], fixed: { Bob: '300' } }],
  ['hang on carol dropped out, just us three', { with: ['Alice', 'Bob'] }],
  ['alice didnt drink so take 10 off hers', { with: ALL, fixed: { Alice: '140' } }],
])('a share changes, and the bill does not: %s', (text, args) => {
  expect(say([CABIN, text])).toMatchObject({ corrects: true, intents: [{ total: '600', certainty: 'guess', ...args }] })
})

test('leaves nobody out of a split that it says is as it was', () => {
  const dialogue = hear(CABIN).dialogue
  const classifier = () => ({ sure: 'amend', near: [], alarm: false })
  const { intents } = read('alice didnt drink so take 10 off', { ...reader, dialogue, classifier })
  expect(intents).toMatchObject([
    { args: { with: ALL } },
    { problem: { message: expect.stringContaining('as it was') } },
  ])
})

test('"split it evenly" takes a set share back', () => {
  const [split] = say([CABIN, 'bob pays 90', 'split it evenly']).intents
  expect([split.total, split.with, split.fixed]).toEqual(['600', ALL, undefined])
})

test('"split that too" is one more bill, and corrects nothing', () => {
  const reading = say(['me and bob got a cab, 38, he paid', 'and i got the drinks, 24, split that too'])
  expect([reading.corrects, reading.intents[0].total, reading.intents[0].paidBy]).toEqual([undefined, '24', undefined])
})

test.each([
  [['split 150 for gas with bob', 'we do 60/40, him 60'], { total: '150', share: '60' }],
  [['paid 96 for ramen after the match, me alice and bob. split it'], { total: '96', with: ['Alice', 'Bob'] }],
  [['paid 96 for lunch w alice and bob, split 3 ways'], { total: '96', with: ['Alice', 'Bob'] }],
  [['invoice bob: logo 400, business cards 150, letterhead 90'], { amount: '640', working: '400 + 150 + 90' }],
  [['invoice bob 12 hours at 65, travel 40'], { amount: '820' }],
  [['invoice bob 12 hours at 65', 'add a second line for travel, 20'], { amount: '800' }],
  [['invoice bob 12 hours at 50', 'take 10% off'], { amount: '540' }],
  [['invoice bob 1200 for the site, 10% discount if he pays early'], { amount: '1200' }],
  [['invoice bob 1500', 'he can only do 500 now and the rest in april. the 500 just hit my bank'], { amount: '500' }],
  [['invoice bob 9 hours at 80', 'it should be 8 hours not 9'], { amount: '640' }],
  [['invoice bob 6 hours at 100 for the hotfix, PO 7731'], { amount: '600', memo: 'the hotfix, PO 7731' }],
  [['quoted bob 3000 for the app. 40% deposit, please invoice it'], { amount: '1200' }],
  [['quoted bob 3000 for the app. 40% deposit, please invoice it', 'invoice him the rest'], { amount: '1800' }],
  [['invoice bob 800', 'push the due date to april 1', 'also make it 850'], { amount: '850', due: '2026-04-01' }],
  [['invoice bob 800', 'we raised the rate for 2027. should be 880'], { amount: '880' }],
  [['invoice bob 800', 'wrong client, it was Globex'], { who: 'Bob', name: 'Globex' }],
  [['invoice bob the remainder due at the fitting, mar 23'], { message: 'How much is it for?' }],
  [['lent bob 120, hes giving it back after his gig on the 19th'], { amount: '120', due: '2026-03-19' }],
  [['bob still hasnt paid me 800, was due the 2nd'], { due: '2026-03-02' }],
  [['I owe Alice 140 for the prints but I can’t pay until Bob pays me'], { name: 'Alice', amount: '140' }],
  [['send 90 to jonas for the mix', 'just note that i owe him'], { name: 'Jonas', amount: '90', certainty: 'guess' }],
  [['paid 310 for the hotel, the department needs to reimburse me'], { direction: 'in', amount: '310' }],
  [['i owe bob 60', 'i can do 20 today'], { kind: 'pay', who: 'Bob', part: '20', certainty: 'guess' }],
  [['i owe bob 60', 'pay him 20 of it now, rest when my loan drops'], { kind: 'pay', who: 'Bob', part: '20' }],
  [['i owe bob 18', 'and 7 for chips', 'send him all of it'], { kind: 'pay', who: 'Bob', certainty: 'guess' }],
])('%j', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

test('a second item is for the same client', () => {
  expect(say('invoice bob 500 for design and 200 for hosting').intents).toMatchObject([
    { name: 'Bob', amount: '500' },
    { name: 'Bob', amount: '200', memo: 'hosting' },
  ])
})

test('a bill that comes every month is split once, and the reply says so', () => {
  expect(say('split the 36 wifi with alice and bob, it comes every month').intents).toMatchObject([
    { total: '36', with: ['Alice', 'Bob'] },
    { message: ONLY_ONCE },
  ])
})

const server = await startServer()
afterAll(() => server.stop())

test('a reminder asks for what a drafted repayment leaves, and an invoice shows its number', async () => {
  await talk(await fundedOwner(server), [
    ['invoice acme 1000 for templates'],
    ['what is the invoice number', '(invoice 1)'],
    ['they paid 400 of it', 'That leaves 600'],
    ['write me a nudge for the rest', 'Please send 600 USDC'],
  ])
})

test('"it" is the total that was just worked out, and not its rate', async () => {
  await talk(await fundedOwner(server), [['what is 14.5 hours at 70'], ['invoice acme for it', 'owes you 1,015 USDC']])
})

test('the difference, paid in cash, closes the debts both ways', async () => {
  const owner = await fundedOwner(server)
  const { friend, all } = debtsOf(server.network, owner)
  await friend('Sam')
  await talk(owner, [['i owe sam 22'], ['sam owes me 30'], ['sam paid me back 8', 'leaves you even'], ['yes']])
  expect(await all()).toMatchObject({ open: [] })
})
