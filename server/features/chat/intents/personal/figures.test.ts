import { expect, test } from 'vitest'
import { say } from '../../../../testing/reader.ts'

function lastValue(messages: string | string[]): unknown {
  return (say(messages).intents[0].changes as { value: unknown }[])[0].value
}

test.each([
  ['my mac is 6 years old. want to save 2400 for a new one', { name: 'mac', target: '2400', setAside: '0' }],
  ['saving 500 for a bike by nov', { name: 'bike', target: '500', date: '2026-11-30', setAside: '0' }],
  ['top macbook up with whatever it still needs', { name: 'MacBook', target: '2000', setAside: '2000' }],
  ['new lead: Harbor Dental, wants a 5 page site, probably 3200', { name: 'Harbor Dental', amount: '3200' }],
  ['Hm. Add Northwind as a prospect, about 2,000', { name: 'Northwind', amount: '2000' }],
  [['new lead: Globex', 'ballpark 5k'], { name: 'Globex', amount: '5000' }],
  [['new lead: Globex, 250', 'bump it to 325 they want lights'], { name: 'Globex', amount: '325' }],
  [['add a lead, logo for Globex', 'no figure yet, Bob referred them'], { name: expect.stringContaining('Globex') }],
])('%j', (messages, value) => {
  expect(lastValue(messages)).toEqual(value)
})

test('a bare "note" after a request may be meant for it, and so is a draft', () => {
  expect(say(['pay bob 5', 'note chess club pizza']).intents).toMatchObject([{ certainty: 'guess' }])
})

test.each([
  [['got paid 84 in tips', 'put half of it in the macbook fund'], { name: 'MacBook', setAside: '142' }],
  [['got paid 80 in tips', 'put 10% into macbook fund'], { name: 'MacBook', setAside: '108' }],
  [['got paid 180', 'it was 165 not 180', 'put the same amount aside for the macbook'], { setAside: '265' }],
  [['add 5 to my macbook', 'put 200 in that'], { name: 'MacBook', setAside: '300' }],
  [['put 40 in the trip fund instead'], { name: 'trip', setAside: '40' }],
  [['new lead: Globex, 700', 'more like 900 now they want a pond'], { name: 'Globex', amount: '900' }],
])('takes the sum and its goal or lead from the conversation in %j', (messages, value) => {
  expect(lastValue(messages)).toMatchObject(value)
  expect(say(messages).intents[0]?.certainty).toBe('guess')
})

test.each(['note that as expected', 'I might get a 400 gig next week, note it as expected'])(
  'keeps no note of “%s”',
  (text) => {
    expect(JSON.stringify(say(text).intents)).not.toContain('"kind":"note"')
  },
)
