import { expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

// Today is Wednesday 11 March 2026.

it.each([
  ['they refunded 30 after i complained', '30'],
  ['got 30 of it back', '30'],
  ['the shop credited me 30', '30'],
  ['returned them', '80'],
])('"%s" is a refund of the expense before it', (text, amount) => {
  const { intents, corrects } = say(['shoes 80', text])
  expect(intents).toMatchObject([{ type: 'income', amount, note: 'refund of shoes', certainty: 'guess' }])
  expect(corrects).toBeUndefined()
})

it('asks how much a part of a refund was', () => {
  expect(say(['spent 80 on shoes', 'they refunded half']).intents).toMatchObject([{ kind: 'clarify' }])
})

it.each([
  ['i refunded a client 50', { type: 'expense' }],
  ['Halcyon just paid 1000 for the api work, log it', { type: 'income' }],
  [['spent 4 on coffee', 'got another today, 3.80'], { type: 'expense', note: 'coffee' }],
  [['got 38 in tips', 'yesterday was 52'], { type: 'income', date: '2026-03-10' }],
  [['my salary is 2400 on the 25th', 'yesterdays arrived, log it'], { type: 'income', date: '2026-03-10' }],
  [['add a category called infra', 'add 23 hosting under it'], { type: 'expense', category: 'infra' }],
])('reads %j', (messages, expected) => {
  expect(say(messages).intents).toMatchObject([{ ...expected, certainty: 'guess' }])
})

it.each(['i need about 250 for books and 90 for a parking permit', 'books will cost 250 and the permit 90'])(
  '"%s" is not recorded as spent',
  (text) => {
    expect(say(text).intents).not.toContainEqual(expect.objectContaining({ kind: 'record' }))
  },
)

it.each([
  ['i got a 20 refund on groceries', { type: 'income', amount: '20', note: 'refund of groceries' }],
  ['got a 30 refund from Zara', { type: 'income', note: 'Zara: refund' }],
  ['hostel was 58 for two nights', { type: 'expense', amount: '58' }],
  ["train to the client's office 27.80", { note: "train to the client's office" }],
  ['spent 6.80 on a meal deal and a red bull', { note: 'meal deal and red bull' }],
  [['coffee was 5.40 not 4.50', 'had another today, same price'], { type: 'expense', amount: '5.4', note: 'coffee' }],
  [['spent 12 on lunch', "it wasn't lunch, it was dinner"], { was: '12', about: 'dinner' }],
  [['what category is the 35 to Bob in', 'move it to nights out'], { was: '35', category: 'nights out' }],
])('drafts %j', (messages, expected) => {
  expect(say(messages).intents).toMatchObject([{ ...expected, certainty: 'guess' }])
})

it('keeps expected income that is given odds', () => {
  const [draft, remark] = say(['my salary is 2400 on the 25th', 'call it 70% likely']).intents
  expect(draft).toMatchObject({ changes: [{ value: { amount: '2400' } }] })
  expect(remark?.message).toContain('no odds')
})

it('takes a month that a target is to be reached by for no month that has been', () => {
  expect(say('i want to make 5000 a month by december').intents[0]).not.toHaveProperty('span')
})
