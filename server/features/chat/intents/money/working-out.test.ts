import { afterAll, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { inDays } from '../../../../testing/calendar.ts'
import { randomAddress } from '../../../../testing/network.ts'
import { fundedOwner } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

// The vault holds 2,000. In the last 30 days 900 came in and 300 went out.
const owner = await fundedOwner(server, { deposit: '2000' })
await owner.set(...['Dana', 'Raj', 'Acme'].map((name) => change('contact', name, { name, address: randomAddress() })))
for (const [type, amount, note, date] of [
  ['income', '2400', 'Acme: website', '2024-11-03'],
  ['income', '800', 'tutoring', '2024-12-03'],
  ['expense', '600', 'rent', '2024-11-05'],
  ['expense', '155', 'Dana: icons', '2024-11-20'],
  ['expense', '45', 'Raj: tickets', '2024-12-20'],
  ['income', '900', 'Acme: support', inDays(server, -3)],
  ['expense', '10', 'stamps', inDays(server, -40)],
  ['expense', '300', 'groceries', inDays(server, -2)],
])
  await owner.post('/v1/ledger', { type, amount, note, date })

const conversations = {
  'sums that are written out': [
    ['what is 2000 minus 900 minus 120', '2,000 - 900 - 120 is 980 USDC'],
    ['what is 10 plus 5 times 4', 'is 30 USDC'],
    ['what is 10 minus 25', 'is minus 15 USDC'],
    ['what is 10 divided by 0', 'more than 0'],
    ['what is 15% of 2400', 'is 360 USDC'],
    ['what is 50% of that', '50% of 360 is 180 USDC'],
  ],
  rates: [
    ['i charge 60 an hour, how much is 35 hours', /^35 hours at 60 USDC an hour is 2,100 USDC\.$/],
    ['how many hours do i need to make 3000', 'takes 50 hours'],
    ['netflix is 15 a month, whats that per year', /^15 USDC a month .* 180 a year\.$/],
  ],
  'hours and percentages': [
    ['what is 14.5 hours at 70', '14.5 hours at 70 USDC an hour is 1,015 USDC.'],
    ['what is 20% of that', 'is 203 USDC'],
    ['I did 3.5 hours for Acme last week at 70/hr. what does that come to', 'is 245 USDC'],
    ['how much is 8 days at 350 a day', 'is 2,800 USDC'],
    ['how many hours is 4000 at 50 an hour', 'takes 80 hours'],
    ['what is 70 with 12% on top', 'is 78.40 USDC, which is 8.40 more'],
    ['what is 900 less 4%', 'is 864 USDC'],
  ],
  'a part of a figure that is only named': [
    ['what is 25% of everything acme has paid me', '25% of 3,300 (received from Acme so far) is 825 USDC'],
    ['what is 10% of my income in 2024', 'is 320 USDC'],
    ['what is 20% of my rent', '20% of 600 (rent) is 120 USDC'],
  ],
  'a price against its instalments': [
    ['can i afford a course, its 1400 upfront or 4 monthly payments of 375', '100 more than 1,400', 'leave 600'],
  ],
  'whether a payment would be held': [['would 1400 to dana get held', /^1,400 USDC to Dana: I would ask you first/]],
  'a sum that must last': [['1200 has to last me for 10 weeks, how much can i spend a week', '120 a week']],
  'the figure that was just shown': [
    ['how much did i earn in 2024', '3,200 USDC'],
    ['net?', 'a gain of 2,400 USDC'],
    ['what is 25% of that', 'is 600 USDC'],
    ['do i have that much', 'Yes: 600 USDC would leave 1,400'],
    ['how much did i spend in november 2024', '755 USDC'],
    ['and over a year', '9,060 a year'],
  ],
  'parts and comparisons': [
    ['how much did i spend in 2024', '800 USDC'],
    ['how much of that was rent', 'That is 75% of the 800 USDC'],
    ['how much did i pay dana', '155 USDC'],
    ['and raj?', '45 USDC'],
    ['who got more', 'Together: 200 USDC. The most is Dana, by 110.'],
    ['what is the 45 one', /^(?!.*Received).*Raj: tickets/s],
    ['which contacts have i never paid', /: Acme\.$/],
    ['my income by month in 2024', 'the highest is November 2024', '1,600 USDC a month on average'],
    ['how much did i spend on tikets', 'I took “tikets” for “tickets”', '45 USDC'],
    ['how much did i spend in 2024 excluding dana', 'apart from Dana in 2024: 645 USDC'],
    ['how much did i earn in 2024, need it for my taxes', /^Received in 2024: 3,200 USDC/],
  ],
  'prices that repeat or add up': [
    ['can i afford a gym membership at 40 a month', /^Yes.*480 a year.*560 a month to spare/],
    ['what about 1000', /^Only out of your savings.*400 a month short.*5 months/],
    ['can i afford a 1400 laptop', 'would leave 600'],
    ['and if i also buy a 900 chair', '1,400 + 900 makes 2,300 USDC', '300 short'],
    ['when could i afford it', 'in 1 month'],
  ],
  'money that is only supposed': [
    ['how long will my money last', 'about 200 days'],
    ['what if i spend 500 a month', 'about 120 days'],
    ['what will i have at the end of the year if acme pays me 1500', 'With 1,500 coming in, that would be 3,500 USDC'],
    ['Dana 30', 'Draft: Pay Dana 30'],
    ['what would that leave me with', 'With 30 going out, that would be 1,970 USDC', 'still a draft'],
  ],
  'costs that are only named': [
    ['can i afford rent and insurance', /^I know no price for insurance, so I can’t tell yet/],
    ['insurance is 150', '150 + 600 makes 750 USDC'],
    ['can i afford 4 months of rent', '4 × 600 makes 2,400 USDC', '400 short'],
    ['how many hours at 50 to cover rent plus 400', '1,000 USDC takes 20 hours'],
  ],
  'a share of a figure': [
    ['how much did i earn in 2024', '3,200 USDC'],
    ['how much should I hold back for tax at 25%', 'is 800 USDC'],
  ],
  'a bill that is tracked, beside another cost': [
    ['tuition 1250 is due in 20 days, track it', 'Draft'],
    ['yes', 'tuition'],
    ['If I pay that and 900 rent out of what I have, how short am I?', '150 short'],
    ['can i afford tuition and a 1000 bike', '250 short'],
  ],
  'a regular payment that goes up': [
    ['pay Raj 50 every month on the 1st', 'Sign'],
    ['how much extra is that over a full year', '60 USDC more over a year', 'the 45 that you last paid Raj'],
  ],
}

it.each(Object.entries(conversations))('works out %s', async (_, turns) => {
  await owner.post('/v1/chat/reset', {})
  await talk(owner, turns)
})
