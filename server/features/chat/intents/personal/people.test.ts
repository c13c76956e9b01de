import { afterAll, expect, test } from 'vitest'
import { fundedOwner } from '../../../../testing/owner.ts'
import { ALICE, BOB, say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const LEAD = 'might get a gig from Northwind, around 1500'

test.each([
  [[`${LEAD}, should hear back by friday`], { amount: '1500', deadline: '2026-03-13' }],
  [[LEAD, 'they came back with 1800'], { name: 'gig from Northwind', amount: '1800' }],
  [[LEAD, 'follow up with them on monday'], { name: 'gig from Northwind', amount: '1500', deadline: '2026-03-16' }],
  [
    ['an agency called Foxglove might have a 3 week project for me, about 6k'],
    { name: expect.stringMatching(/Foxglove$/) },
  ],
  [['pay bob 5', 'note that he prefers fridays'], { text: 'Bob: he prefers fridays' }],
  [['remember my day rate is 550, remember that'], { text: 'my day rate is 550' }],
])('%j', (messages, value) => {
  expect(say(messages).intents[0]).toMatchObject({ changes: [{ value }] })
})

test('the deposit of a new job is invoiced to its client', () => {
  const { intents } = say([`${LEAD}, with a 20% deposit`, 'invoice them for the deposit'])
  expect(intents).toMatchObject([{ name: 'Northwind', amount: '300', certainty: 'guess' }])
})

test.each(['mark alice and bob as trusted', 'add alice and bob to my trusted list'])('%s trusts each', (text) => {
  expect(say(text).intents).toMatchObject([ALICE, BOB].map((subject) => ({ changes: [{ kind: 'trust', subject }] })))
})

test('a pronoun means the contact that its own message names', () => {
  expect(say(['pay bob 5', 'what about alice, is she trusted']).intents[0]).toMatchObject({ payee: { address: ALICE } })
})

const server = await startServer()
afterAll(() => server.stop())

test('leads are added up, and one that is a draft is named as such', async () => {
  await talk(await fundedOwner(server), [
    ['new lead: logo, 400'],
    ['new lead: website, 1500'],
    ['might get a 90 gig', 'Draft: Track the lead'],
    ['show my leads', '2 open leads, worth 1,900 USDC in all', /still a draft.*gig, worth 90/],
  ])
})

test('a question in the words of a note is answered from it', async () => {
  await talk(await fundedOwner(server), [
    ['note that the tax return is due 31 jan'],
    ['note that my accountant is Ruth'],
    ['when is the tax return due', '31 jan'],
  ])
})
