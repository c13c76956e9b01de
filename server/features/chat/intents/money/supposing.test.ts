import { expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

const out = (amount: string, more = {}): object => ({ way: 'out', amount, ...more })
const gain = (amount: string, more = {}): object => ({ way: 'in', amount, ...more })

const DESK = 'can I afford a 420 desk'
const RUNWAY = 'what is my runway'

it.each<[string[], object]>([
  [[DESK, 'what if I also have 800 rent and like 150 of books'], { amount: '420', supposed: [out('800'), out('150')] }],
  [[DESK, 'even with 800 rent due next week?'], { amount: '420', supposed: [out('800')] }],
  [[DESK, 'rent is 800 and I haven’t paid it yet'], { amount: '420', supposed: [out('800')] }],
  [[DESK, 'plus a lamp for 40', 'and 90 for the train'], { amount: '420', supposed: [out('40'), out('90')] }],
  [[DESK, 'what if Bob pays me 600 on the 15th'], { amount: '420', supposed: [gain('600', { date: '2026-03-15' })] }],
  [[DESK, 'what if Bob pays me 600', 'and if he doesn’t'], { amount: '420', supposed: [] }],
  [[DESK, 'rent still has to come out of that'], { amount: '420', unpriced: ['rent'] }],
  [[DESK, 'rent’s not paid yet, 900'], { amount: '420', supposed: [out('900', { what: 'rent' })] }],
  [[DESK, 'I also have the dentist coming, about 250'], { amount: '420', supposed: [out('250')] }],
  [[DESK, 'and if I fully fund the MacBook as well?'], { amount: '420', supposed: [out('1900')] }],
  [[DESK, 'plus a lamp for 40', 'what about a 200 one'], { amount: '200', supposed: [out('40')] }],
  [['thinking about a 4k monitor, 480. can i afford it'], { amount: '480' }],
  [['I expect 700 on april 20', 'whats safe to spend until then'], { until: '2026-04-20' }],
  [
    ['what is safe to spend until may 15', 'thats ignoring rent tho, 900 a month'],
    { until: '2026-05-15', supposed: [out('900', { every: 'month' })] },
  ],
  [[DESK, 'flights are another 180', 'and the hotel is 3 nights at 70'], { supposed: [out('180'), out('210')] }],
  [[DESK, 'will I have enough for rent'], { what: 'rent', earlier: '420' }],
  [[RUNWAY, 'add 100 for transport'], { supposed: [out('100')] }],
  [[DESK, 'even after rent?'], { amount: '420', unpriced: ['rent'] }],
  [[DESK, 'plus a lamp for 40', 'what about 300'], { amount: '300', supposed: [out('40')] }],
  [
    [RUNWAY, 'assume rent 800 on the 1st and 300 a month for food'],
    { supposed: [out('800'), out('300', { every: 'month' })] },
  ],
  [[RUNWAY, 'what if I earn 400 a month', 'make that 700'], { supposed: [gain('700', { every: 'month' })] }],
  [[RUNWAY, 'what if rent is 950 from june'], { supposed: [out('950', { date: '2026-06-01' })] }],
  [[RUNWAY, 'my rent is 800', 'what if rent is 950'], { supposed: [out('950')] }],
  [
    ['what is safe to spend', 'I also need 120 for textbooks and 60 for the bus'],
    { supposed: [out('120'), out('60')] },
  ],
])('keeps every sum of %j', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

it.each<[string[], object]>([
  [['can I afford rent, groceries and a 300 phone'], { amount: '300', unpriced: ['rent', 'groceries'] }],
  [['after paying rent can I afford 300'], { amount: '300', unpriced: ['rent'] }],
  [['can I afford rent and the MacBook'], { what: 'rent', supposed: [out('1900')] }],
  [[DESK, 'what would I have left after rent too?'], { amount: '420', unpriced: ['rent'] }],
  [[DESK, 'once Bob pays'], { amount: '420', hoped: 'bob' }],
  [[DESK, 'once Bob pays', 'and if he doesn’t'], { amount: '420', hoped: '' }],
  [['what will I have at the end of apr if Bob pays'], { date: '2026-04-30', hoped: 'bob' }],
  [[RUNWAY, 'what if I get 500 every two weeks'], { supposed: [gain('500', { every: 'week', interval: 2 })] }],
  [[RUNWAY, 'what if I hire someone for 500 a month'], { supposed: [out('500', { extra: true })] }],
  [
    ['can I afford 120 a week', 'can I sustain that for 3 months', 'what if Bob keeps paying 800 a month'],
    { amount: '120', every: 'week', months: 3 },
  ],
  [['if I pay rent what is left', 'and after that can I afford a 400 chair'], { amount: '400', unpriced: ['rent'] }],
  [['what is safe to spend', 'take out rent 900 for just one more month'], { supposed: [out('900', { times: 1 })] }],
  [['tuition 1250 is due in 20 days, track it', 'can I afford that and rent'], { tracked: '1250', unpriced: ['rent'] }],
  [['can I afford a 200 lens', 'can I afford the lens after rent'], { amount: '200', unpriced: ['rent'] }],
  [['pay Bob 2500', 'how short am I'], { kind: 'afford', amount: '2500' }],
  [['how is my MacBook goal going', 'what if I put 200 in now'], { kind: 'recall', lump: '200' }],
  [['how is my MacBook goal going', 'what if I save 20 a week', 'what if it was 30'], { kind: 'recall', weekly: '30' }],
  [['I owe Bob 300', 'if I pay 50 a month how long will it take'], { who: 'Bob', pace: { amount: '50' } }],
])('accounts for all that %j names', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

it('asks when payday is, and takes the answer', () => {
  const question = 'how much can I spend a day till payday'
  expect(say(question).intents).toMatchObject([{ kind: 'clarify' }])
  expect(say([question, 'the 20th']).intents).toMatchObject([{ until: '2026-03-20' }])
})

it('counts no bill that is said to be paid', () => {
  expect(say('rent is paid already, can I afford a 500 phone').intents[0]?.unpriced).toBeUndefined()
})

it('takes no other reserve for a cost', () => {
  expect(say([DESK, 'what if I drop the reserve to 300']).intents).toMatchObject([{ kind: 'clarify' }])
})

it('takes no order for a supposition', () => {
  expect(say([DESK, 'and pay Bob 20']).intents).toMatchObject([{ kind: 'pay' }])
})

it('multiplies what costs a sum each', () => {
  const { intents } = say(['what is safe to spend', 'what if I have 3 nights out, about 60 each'])
  expect(intents).toMatchObject([{ supposed: [out('180')] }])
})

it.each<[string[], object]>([
  [[RUNWAY, 'what if Bob sends another 800 mid month'], { supposed: [gain('800')] }],
  [[RUNWAY, 'what if Bob sends me a bill for 800'], { supposed: [out('800')] }],
  [[RUNWAY, 'what if Bob keeps paying the 800'], { supposed: [gain('800', { every: 'month' })] }],
  [[RUNWAY, 'and if MRR is 400?'], { supposed: [gain('400')] }],
  [[RUNWAY, 'what if the stall does 400'], { supposed: [out('400', { assumed: true })] }],
  [[RUNWAY, 'what if the stall does 400', 'what if I earn 400 instead'], { supposed: [gain('400')] }],
  [[RUNWAY, 'assume 900 rent and 600 for everything else'], { supposed: [out('900'), out('600', { every: 'month' })] }],
])('tells which way the sums of %j go', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

it.each([
  [['want a used 4090, about 1100. can I afford it']],
  [['Tuition of 1100 is due on April 28. Can I cover that?', 'What if I pay it in two instalments of 550?']],
  [['can I afford a 1000 bike', 'what if I pay it in 4 payments of 275']],
])('adds no count or model number to the price in %j', (messages) => {
  const [weighed] = say(messages).intents
  expect([weighed?.amount, weighed?.supposed]).toEqual(['1100', undefined])
})

it('asks which of two bare figures is the price', () => {
  expect(say('can I afford the 3080, 650').intents).toMatchObject([{ message: 'Which is the price: 3,080 or 650?' }])
})

it('takes the result of a sum for "it", and not the rate that was typed', () => {
  const sum = 'I did 14.5 hours for Bob last week at 70/hr. what does that come to'
  expect(say([sum, 'invoice them for it']).intents).toMatchObject([{ amount: '1015' }])
})

it.each<[string[], object]>([
  [[DESK, 'assume Bob keeps paying 800'], { supposed: [gain('800', { every: 'month' })] }],
  [[DESK, 'what if Bob pays me 600', 'what if Bob does not pay the 600'], { supposed: [{ change: 'none' }] }],
  [[RUNWAY, 'what if I cut spending by 100 a month'], { supposed: [out('100', { change: 'less' })] }],
  [[RUNWAY, 'my rent is 800', 'what if rent goes up by 100'], { supposed: [out('900')] }],
  [[RUNWAY, 'what if I spend 20% more'], { kind: 'clarify' }],
  [[DESK, 'what if it is 25% off'], { amount: '420', markup: -25 }],
  [[DESK, 'what if my income drops 20%'], { kind: 'clarify' }],
  [[DESK, 'what if my income drops 20%', 'what about 300'], { kind: 'afford', amount: '300' }],
  [['can I afford a 420 desk if my car breaks down'], { message: expect.stringContaining('“if my car breaks down”') }],
  [['can I afford 3 tickets at 85 each', 'what about 4 tickets'], { amount: '85', quantity: 4 }],
  [['what will my balance be at the end of june if I save 100 a month'], { supposed: [gain('100')] }],
  [['what is my forecast', 'including everyday spending'], { usual: true }],
  [['how is my MacBook goal going', 'how many months at 150 a month'], { monthly: '150' }],
  [['how is my MacBook goal going', 'what if I save 20 a week', 'what about 30'], { weekly: '30' }],
  [['how is my MacBook goal going', 'what if it costs 900'], { target: '900' }],
  [['how much is left of my food budget', 'and per day'], { about: 'food', per: 'day' }],
])('counts or names the qualifying part of %j', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})
