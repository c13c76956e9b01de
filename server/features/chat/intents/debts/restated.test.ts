import { afterAll, test } from 'vitest'
import { fundedOwner } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

test('a new total is not added to the old one', async () => {
  await talk(await fundedOwner(server), [
    ['Dana owes me 100', 'Noted'],
    ['Dana now owes me 60', 'say “Dana paid me back 40”'],
    ['Dana still owes me 100', 'I have that already'],
    ['I lent Raj 40. Raj owes me 40', 'added nothing'],
    ['who owes me', 'You are owed 140 USDC'],
  ])
})

test('a second amount in one message is not called a repeat', async () => {
  await talk(await fundedOwner(server), [
    ['Alice owes me 20. Alice owes me 30', 'did not add the 30', 'say “Alice owes me another 30”'],
    ['Alice owes me another 30', '50 USDC in all'],
  ])
})

test('a reminder for somebody who has repaid goes to nobody else', async () => {
  await talk(await fundedOwner(server), [
    ['Raj owes me 40'],
    ['Dana owes me 100'],
    ['they have paid, mark it as paid', 'Draft: Mark 100 USDC'],
    ['remind Dana', /Confirm:\sDana owes you nothing, so there is nothing to ask for\./],
  ])
})

test('an older expense is split, and not counted twice', async () => {
  await talk(await fundedOwner(server), [
    ['spent 62 on groceries 6 days ago'],
    ['split the 62 groceries with sam', 'Your share of your ledger’s 62 USDC'],
    ['yes', 'Your share of your ledger’s 62 USDC'],
    ['whats my share', 'Your share is 31 USDC'],
  ])
})

test('a debt is worked out in parts, and settled net', async () => {
  await talk(await fundedOwner(server), [
    ['borrowed 300 off my mum'],
    ['i said id pay her back 50 a month'],
    ['how long will that take', 'takes 6 months'],
    ['sam owes me 60 for the pi'],
    ['I owe sam 22 for the uber'],
    ['sam settled up', 'Mark 38 USDC'],
  ])
})
