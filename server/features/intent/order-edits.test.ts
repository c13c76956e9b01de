import { expect, it } from 'vitest'
import { hear, reader, say } from '../../testing/reader.ts'
import * as Line from './grammar/line.ts'
import { editingOrder } from './order-edits.ts'
import { settle } from './request.ts'

const LIST = 'need to pay Alice 60, Bob 30 and Carol 10'

/** The arguments that a follow-up comes to, and whether it takes back what waited. */
function edit(first: string | string[], text: string): Record<string, unknown> | undefined {
  const heard = editingOrder({ ...reader, dialogue: hear(first).dialogue }, Line.of(text, reader))
  const [understood] = heard?.requests.flatMap((request) => settle(reader.intents, request)) ?? []
  return understood && { ...understood.args, certainty: understood.certainty, replaces: Boolean(heard?.replaces) }
}

it.each([
  [LIST, 'hang on, Bob should be 45', ['60', '45', '10']],
  [LIST, 'drop Bob, I gave him cash', ['60', '10']],
  [LIST, 'Hold off on Carol’s, she hasn’t invoiced.', ['60', '30']],
  [LIST, 'oops Alice is 65 and Bob is 35', ['65', '35', '10']],
  [LIST, 'I already paid Bob in cash', ['60', '10']],
  [LIST, 'Carol’s can go on Monday', ['60', '30']],
  [LIST, 'just Alice for now', ['60']],
  [LIST, 'make it 20 each', ['20', '20', '20']],
  ['need to pay Alice 60 and Bob 30', 'oh and Carol 5', ['60', '30', '5']],
  ['need to pay Alice 60', 'add 10 for the rush', ['70']],
])('drafts "%s" again after "%s"', (first, text, amounts) => {
  const payments = amounts.map((amount) => ({ amount }))
  expect(edit(first, text)).toMatchObject({ payments, certainty: 'guess', replaces: true })
})

it.each([
  'drop Bob if he cancels',
  'drop Bob, and I spent 12 on lunch',
  'remove Sam Lee',
  'is Bob 45?',
  'drop Bob and freeze everything',
  'I’ve been hacked, cancel Bob',
])('leaves "%s" to be read some other way', (text) => expect(edit(LIST, text)).toBeUndefined())

it('drafts only the difference once a list has gone', () => {
  expect(edit('pay Alice 60 and Bob 30', 'wait, Bob should be 45')).toMatchObject({
    payments: [{ amount: '15' }],
    replaces: false,
  })
})

it('changes the order that waits, and not a question that came between', () => {
  const asked = ['need to pay Bob 90', 'what’s waiting']
  expect(say([...asked, 'change it to 80'])).toMatchObject({
    intents: [{ payments: [{ amount: '80' }] }],
    corrects: true,
  })
  expect(say([...asked, 'cancel that one, schedule it for Monday instead']).intents).toMatchObject([
    { when: { date: '2026-03-16' } },
  ])
})

it('adds a list up', () => {
  expect(edit(LIST, 'what’s the total on that')).toMatchObject({
    sum: { first: '60', steps: [{ amount: '30' }, { amount: '10' }] },
  })
})

it.each([
  ['move it to the Friday after, he is running behind', { date: '2026-03-20' }],
  ['he comes on Thursdays', { date: '2026-03-12' }],
  ['only for this semester, ends May 10', { date: '2026-03-16', until: '2026-05-10' }],
  ['actually 6 lessons', { times: 6 }],
])('gives a schedule that waits new dates from "%s"', (text, when) => {
  expect(edit('I need to pay Bob 12 every Monday', text)).toMatchObject({ amount: '12', when, replaces: true })
})

it.each([
  ['only this month, after that the 3rd', { amount: '50' }, { amount: '50', when: { date: '2026-04-03' } }],
  ['80 for the first month, then 60', { amount: '80' }, { amount: '60', when: { date: '2026-04-20' } }],
])('makes one payment and a later schedule of "%s"', (text, first, later) => {
  const { intents, corrects } = say(['need to pay Bob 50 on the 20th every month', text])
  expect(intents).toMatchObject([{ ...first, certainty: 'guess', when: { date: '2026-03-20' } }, later])
  expect(intents[0]).not.toHaveProperty('when.every')
  expect(corrects).toBe(true)
})

it.each([
  [['pay Bob 10 every day next week'], { when: { date: '2026-03-16', until: '2026-03-22' } }],
  [['pay Bob 10 every Friday in April'], { when: { date: '2026-04-03', until: '2026-04-30' } }],
  [['pay Bob 10 every Friday starting in April'], { when: { date: '2026-04-03' } }],
  [['pay Bob 10 monthly from April for a year', 'the 5th'], { when: { date: '2026-04-05', until: '2027-04-04' } }],
  [['pay Bob 10 quarterly from April', '5th'], { when: { date: '2026-04-05', every: 'month', interval: 3 } }],
  [['pay Bob 10 on March 20', 'push it to Monday'], { when: { date: '2026-03-23' } }],
  [['pay Bob 50 every Friday', '60 each time'], { amount: '60', certainty: 'guess', when: { every: 'week' } }],
  [['schedule a payment to Bob every Friday, 60 each time'], { amount: '60', when: { every: 'week' } }],
  [['pay Bob 450 in three monthly payments of 150'], { amount: '150', when: { times: 3 } }],
  [['I’m paying Bob 450 for the tests, in three monthly payments of 150'], { amount: '150', when: { times: 3 } }],
])('schedules what %j says', (messages, schedule) => {
  expect(say(messages).intents).toMatchObject([schedule])
})

it.each([
  [['need to pay Bob 9 for hosting', 'add the reference A-17 to the memo'], [{ memo: 'hosting, reference A-17' }]],
  [['need to pay Bob 9 for hosting', 'change the memo to pizza'], [{ memo: 'pizza' }]],
  [['pay Bob 40 and Carol 55, both for the cookbook job'], Array(2).fill({ memo: 'the cookbook job' })],
  [['pay Bob 20, Carol can wait'], [{ to: { name: 'Bob' } }]],
  [['need to pay Bob 9', 'sorry not Bob, Carol did that one'], [{ to: { name: 'Carol' } }]],
  [['pay Bob 9', 'wait no, Carol did those'], [{ to: { name: 'Carol' } }]],
  [['Carol’s invoice came in, pay her 90'], [{ to: { name: 'Carol' } }]],
])('drafts the payee and the memo of %j', (messages, payments) => {
  expect(say(messages).intents).toMatchObject([{ payments, certainty: 'guess' }])
})
