import { expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'
import { isUncompared, unusedParts } from './left-out.ts'

const YES = { name: 'afford', args: { amount: '220' }, reply: 'Yes: 220 USDC would leave 1,780 in your vault.' }
const LASTS = { name: 'runway', args: {}, reply: 'With nothing coming in, the 2,000 USDC lasts about 225 days.' }

it.each([
  ['would a 220 tripod blow it', YES, ['blow it']],
  ['what if I wait until Acme pays again', YES, ['if I wait until Acme pays again']],
  ['can I afford 220 unless my car needs fixing', YES, ['unless my car needs fixing']],
  ['can I afford 220 by summer', YES, ['by summer']],
  ['can I afford 220 a week for 10 weeks', YES, ['for 10 weeks']],
  ['how long will it last starting in March', LASTS, ['starting in March']],
  ['how much more would I need', LASTS, ['how much more']],
  ['I wonder if I can afford a 220 jacket', YES, []],
  ['what is left if I buy it', YES, []],
  ['how long can I last if I get no new work', LASTS, []],
])('names the parts of “%s” that its answer shows no trace of', (text, answered, parts) => {
  expect(unusedParts({ ...answered, text })).toEqual(parts)
})

it('tells two prices that were not compared from a rough one', () => {
  expect(isUncompared({ ...YES, text: 'can I afford a 900 laptop or a 600 tablet' })).toBe(true)
  expect(isUncompared({ ...YES, text: 'rent is 900 or so and food 200' })).toBe(false)
})

it.each<[string[], object]>([
  [['what is safe to spend', 'what if I also pay 900 rent', 'what is my runway'], { uncarried: ['the 900 for rent'] }],
  [['what is safe to spend until may 15', 'can I afford 200'], { uncarried: ['the time until May 15, 2026'] }],
  [['how long until I can buy the MacBook if I save 50 a week starting in May'], { start: '2026-05-01' }],
  [['what is 50 a week for 10 weeks'], { calculation: { operands: [{ figure: { amount: '500' } }] } }],
])('keeps or names each part of %j', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

it.each<[string[], object]>([
  [['can I afford a month with no income', 'what about two'], { intent: 'runway', months: 2 }],
  [['remember that I have no income for 3 months', 'can I cover rent through that'], { what: 'rent', months: 3 }],
  [['pay Alice 240 and Bob 260', 'can I afford all that'], { amount: '500' }],
  [['can I afford 3000 for rent', 'how many months could I cover'], { alone: true, unpriced: ['rent'] }],
  [['what is my forecast', 'what if both come through'], { hoped: '*' }],
  [['how much did I spend last month', 'what is 25% of the difference'], { kind: 'clarify' }],
  [['can I afford a 420 desk', 'how much more would I need'], { amount: '420', again: true }],
])('reads what the last of %j points back at', (messages, args) => {
  expect(say(messages).intents).toMatchObject([args])
})

it('spreads the budget that the last expense came out of', () => {
  const budget = { kind: 'categoryBudget', subject: 'groceries', value: { amount: '280', period: 'month' } } as const
  const { intents } = say(['spent 50 on groceries', 'how much per day does that leave me'], [budget])
  expect(intents).toMatchObject([{ about: 'groceries', per: 'day' }])
})
