import { afterAll, expect, test } from 'vitest'
import { fundedOwner } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

test.each([
  ['invoice Acme 1000, half now, half on delivery', 'all of it at once'],
  ['invoice Acme 1000, 50% upfront', 'all of it at once'],
  ['invoice Acme 1000 for the site half now half on delivery', 'all of it at once'],
  ['invoice Acme 1000 for the site plus vat', '“plus vat”'],
  ['bob owes me 1000 for dinner minus 10', '“minus 10”'],
  ['bob bills in eur and says i owe him 1000', 'If it is in EUR'],
  [['log 64 for tape', 'put it on an invoice for bob with my day rate, 1000'], 'leaves out the 64'],
])('what the amount leaves out is named, on a draft: %j', (messages, remark) => {
  expect(say(messages).intents).toMatchObject([
    { amount: '1000', certainty: 'guess' },
    { message: expect.stringContaining(remark) },
  ])
})

test.each([
  [['invoice Acme 1000, half now, half on delivery', 'make it 500'], { amount: '500' }],
  [['log 64 for tape', 'put it on an invoice for bob with my day rate, 480', 'add 64'], { amount: '544' }],
  [['bill Kestrel Labs 3 days at 550, ux research', 'need 20% VAT on top'], { amount: '1980' }],
  [['invoice Globex 2200 for the port', 'add 20% vat'], { step: { sign: '+', by: '20000000/100000000' } }],
  [['can you note that dad owes me 300 on march 31'], { due: '2026-03-31', certainty: 'guess' }],
  [['bob’s selling me his bike for 160'], { direction: 'out', name: 'Bob' }],
  [['Fernwood Studio, 900 for retouching, I invoiced late and it was due feb 10'], { name: 'Fernwood Studio' }],
  [['invoice them 9 hours at 48', 'Payable on receipt.'], { message: 'Who is to pay it?' }],
  [['dinner was 96 and bob owes me his share'], { message: 'How much of that is owed, in USDC?' }],
  [['what do I owe people altogether'], { kind: 'recall', direction: 'out' }],
  [['me and bob are going halves on a printer, 119, i paid', 'ink was another 32, add that'], { total: '151' }],
  [['bob fronted 58 for pizza', 'note should say chess club'], { name: 'Bob', memo: 'chess club', certainty: 'guess' }],
  [['bob owes me 20', 'note should say pizza'], { kind: 'correct', who: 'Bob', memo: 'pizza' }],
])('%j', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

test('a debt takes no figure from an earlier message where its own has another', () => {
  const { intents } = say([
    'what is 4 lessons worth',
    'bought bob a book for 12.95. Please note that he owes me for it',
  ])
  expect(intents.at(-1)).toMatchObject({ message: 'How much is it, in USDC?' })
})

test('the part of one among several is not taken for the part of them all', () => {
  expect(say('split 156 with alice, bob and carol, alice pays half').intents).toMatchObject([
    expect.not.objectContaining({ share: '78' }),
    { message: expect.stringContaining('splits it evenly') },
  ])
})

const server = await startServer()
afterAll(() => server.stop())

test('a card names the target that it replaces', async () => {
  await talk(await fundedOwner(server), [['saving 400 for a bike'], ['bump bike to 120', 'replaces its target of 400']])
})
