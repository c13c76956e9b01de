import { describe, expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

// Today is Wednesday 11 March 2026.
const changed = (messages) => say(messages).intents.flatMap(({ changes = [] }) => changes.map(({ value }) => value))
const entry = (messages) => say(messages).intents[0]

describe('a bill', () => {
  it.each([
    ['my domain renews Feb 2, 14 bucks', 'domain', '14', { every: 'year', date: '2027-02-02' }],
    ['JetBrains 169 yearly, renews Feb 2', 'JetBrains', '169', { every: 'year', date: '2027-02-02' }],
    ['my rent is 850 and its due on the 1st', 'rent', '850', { every: 'month', date: '2026-04-01' }],
    ['just signed up for a gym, its 29 a month starting the 15th', 'gym', '29', { date: '2026-03-15' }],
    ['hetzner charges me 6.50 monthly for the vps', 'hetzner', '6.5', { every: 'month' }],
    ['car insurance is 480 every 6 months, next one is april 10', 'car insurance', '480', { interval: 6 }],
  ])('"%s" is drafted', (text, name, amount, when) => {
    expect(changed(text)).toMatchObject([{ name, amount, when }])
    expect(entry(text).certainty).toBe('guess')
  })

  it('shares the rhythm of its list', () => {
    expect(changed('i have netflix 15.49, spotify 11 and icloud 2.99 every month')).toMatchObject(
      ['netflix', 'spotify', 'icloud'].map((name) => ({ name, when: { every: 'month' } })),
    )
  })

  it('keeps its month while its day is asked for', () => {
    const bills = changed(['figma is 144 a year, renews in june', 'the 12th'])
    expect(bills).toMatchObject([{ name: 'figma', when: { every: 'year', date: '2026-06-12' } }])
  })

  it('takes no date from the bill before it', () => {
    const bills = changed(['my domain renews Feb 2, 14 bucks', 'and adobe is 55/mo'])
    expect(bills).toMatchObject([{ name: 'adobe', when: { every: 'month', date: '2026-03-11' } }])
  })
})

describe('a goal', () => {
  it.each([
    ['i want to save 1200 for a laptop in 4 months', '2026-07-11'],
    ['help me save 1200 for a laptop over the next 10 months', '2027-01-11'],
    ['i want to save 1200 for a laptop within a year', '2027-03-11'],
  ])('"%s" has a deadline', (text, date) => {
    expect(changed(text)).toMatchObject([{ name: 'laptop', target: '1200', date }])
  })

  it.each([
    ['put 30% of that aside for tax', '450'],
    ['set aside a quarter of it for tax', '375'],
  ])('"%s" takes its sum from the income before it', (text, setAside) => {
    expect(changed(['Alice paid me 1500 for the logo', text])).toEqual([{ name: 'tax', setAside }])
  })

  it('is renamed while it is a draft', () => {
    const goals = changed(['i need 900 for a bike by june', 'rename it to New wheels'])
    expect(goals).toMatchObject([{ name: 'New wheels', target: '900', date: '2026-06-30' }])
  })

  it('turns a monthly amount into a weekly one, on a draft', () => {
    expect(changed('save 130 a month for the macbook')).toMatchObject([{ name: 'MacBook', weekly: '30' }])
    expect(entry('save 130 a month for the macbook').certainty).toBe('guess')
  })
})

describe('an entry', () => {
  it.each([
    [['worked 6 hrs at 18/hr today'], { type: 'income', amount: '108' }],
    [['worked 6 hrs at 18/hr today', 'actually it was 7 hours'], { type: 'income', amount: '126' }],
    [['got 64 from sponsors today', 'and 180 from gumroad on the 2nd'], { amount: '180', date: '2026-03-02' }],
    [['can i afford sushi for 28', 'went anyway, it was 33'], { type: 'expense', amount: '33', note: 'sushi' }],
    [['spent 14 on a burrito n 6.50 on boba'], { amount: '14' }],
    [['taxi 23', 'put it under business'], { amount: '23', category: 'business' }],
    [['coffee 4, sandwich 9.50', 'the sandwich was actually 8.50'], { amount: '4', others: [{ amount: '8.5' }] }],
    [['coffee 4, sandwich 9.50', 'delete the coffee entry'], { amount: '9.5', note: 'sandwich' }],
  ])('%j is drafted', (messages, wanted) => {
    expect(entry(messages)).toMatchObject({ kind: 'record', certainty: 'guess', ...wanted })
  })
})

it.each([
  ['drop gear to 80', [{ amount: '80', period: 'month' }]],
  ['get rid of the gear one, clients cover it', [null]],
  ['remove it', [null]],
])('"%s", after a budget, changes that budget', (text, values) => {
  const gear = { kind: 'categoryBudget', subject: 'gear', value: { amount: '150', period: 'month' } }
  expect(say(['budget 150 a month for gear', text], [gear]).intents[0].changes.map(({ value }) => value)).toEqual(
    values,
  )
})
