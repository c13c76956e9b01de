import { afterAll, expect, it } from 'vitest'
import { inDays } from '../../../../testing/calendar.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

// The vault holds 2,000.
const owner = await fundedOwner(server, { deposit: '2000' })
for (const [type, amount, note, days] of [
  ['expense', '900', 'rent', -40],
  ['expense', '100', 'shoes', 0],
  ['income', '800', 'tutoring', -3],
] as const)
  await owner.post('/v1/ledger', { type, amount, note, date: inDays(server, days) })

const conversations = {
  'a bill that is named and then priced, and a price that is replaced': [
    ['can I afford a 749 laptop', 'leave 1,251'],
    ['what if rent comes out too, its 900', '749 + 900 makes 1,649'],
    ['how much is safe to spend after that', 'Safe to spend: 351 USDC'],
    ['and with a refurb one for 420?', 'Safe to spend: 680 USDC'],
  ],
  'a stay': [
    ['can I afford a hotel at 90 a night for 4 nights', '4 × 90 makes 360'],
    ['add 35 a day for food', 'makes 500'],
    ['and what is safe to spend after that', 'Safe to spend: 1,500 USDC'],
  ],
  'a rate with an end': [['can I afford 80 a week for 6 weeks', '6 × 80 makes 480']],
  'a new figure for one of two things': [
    ['can I afford a 200 jacket', '1,800'],
    ['and a 90 pair of boots', 'makes 290'],
    ['actually the boots are 120', '200 + 120'],
    ['rent is 900 and food is 300, what would that leave', 'makes 1,520'],
  ],
  'a rhythm that is not counted': [
    ['can I afford 15 a day on lunch', '15 USDC a day'],
    ['what about 3 days a week', /15 USDC a day.*couldn’t use “3 days a week”/s],
  ],
  'a buffer': [['can I afford a 480 desk and still have 1000 left', /480 USDC would leave 1,520.* 520 would be free/]],
  'months of a bill': [['can I afford 540 and still have two months of rent', '540 + 1,800 makes 2,340']],
  'sums off the balance': [
    ['balance', '2,000'],
    ['minus 320 for a ticket', 'would be 1,680'],
    ['minus rent', 'would be 780'],
    ['what is that per day', '26 a day'],
  ],
  'the figure that was shown': [
    ['what is 5% of 2000', 'is 100'],
    ['how long would that last at 10 a day', '100 USDC lasts about 10 days'],
  ],
  'the pace that was shown': [
    ['what did I spend today', '100 USDC'],
    ['how long would my money last at that rate', 'lasts about 20 days'],
  ],
  'a pace like one day': [['how long would my money last if every day was like today', /lasts about 20 days\.$/]],
  'months to last': [['will 2000 last me 3 months at 700 a month', 'No: 3 months would take 2,100 USDC, which is 100']],
  'what is left of a budget': [
    ['set a food budget of 300 a month', '300'],
    ['what is that per day for the rest of the month', 'Until the end of the month'],
  ],
  'one of two leads': [
    ['add a lead: rebrand, 3200', /3,200/],
    ['yes', /./],
    ['add a lead: bakery, 750', /750/],
    ['yes', /./],
    ['what is my forecast', 'would make 5,950'],
    ['and if only the bakery comes through', 'would be 2,750'],
    ['and if the bakery falls through', 'would make 5,200'],
  ],
} satisfies Record<string, [string, string | RegExp][]>

it.each(Object.entries(conversations))('counts each part once: %s', async (_, turns) => {
  await owner.post('/v1/chat/reset', {})
  await talk(owner, turns)
})

it.each<[string[], object]>([
  [['can I afford a 1500 holiday in 2027'], { amount: '1500' }],
  [['can I afford a laptop for 2027'], { amount: '2027' }],
  [['how long will my money last with zero income'], { kind: 'balance' }],
  [['what is my runway', 'what if I earn 400 a month', 'and with zero income'], { supposed: [] }],
  [['can I afford a 400 sofa and a 150 lamp', 'skip the lamp'], { amount: '400', supposed: [] }],
  [
    ['can I afford a 400 sofa and a 150 lamp', 'and if the sofa is 350'],
    { amount: '350', supposed: [{ amount: '150' }] },
  ],
  [['can I afford a 650 booth', 'plus 2 nights hotel at 110'], { supposed: [{ amount: '220' }] }],
  [['what is safe to spend if I get 130 headphones'], { supposed: [{ way: 'out' }] }],
  [['what is safe to spend if I pay that and 900 rent from what I have'], { supposed: [{ way: 'out' }] }],
  [['can I afford 60 a night out every week'], { amount: '60', every: 'week' }],
  [['my loan lands on the 25th, what is my balance', 'how much can I spend a day until then'], { until: '2026-03-25' }],
  [['how much can I spend a day until then'], { kind: 'clarify' }],
])('reads the figures of %j', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

it('takes no year for a cost', () => {
  expect(say('can I afford a 1500 holiday in 2027').intents[0]?.supposed).toBeUndefined()
})
