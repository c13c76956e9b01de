import { afterAll, describe, expect, test } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { debtsOf } from '../../../../testing/debts.ts'
import { payments } from '../../../../testing/expected-readings.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { BOB, say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

describe('reading', () => {
  const exact = { certainty: 'exact' }
  test.each([
    [
      'invoice acme 2400 for the website, due jun 10',
      'sendInvoice',
      { ...exact, name: 'Acme', amount: '2400', memo: 'the website', due: '2026-06-10' },
    ],
    ['request 60 from Alice', 'sendInvoice', { ...exact, name: 'Alice', amount: '60' }],
    ['acme owes me 2400', 'owedToMe', { ...exact, direction: 'in', name: 'Acme', amount: '2400' }],
    ['lent priya 20', 'owedToMe', { ...exact, name: 'Priya', amount: '20' }],
    ['my cousin owes me 40 for the tickets', 'owedToMe', { name: 'Cousin', memo: 'the tickets' }],
    ['who hasnt paid me', 'listDebts', { ...exact, direction: 'in' }],
    ['what do I owe', 'listDebts', { direction: 'out' }],
    ['how much does alice owe me?', 'listDebts', { direction: 'in', who: 'Alice' }],
    ['which invoices are overdue', 'listDebts', { overdue: true }],
    ['bob paid me back', 'debtRepaid', { ...exact, direction: 'in', who: 'Bob' }],
    ['i paid alice back 5 in cash', 'debtRepaid', { direction: 'out', amount: '5', cash: true }],
    ['i owe priya 12 for pizza', 'iOwe', { ...exact, direction: 'out', name: 'Priya', amount: '12', memo: 'pizza' }],
    ['dana invoiced me 600, due friday', 'iOwe', { ...exact, name: 'Dana', amount: '600', due: '2026-03-13' }],
    ['borrowed 50 from bob yesterday', 'iOwe', { name: 'Bob', date: '2026-03-10' }],
    ['settle up with priya', 'settleUp', { certainty: 'guess', who: 'Priya' }],
    [
      'paid 90 for electricity, split it with bob and priya',
      'splitBill',
      { ...exact, total: '90', with: ['Bob', 'Priya'], memo: 'electricity' },
    ],
    [
      'priya paid 60 for groceries, my share is 20',
      'splitBill',
      { ...exact, total: '60', paidBy: 'Priya', share: '20', memo: 'groceries' },
    ],
    ['split 100 between me, alice and bob', 'splitBill', { total: '100', with: ['Alice', 'Bob'] }],
    [
      'dinner came to 75 and we are splitting it, me alice and bob',
      'splitBill',
      { total: '75', with: ['Alice', 'Bob'] },
    ],
    ['we had dinner for 100, split between me, alice and bob', 'splitBill', { total: '100', memo: 'dinner' }],
    ['bob and i split a 45 pizza, i paid', 'splitBill', { total: '45', with: ['Bob'] }],
    ['forgive bob’s debt', 'forgiveDebt', { who: 'Bob' }],
    ['change the acme invoice to 2500', 'editDebt', { who: 'Acme', amount: '2500' }],
  ])('%s', (text, intent, args) => {
    const { intents } = say(text)
    expect(intents.map((one) => one.intent)).toEqual([intent])
    expect(intents[0]).toMatchObject(args)
  })

  test.each([
    'i owe alice 12',
    'I owe Alice $12 for pizza',
    'i still owe bob 30 from last week',
    'ugh i owe alice like 40',
    'i owe bob 5 and alice 7',
    'i owe alice 12, dont pay her yet',
    'i think i owe carol 20 for the cab?',
    'we owe bob 300, due friday',
    'i owe 15 to alice',
    'alice says i owe her 25',
  ])('"%s" is no payment', (text) => expect(payments(say(text))).toEqual([]))

  test('settling up with an amount is a draft of that payment', () => {
    expect(say('settle up with bob, it comes to 31').intents).toMatchObject([
      { kind: 'pay', certainty: 'guess', payments: [{ to: { address: BOB }, amount: '31' }] },
    ])
  })

  test.each([
    'dont settle up with bob',
    'settle up with bob if he asks',
    'split 60 four ways with bob',
    'split 60 with my roommates',
  ])('"%s" is refused or asked about', (text) => expect(['refuse', 'clarify']).toContain(say(text).intents[0].kind))
})

const server = await startServer()
afterAll(() => server.stop())

async function setUp() {
  const owner = await fundedOwner(server)
  return { owner, ...debtsOf(server.network, owner) }
}

test('a freelancer invoices, corrects, chases and is paid', async () => {
  const { owner, friend, all, month } = await setUp()
  await talk(owner, [
    [
      'invoice acme 2400 for the website, due friday',
      'Acme owes you 2,400 USDC for the website',
      `address=${owner.vault}&uint256=2400000000`,
    ],
    ['no, make it 2500', /Draft: Change .*2,400.* to .*2,500/],
    ['yes', 'Corrected'],
    ['request 2500 from acme', 'I have this already'],
    ['dana invoiced me 600, due friday', 'You owe Dana 600 USDC', 'I paid nothing'],
    ['undo', 'Draft: Delete this? You owe Dana 600 USDC'],
    ['yes', 'Deleted'],
    ['who hasnt paid me', 'You are owed 2,500 USDC:\n• Acme: 2,500 USDC for the website'],
  ])
  const stranger = await friend()
  await stranger.send('2500')
  await expect.poll(all).toMatchObject({ suggestions: [{}] })
  await talk(owner, [
    ['acme paid the invoice', `from ${stranger.address}`],
    ['yes', 'That debt is closed'],
    ['acme paid me back', 'counted a repayment of 2,500 USDC'],
  ])
  expect(await month()).toEqual({ income: '2500', spent: '0' })
})

test('flatmates split, repay and settle up, and each sum counts once', async () => {
  const { owner, friend, all, month } = await setUp()
  const [priya] = [await friend('Priya'), await friend('Sam')]
  await talk(owner, [
    ['paid 90 for electricity, split it with sam and priya', 'Sam owes you 30 USDC and Priya owes you 30 USDC'],
    ['sam paid me back', 'Sam paid you 30 USDC for electricity outside Bursar'],
    ['priya paid 60 for groceries, my share is 20', 'You owe Priya 20 USDC for groceries'],
    ['i owe priya 12 for pizza', 'That makes 32 USDC in all'],
    ['lent leo 25', 'Leo owes you 25 USDC'],
    ['actually it was 20', 'Draft: Change'],
    ['yes', 'Leo owes you 20 USDC'],
    ['what is my balance'],
    ['leo gave me 20', 'Was that the 20 USDC that Leo owes you?'],
    ['Leo paid me back', 'That debt is closed'],
  ])
  expect((await owner.get('/v1/payments')).items).toEqual([])
  const drafts = [
    (await owner.say('settle up with priya')).drafts[0],
    (await owner.say('settle up with priya')).drafts[0],
  ]
  expect(drafts).toMatchObject(Array(2).fill({ to: priya.address, amount: '2' }))
  await owner.until(await owner.post('/v1/payments', { to: priya.address, amount: '2' }, drafts[1].id))
  await owner.send('POST', `/v1/drafts/${drafts[0].id}/confirm`)
  await expect.poll(all).toMatchObject({ open: [] })
  await talk(owner, [['settle up with priya', 'You owe Priya nothing']])
  expect([await priya.has(), await month()]).toEqual(['2', { income: '0', spent: '62' }])
})

test('a draft pays nothing once the debts or the address have changed', async () => {
  const { owner, friend, add } = await setUp()
  const priya = await friend('Priya')
  await add('out', 'Priya', '12')
  const { drafts } = await owner.say('settle up with priya')
  await add('out', 'Priya', '5')
  await expect(owner.post(`/v1/drafts/${drafts[0].id}/confirm`)).rejects.toThrow('DEBTS_CHANGED')
  const [next] = (await owner.say('settle up with priya')).drafts
  await owner.set(change('contact', 'priya', { name: 'Priya', address: (await friend()).address }))
  await expect(owner.post(`/v1/drafts/${next.id}/confirm`)).rejects.toThrow('DEBTS_CHANGED')
  expect([await priya.has(), (await owner.get('/v1/payments')).items]).toEqual(['0', []])
})

test('an expense that is split afterwards counts only as the owner’s share', async () => {
  const { owner, month } = await setUp()
  await talk(owner, [
    ['spent 50 on dinner', 'Recorded'],
    ['split it with raj', 'Draft: Record this? Raj owes you 25 USDC'],
    ['yes', 'counts as spending'],
    ['forgive raj’s debt', 'as forgiven?'],
  ])
  expect(await month()).toEqual({ income: '0', spent: '25' })
})

test('"undo" after a repayment leaves the ledger’s last entry alone', async () => {
  const { owner, month } = await setUp()
  await talk(owner, [
    ['lent leo 20'],
    ['spent 5 on coffee'],
    ['leo paid me back'],
    ['undo', 'only entries in your ledger'],
  ])
  expect(await month()).toEqual({ income: '0', spent: '5' })
})
