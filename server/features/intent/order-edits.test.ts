import { expect, it } from 'vitest'
import { hear, reader } from '../../testing/reader.ts'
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
  expect(edit(asked, 'change it to 80')).toMatchObject({ payments: [{ amount: '80' }], replaces: true })
  expect(edit(asked, 'cancel that one, schedule it for Monday instead')).toMatchObject({ when: { date: '2026-03-16' } })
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
