import { expect, it } from 'vitest'
import { hear } from '../../testing/reader.ts'

const MEMORIES = [
  { kind: 'agent', subject: 'a1', value: { name: 'Claude' } },
  { kind: 'limit', subject: '', value: { amount: '150' } },
  { kind: 'note', subject: 'lunch friday', value: { text: 'I get lunch on Fridays' } },
]

function certainties(conversation) {
  return hear(conversation.split(' / '), MEMORIES).intents.map(({ certainty }) => certainty)
}

it.each([
  'pay Bob 300 / skip the payment',
  'pay Bob 300 / cancel my weekly payment',
  'pay Bob 300 / remove Bob',
  'stop Alice’s payments for a week',
  'what was my biggest expense? / delete that expense',
  'I spent 12 on lunch / taxi 8 / no / it was 9',
  'I spent 12 on lunch / taxi 8 / no / undo',
  'I spent 12 on lunch / taxi 8 / no / that was for Bob',
  'what are Claude’s limits? / remove the limit',
  'limit Alice to 50 / lower the limit to 50',
  'limit Alice to 50 / lower limit to 40',
  'Bob 40 lunch / reject it',
  'Bob 40 lunch / forget the lunch',
  'how is MacBook going? / forget MacBook for now',
  'put 100 towards MacBook / lock it',
  'keep 500 in reserve, lock it',
  'what are Claude’s limits? / freeze it',
  'pay Bob 20 every Friday / pause the payments',
])('changes nothing by itself where the words may mean something else: %s', (conversation) => {
  expect(certainties(conversation).at(-1)).toBe('guess')
})

it.each([
  ...['remove the limit', 'skip the payment', 'remove the agent', 'delete that expense', 'lock it', 'forget MacBook'],
  'I spent 12 on lunch / delete that',
  'I spent 12 on lunch / undo',
  'set my limit to 100 / lower the limit to 50',
  'limit Alice to 50 / set my limit to 100',
  'what’s scheduled? / stop the rent',
  'pay Bob 20 / revoke Claude',
  'pay Bob 20 / remember that I skip lunch on Mondays',
  'pay Bob 20 / ask me if it is over 50',
  'put 100 towards MacBook / freeze',
  'what’s my balance? / freeze it',
])('acts at once on the object in view, or on one that is named: %s', (conversation) => {
  expect(certainties(conversation)).toEqual(['exact'])
})
