import { afterAll, expect, test } from 'vitest'
import { paymentsOf } from '../../../../testing/chat.ts'
import { debtsOf } from '../../../../testing/debts.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

test.each([
  [['split 90 between me bob alice and carol'], { total: '90', with: ['Bob', 'Alice', 'Carol'] }],
  [['split 120 plus 20% tip between me and bob'], { total: '144', with: ['Bob'] }],
  [['split the 200 hotel 60/40 with bob'], { total: '200', share: '120' }],
  [['bob and i shared a stand at the fair. it was 300 and i paid'], { total: '300', with: ['Bob'] }],
  [['bob and i shared a stand, it was 300 and i paid', 'he is covering 40%'], { share: '180', with: ['Bob'] }],
  [['we are getting alice a gift, 75 total, split between me bob and carol'], { with: ['Bob', 'Carol'] }],
  [['bob paid 90 for the cab, split 3 ways'], { paidBy: 'Bob', share: '30' }],
  [['the van was 90, i paid, splitting with bob and carol', 'actually carol isnt coming'], { with: ['Bob'] }],
  [['bob owes me half of the 84 electric bill'], { name: 'Bob', amount: '42' }],
  [['bob owes me a third of 100'], { amount: '33.33' }],
  [['i owe carol 15% of 900'], { direction: 'out', amount: '135' }],
  [['i did 12 hours for bob at 65/hr, can you invoice him'], { name: 'Bob', amount: '780' }],
  [['remember my day rate is 350', 'invoice bob for 3 days'], { amount: '1050' }],
  [['invoice bob for 3 days', '350'], { amount: '1050' }],
  [['invoice bob 600 for support, net 30'], { amount: '600', memo: 'support', due: '2026-04-10' }],
  [['invoice bob 600 for support, payable within 14 days'], { amount: '600', due: '2026-03-25' }],
  [['bob owes me like 45', 'sorry other way round, i owe him'], { direction: 'out', amount: '45' }],
  [['my cousin marco owes me 60', 'what is my balance', 'what does he owe me'], { who: 'Marco' }],
  [['block bob', 'does either of us owe the other anything', 'what did i pay him'], { kind: 'history' }],
  [['split 90 with bob', 'no wait it was 54'], { total: '54', instead: 'Bob', certainty: 'guess' }],
  [
    ['i owe bob 220 for copy', 'pay him half now and the rest next friday'],
    { who: 'Bob', part: '1/2', certainty: 'guess' },
  ],
  [['lent leo 40', 'he said hed pay me back by the 20th'], { who: 'Leo', due: '2026-03-20' }],
  [['lent leo 40', 'he says he will pay on the 20th'], { who: 'Leo', due: '2026-03-20' }],
  [['note that i owe bob 10'], { direction: 'out', name: 'Bob', amount: '10' }],
  [['invoice bob 900 for 3 days of design, thanks a lot'], { amount: '900' }],
  [['i owe bob 9', 'i owe alice 5', 'pay bob'], { kind: 'pay', who: 'Bob', certainty: 'guess' }],
  [['me and bob split an uber, 23, he paid'], { paidBy: 'Bob', total: '23' }],
  [['lent leo 200', 'he is paying back 50 a week'], { message: expect.stringContaining('no instalments') }],
  [['lent leo 40', 'settle up'], { who: 'Leo' }],
  [['lend bob 50 till friday'], { certainty: 'guess', loan: { name: 'Bob', amount: '50', due: '2026-03-13' } }],
  [['i sent bob 40 earlier as a loan'], { direction: 'in', name: 'Bob', amount: '40' }],
  [['send bob 40 and remember he owes me'], { certainty: 'guess', loan: { amount: '40' } }],
])('%j', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

test.each([
  [['alice and bob both paid me back'], 'who'],
  [['alice and bob each owe me 15 for pizza'], 'name'],
  [['split 90 with alice and bob', 'they both paid me back'], 'who'],
])('%j is about each of them', (messages, slot) => {
  expect(say(messages).intents.map((one) => one[slot])).toEqual(['Alice', 'Bob'])
})

const server = await startServer()
afterAll(() => server.stop())

test('a question counts the debts that are still drafts, says so, and records nothing', async () => {
  const owner = await fundedOwner(server)
  await talk(owner, [
    ['leo owes me about 80', 'Draft: Record this?'],
    ['i owe leo 30', 'Noted'],
    ['what does leo owe me', /still a draft.*\nLeo owes you 80 USDC/, 'Net, Leo owes you 50 USDC'],
  ])
  expect(await debtsOf(server.network, owner).all()).toMatchObject({ owedToYou: '0', youOwe: '30' })
})

test('a repayment of a draft records the debt with it, and only once', async () => {
  const owner = await fundedOwner(server)
  const { all } = debtsOf(server.network, owner)
  const [debt] = (await owner.say('leo owes me about 80')).drafts
  await talk(owner, [['leo paid me back 30', /Draft: Mark 30 USDC.*also records.*Leo owes you 80/]])
  expect(await all()).toMatchObject({ open: [] })
  await owner.say('yes')
  await owner.post(`/v1/drafts/${debt.id}/confirm`, {})
  expect(await all()).toMatchObject({ open: [{ amount: '80', left: '50' }] })
})

test('a repayment of a draft that was dropped records nothing', async () => {
  const owner = await fundedOwner(server)
  const [debt] = (await owner.say('leo owes me about 80')).drafts
  await owner.say('leo paid me back 30')
  await owner.post(`/v1/drafts/${debt.id}/dismiss`, {})
  await talk(owner, [['yes', 'Leo owes you nothing']])
  expect((await owner.get('/v1/ledger')).items).toEqual([])
})

test('settling up a draft pays what its card showed', async () => {
  const owner = await fundedOwner(server)
  const { friend, all } = debtsOf(server.network, owner)
  await friend('Priya')
  await talk(owner, [
    ['i owe priya about 12', 'Draft: Record this?'],
    ['settle up', /Draft: Pay Priya 12 USDC to settle up\? This also records/],
    ['yes', 'Sending 12 USDC'],
  ])
  await expect.poll(all).toMatchObject({ open: [], closed: [{ amount: '12' }] })
  expect(await paymentsOf(owner)).toHaveLength(1)
})

test('"his half" is all that he owes, and "half" is half of it', async () => {
  await talk(await fundedOwner(server), [
    ['split 80 with leo'],
    ['leo paid me back half', 'Mark 20 USDC'],
    ['no'],
    ['leo paid me back his half', 'Mark 40 USDC'],
  ])
})

test('a corrected split replaces the recorded one, and its share in the ledger', async () => {
  const owner = await fundedOwner(server)
  await talk(owner, [
    ['split 40 with leo'],
    ['no wait it was 60', /Leo owes you 30.*replaces: Leo owes you 20/],
    ['yes'],
  ])
  expect(await debtsOf(server.network, owner).all()).toMatchObject({ open: [{ amount: '30' }] })
  expect((await owner.get('/v1/ledger')).items).toMatchObject([{ amount: '30' }])
})

test('half of a debt comes off it, and the rest waits for a repayment that is a draft', async () => {
  const owner = await fundedOwner(server)
  await debtsOf(server.network, owner).friend('Priya')
  await talk(owner, [
    ['i owe priya 50 for books, due march 3 2040'],
    ['give her another week', 'due Mar 10'],
    ['pay her half now', 'Draft: Pay Priya 25 USDC of the 50'],
    ['yes', 'Sending 25 USDC', 'you owe 25'],
  ])
  await expect.poll(debtsOf(server.network, owner).all).toMatchObject({ open: [{ left: '25' }] })
  await talk(owner, [
    ['i paid priya back like 10 in cash', 'Draft: Mark 10'],
    ['settle up with priya', /^What is left depends on a draft(?!.*Draft:)/s],
  ])
  expect(await paymentsOf(owner)).toMatchObject([{ amount: '25' }])
})

test('lending pays after a tap, and records the loan after another', async () => {
  const owner = await fundedOwner(server)
  const { friend, all } = debtsOf(server.network, owner)
  await friend('Priya')
  await talk(owner, [['lend priya 20', 'Draft: Pay Priya 20 USDC as a loan']])
  expect(await paymentsOf(owner)).toEqual([])
  await talk(owner, [['yes', 'Sending 20 USDC', 'Draft: Record this? Priya owes you 20']])
  await expect.poll(async () => (await owner.get('/v1/ledger')).items).toHaveLength(1)
  await talk(owner, [['yes', 'neither income nor spending']])
  expect(await all()).toMatchObject({ open: [{ kind: 'loan', left: '20' }] })
})
