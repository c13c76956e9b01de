import { afterAll, expect, test } from 'vitest'
import { debtsOf } from '../../../../testing/debts.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { reader, say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'
import { read } from '../../../intent/read.ts'

type Case = [string[], Record<string, unknown>]

function reads(messages: string[], args: Record<string, unknown>): void {
  expect(say(messages).intents).toMatchObject([args])
}

test.each<Case>([
  [['i borrowed 60 off bob before easter'], { name: 'Bob', certainty: 'guess' }],
  [['lent leo 40', 'leo already paid me'], { who: 'Leo' }],
  [['Tidewater still hasnt paid my invoice, 950 for copy'], { name: 'Tidewater', direction: 'in' }],
  [['finished the guide for Halcyon Labs, bill them 1800'], { name: 'Halcyon Labs' }],
  [['invoice Lumen about 300', 'whoops its Lumen Labs'], { name: 'Lumen Labs', amount: '300' }],
  [['so yesterday i spotted leo 20 because he was short'], { name: 'Leo', kind: 'loan' }],
  [['invoice Wren & Co 850 for the packaging'], { name: 'Wren & Co' }],
  [['bill bob 45', 'sorry i meant carol', 'has she paid'], { who: 'Carol' }],
  [['jared owes me 20'], { name: 'Jared', certainty: 'exact' }],
])('a name: %j', reads)

test.each([[['what do i owe altogether?']], [['lent leo 40', 'is anyone still waiting on their money from me']]])(
  '%j is about nobody in particular',
  (messages) => {
    expect(say(messages).intents[0]?.who).toBeUndefined()
  },
)

test.each<Case>([
  [['bob owes me 150, due last monday'], { due: '2026-03-09', certainty: 'exact' }],
  [['i owe bob 150 due last friday'], { due: '2026-03-06' }],
  [['bob owes me 150 due last week'], { certainty: 'guess' }],
  [['bob owes me 150 due feb 20'], { due: '2026-02-20', certainty: 'guess' }],
  [['lent bob 150 until feb 20'], { due: '2027-02-20', certainty: 'guess' }],
  [['bob owes me 150 due friday'], { due: '2026-03-13', certainty: 'exact' }],
  [['i owe bob 50 from last friday'], { date: '2026-03-06' }],
  [['i owe bob 50, due march 20', 'pay it on the due date'], { kind: 'schedule', when: { date: '2026-03-20' } }],
])('a due date, past or to come: %j', reads)

test.each<Case>([
  [['i owe karol 30'], { name: 'Karol' }],
  [['i owe carrol 30'], { name: 'Carol', certainty: 'guess' }],
  [['i owe caryl 30'], { name: 'Caryl', certainty: 'guess' }],
  [['i owe "Carrol" 30'], { name: 'Carrol' }],
  [['make an invoice for 200 for consulting'], { message: 'Who is to pay it?' }],
  [['make an invoice for 200 for zentrix'], { name: 'Zentrix', certainty: 'guess' }],
  [['invoice 300 for design work', 'bob'], { name: 'Bob', amount: '300' }],
  [['bill bob for 12 hours at 85/hr, postgres tuning'], { memo: 'postgres tuning' }],
])('a name that may be something else: %j', reads)

test('a bill that is only named is the one recent expense for it', () => {
  const dinner = { amount: '45', note: 'dinner', date: '2026-03-10' }
  const split = (...paid: (typeof dinner)[]) =>
    read('split the dinner with bob', { ...reader, figures: { paid } }).intents
  expect(split(dinner)).toMatchObject([{ certainty: 'guess', args: { total: '45' } }])
  expect(split(dinner, dinner)).toMatchObject([{ problem: { message: 'How much was the whole bill?' } }])
})

const PIZZA = 'got pizza for me bob and carol, 42 total, i paid'

test.each<Case>([
  [[PIZZA, 'oh wait alice had some too so 4'], { total: '42', with: ['Bob', 'Carol', 'Alice'] }],
  [['sushi 67 between 3', 'me, bob and leo'], { total: '67', with: ['Bob', 'Leo'] }],
  [['sushi 67 between 3', 'actually bin that split, bob wants to pay for it all'], { kind: 'cancel' }],
  [['paid 126 for dinner with bob and carol after the meetup, split it three ways'], { total: '126', memo: 'dinner' }],
  [['split 200 between me, bob and carol, bob pays 80'], { fixed: { Bob: '80' } }],
  [[PIZZA, 'change bobs debt to 10'], { total: '42', fixed: { Bob: '10' } }],
  [['split 100 with bob but he only owes 30'], { total: '100', share: '70', certainty: 'guess' }],
  [['electric bill came, 138, split between me bob and carol'], { memo: 'electric bill' }],
  [[PIZZA, 'i bought a heater, 75, same split'], { total: '75', with: ['Bob', 'Carol'], memo: 'a heater' }],
])('a split: %j', reads)

const HOURS = 'can you invoice bob for 22 hrs at 85'

test.each<Case>([
  [['invoice bob 12h at 80'], { amount: '960', working: '12 × 80' }],
  [[HOURS, 'make it 24'], { amount: '2040' }],
  [[HOURS, 'make it 1800'], { amount: '1800' }],
  [[HOURS, 'and the rate is 90 now'], { amount: '1980' }],
  [[HOURS, 'plus 30 travel'], { amount: '1900' }],
  [['need to charge bob for 2 headshots, 75 each'], { amount: '150', memo: 'headshots' }],
  [['add 15 to what bob owes me'], { name: 'Bob', amount: '15' }],
  [[HOURS, 'add 10%'], { amount: '2057' }],
  [['bob owes me for 3 days at 450'], { amount: '1350', certainty: 'guess' }],
  [['bob paid the electric, 110, so i owe him half of that'], { direction: 'out', amount: '55' }],
  [['invoice bob 30% of 1000', 'and the rest is due april 15'], { amount: '700', due: '2026-04-15' }],
  [['invoice bob 600 for support', 'and another one 350 for the template'], { name: 'Bob', amount: '350' }],
])('a sum: %j', reads)

test('an instalment is not taken for the debt, and who lent to whom decides its direction', () => {
  expect(say('my brother lent me 500, paying him back 100 a month').intents).toMatchObject([
    { direction: 'out', name: 'Brother', amount: '500' },
    { message: expect.stringContaining('no instalments') },
  ])
})

test('a list may name its person once', () => {
  expect(say('bob owes me 15 for lunch and 20 for the cab').intents).toMatchObject([
    { name: 'Bob', amount: '15', memo: 'lunch' },
    { name: 'Bob', amount: '20', memo: 'the cab' },
  ])
})

test('a list may give its due date once', () => {
  expect(say('i need to invoice two clients: bob 1200 and carol 300, both due on the 31st').intents).toMatchObject([
    { name: 'Bob', due: '2026-03-31' },
    { name: 'Carol', due: '2026-03-31' },
  ])
})

const server = await startServer()
afterAll(() => server.stop())

test('one of several debts is picked by its size, its number or its memo', async () => {
  await talk(await fundedOwner(server), [
    ['invoice leo 600 for support'],
    ['invoice leo 350 for the logo'],
    ['they paid the smaller one', 'Mark 350 USDC'],
    ['no'],
    ['leo has paid me 2000 of it', 'more than the 950 USDC'],
    ['leo paid invoice 1', 'Mark 600 USDC'],
    ['no'],
    ['leo paid me back for the logo', '350'],
    ['what does leo owe me', 'Leo owes you 600 USDC'],
  ])
})

test('a set share is recorded, and the others divide what is left', async () => {
  const owner = await fundedOwner(server)
  const { friend, all } = debtsOf(server.network, owner)
  await friend('Priya')
  await friend('Raj')
  await talk(owner, [
    ['split 100 between me, priya and raj, raj pays 120', 'don’t add up'],
    ['split 100 between me, priya and raj, raj pays 40', 'Your share, 30 USDC'],
    ['yes'],
  ])
  expect(await all()).toMatchObject({ open: [{ amount: '30' }, { amount: '40' }] })
})

test('money that comes back on a loan that is still a draft is no income', async () => {
  const owner = await fundedOwner(server)
  await debtsOf(server.network, owner).friend('Priya')
  await talk(owner, [['lend priya 80'], ['priya paid me back 30', /^That debt is not recorded yet/]])
})

test.each<Case>([
  [['invoice bob 400', 'i sent the files and they paid 400'], { direction: 'in', amount: '400' }],
  [['invoice bob 400', 'i gave him the keys, he paid me back'], { direction: 'in' }],
  [['i owe bob 40', 'bob paid for dinner so i gave him 20 back'], { direction: 'out' }],
  [['i owe bob 40', 'i returned the drill and paid 20 back'], { direction: 'out' }],
])('who paid: %j', reads)

const WHOM = { message: expect.stringContaining('Whom do you want to settle up with?') }

test.each<Case>([
  [['what do i owe', 'pay bob back now, alice can wait'], { intent: 'settleUp', who: 'Bob', certainty: 'guess' }],
  [['what do i owe', 'pay bob first, the rest can wait till friday'], { intent: 'settleUp', who: 'Bob' }],
  [['what do i owe', 'pay off the two small ones'], WHOM],
  [['what do i owe', 'pay off the 2 small ones'], WHOM],
  [['what do i owe ppl'], { intent: 'listDebts', direction: 'out' }],
])('which of the debts that were listed: %j', reads)

test.each<Case>([
  [['invoiced bob 500 for the soundtrack on feb 1, net 30'], { due: '2026-03-03' }],
  [['invoice bob 500 for work on feb 1, net 30'], { due: '2026-04-10' }],
  [['i will owe bob 300 for the tickets on the 25th'], { due: '2026-03-25' }],
])('a due date that is not called one: %j', reads)

test('the day in the reason for a discount is no due date', () => {
  const [edit] = say(['lent bob 200', 'he is helping me tomorrow, so knock 80 off his debt']).intents
  expect([edit?.step, edit?.due]).toEqual([{ sign: '-', by: '80' }, undefined])
})

test('the start of a name finds its debt, which then takes a tap to close', async () => {
  const owner = await fundedOwner(server)
  const { add, left } = debtsOf(server.network, owner)
  const debt = await add('in', 'Bloom Yoga', '240')
  await talk(owner, [
    ['what does Bloom owe me', 'Bloom Yoga owes you 240'],
    ['Bloom paid me back', 'Draft: Mark 240 USDC that Bloom Yoga owes you'],
  ])
  expect(await left(debt)).toEqual(['240'])
  await talk(owner, [['yes', 'That debt is closed']])
})

test('what others owe is owed to the owner', () => {
  reads(['ok the Hendersons owe 680 for shelving'], { direction: 'in', amount: '680' })
})
