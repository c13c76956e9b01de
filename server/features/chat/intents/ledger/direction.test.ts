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
