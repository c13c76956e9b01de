import { describe, expect, it } from 'vitest'
import { ALICE, CAROL, hear, say } from '../../testing/reader.ts'

const AGENTS = ['Scout', 'Clerk'].map((name) => ({ kind: 'agent', subject: name.toLowerCase(), value: { name } }))
const BIKE = { kind: 'goal', subject: 'bike', value: { name: 'bike', target: '500', setAside: '40' } }
const last = (...messages) => hear(messages, [...AGENTS, BIKE]).intents
const bike = (value) => ({ changes: [{ subject: 'bike', value }] })
const FEBRUARY = { first: '2026-02-01', last: '2026-02-28' }

describe('a message that leaves out what it is about', () => {
  it.each([
    ['how close am I to the bike', 'put 20 in', 'setAside', bike({ setAside: '60' })],
    ['set aside 5 for the bike', 'ok add 30 to it', 'setAside', bike({ setAside: '70' })],
    ['set aside 5 for the bike', 'take 10 back out', 'releaseGoal', bike({ setAside: '30' })],
    ['set aside 5 for the bike', 'how much left to go?', 'goalProgress', { subjects: ['bike'] }],
    ['how close am I to the bike', 'raise it to 600', 'setGoal', bike({ target: '600', setAside: '40' })],
    ['what did I spend in February', 'what about income', 'income', { span: FEBRUARY }],
    ['how much came in last month', 'and spending?', 'history', { span: FEBRUARY }],
    [
      'what did I pay Alice this month',
      'and the month before',
      'history',
      { span: FEBRUARY, payee: { name: 'Alice' } },
    ],
    ['how much has Scout spent', 'what did it pay for', 'history', { agent: 'Scout', shape: { type: 'list' } }],
    ['how much has Scout spent', 'pause it', 'pauseAgent', { ids: ['scout'] }],
    ['pause Clerk', 'revoke its key', 'stopAgent', { ids: ['clerk'] }],
    ['pause Clerk', 'cap it at 5 a day', 'limitAgent', { ids: ['clerk'] }],
    ['what is scheduled', 'change that to 130', 'changeSchedule', { amount: '130' }],
    ['what is scheduled', 'pause it', 'skipSchedule', { pausing: true }],
    ['what is my limit', 'bump it to 250', 'setLimit', { changes: [{ kind: 'limit', value: { amount: '250' } }] }],
    ['spend at most 90 a week', 'how much of that is left', 'budgetLeft', { period: 'week' }],
    ['pause Clerk', 'is it paused', 'listAgents', { agent: 'Clerk' }],
    ['is Clerk paused', 'give it 10 a day', 'limitAgent', { ids: ['clerk'] }],
    ['skip the next one', 'make it 70', 'changeSchedule', { amount: '70' }],
    ['set aside 5 for the bike', 'push the deadline to August', 'setGoal', bike({ date: '2026-08-31' })],
    ['block Bob', 'why cant i pay him', 'listRules', { payee: { name: 'Bob' } }],
    [
      'what did I spend on Monday',
      'and the day before',
      'history',
      { span: { first: '2026-03-08', last: '2026-03-08' } },
    ],
    [
      'what did I spend this week',
      'the week before?',
      'history',
      { span: { first: '2026-03-02', last: '2026-03-08' } },
    ],
    [
      'what did I earn this year',
      'and the previous year',
      'income',
      { span: { first: '2025-01-01', last: '2025-12-31' } },
    ],
    ['when did I last pay Bob', 'how much was it', 'paymentStatus', { purpose: true }],
    ['pay Alice 5', 'do it again', 'pay', {}],
  ])('after %j, %j is a guess at %s', (first, second, intent, args) => {
    expect(last(first, second)).toMatchObject([{ intent, certainty: 'guess', args }])
    expect(last(first, second)[0].problem).toBeUndefined()
  })

  it('freezes at once only if "it" can be nothing else', () => {
    expect(last('pause it')).toMatchObject([{ intent: 'freeze', certainty: 'guess' }])
    expect(last('report fraud', 'yes freeze it')).toMatchObject([{ intent: 'freeze', certainty: 'exact' }])
    expect(last('report fraud', 'no dont freeze')).toMatchObject([{ intent: 'cancel' }])
  })
})

describe('a pronoun', () => {
  it.each(['who is Carol', 'I owe Carol 15'])('means the contact of %j', (text) => {
    const reading = JSON.stringify(say(['pay Alice 5', text, 'pay her 15']).intents)
    expect(reading).toContain(CAROL)
    expect(reading).not.toContain(ALICE)
  })

  it('means nobody after several were named', () => {
    expect(last('pay Alice 5', 'split 60 with Bob and Carol', 'pay her 15')).toMatchObject([{ kind: 'clarify' }])
  })
})

describe('a question about the past', () => {
  it('is not held up by one that had no answer', () => {
    const [asked] = last('how much did I spend except Alice', 'last 3 payments')
    expect(asked).toMatchObject({ args: { shape: { type: 'list', limit: 3 } } })
  })

  it('never counts only what was to be left out', () => {
    expect(last('how much did I spend not counting agents')).toMatchObject([{ kind: 'clarify' }])
  })

  it.each([
    ['what did I send her this year', { intent: 'history', args: { direction: 'out', payee: { name: 'Alice' } } }],
    ['who did I just pay', { intent: 'history', args: { direction: 'out', shape: { type: 'list', limit: 1 } } }],
    ['who did Scout pay', { intent: 'history', args: { agent: 'Scout', shape: { by: 'party' } } }],
    ['what is this 35 to Bob', { intent: 'paymentStatus', args: { amount: '35', purpose: true } }],
  ])('reads %j as money that went out', (text, reading) => {
    expect(last('pay Alice 5', text)).toMatchObject([reading])
  })

  it('tells agents apart when asked which', () => {
    expect(last('which agent spent the most')).toMatchObject([{ args: { shape: { type: 'groups', by: 'agent' } } }])
  })
})

describe('what Bursar cannot do', () => {
  it.each([
    ['remind me to call the plumber', 'reminders'],
    ['payments above 500 need sign off from me and Bob', 'approver'],
    ['anything over 90 must be approved by Carol and me', 'approver'],
    ['can I move money to my bank', 'banks'],
    ['can you get it back', 'refunds'],
  ])('is said of %j', (text, about) => {
    expect(last(text)).toMatchObject([{ intent: 'unsupported', args: { about } }])
  })
})
