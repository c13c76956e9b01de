import { afterAll, expect, test } from 'vitest'
import { debtsOf } from '../../../../testing/debts.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const SPLIT = 'paid 60 for water, split it with alice and bob'

test.each([
  [
    ['pay alice 5', 'lent leo 40', 'he just gave me 15'],
    'debtRepaid',
    { who: 'Leo', amount: '15', certainty: 'guess' },
  ],
  [['lent leo 40', 'they have paid, mark it as paid'], 'debtRepaid', { who: 'Leo', certainty: 'guess' }],
  [['lent leo 40', 'how much is outstanding on that one?'], 'listDebts', { who: 'Leo' }],
  [['lent leo 40', 'chase him for it'], 'requestMoney', { who: 'Leo' }],
  [['lent leo 40', 'mum sent me 15'], 'recordIncome', { amount: '15' }],
  [['pay alice 5', 'lent leo 40', 'send him 10'], 'pay', { message: 'I don’t know “Leo” yet. What’s the address?' }],
  [['lent leo 40', 'he promised to pay by the 20th'], 'editDebt', { who: 'Leo', due: '2026-03-20' }],
  [['i owe bob 9', 'remind me to pay him on friday'], 'editDebt', { who: 'Bob', due: '2026-03-13' }],
  [['bob owes me like 9', 'it was 12'], 'owedToMe', { name: 'Bob', amount: '12', certainty: 'guess' }],
  [['bob owes me 300, which was due on march 2'], 'owedToMe', { due: '2026-03-02' }],
  [['bob owes me 300, overdue since friday'], 'owedToMe', { due: '2026-03-06' }],
  [['bob owes me 300, he said by the end of the month'], 'owedToMe', { due: '2026-03-31' }],
  [['how much do i owe everyone'], 'listDebts', { direction: 'out' }],
  [['fair enough. i really owe carol 45 for the posters then'], 'iOwe', { name: 'Carol', amount: '45' }],
  [[SPLIT, '30 for gas, split with the same lot'], 'splitBill', { total: '30', with: ['Alice', 'Bob'], memo: 'gas' }],
])('%j', (messages, intent, args) => {
  const { intents } = say(messages)
  expect(intents.map((one) => one.intent)).toEqual([intent])
  expect(intents[0]).toMatchObject(args)
})

test('a word for people in general is no name', () => {
  const [asked] = say('what do i owe other people').intents
  expect([asked.kind, asked.direction, asked.who]).toEqual(['recall', 'out', undefined])
})

test('each of several who repaid gets a draft', () => {
  expect(say('alice, bob and carol all paid me back').intents).toMatchObject(
    ['Alice', 'Bob', 'Carol'].map((who) => ({ who, direction: 'in', certainty: 'guess' })),
  )
})

const server = await startServer()
afterAll(() => server.stop())

test('a payment of part of a debt is taken off it on the owner’s word', async () => {
  const owner = await fundedOwner(server)
  const { friend, all } = debtsOf(server.network, owner)
  await friend('Priya')
  await talk(owner, [
    ['i owe priya 50 for books'],
    ['pay priya 15', 'part of the 50 USDC that you owe Priya, say “I paid Priya back 15”'],
  ])
  await expect.poll(all).toMatchObject({ suggestions: [{}] })
  expect((await owner.say('what do i owe priya')).suggestions).toEqual(['I paid Priya back 15'])
  await talk(owner, [['I paid Priya back 15', 'Draft: Count'], ['yes'], ['what is left on it', '35 of 50']])
})
