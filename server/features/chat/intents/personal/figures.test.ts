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
