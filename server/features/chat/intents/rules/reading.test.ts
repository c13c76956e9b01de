import { expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

const memories = [
  { kind: 'agent', subject: 'c', value: { name: 'Claude', perDay: '50', perPayment: '20' } },
  { kind: 'limit', subject: '', value: { amount: '150' } },
] as const

it.each([
  ['i only want it to buy papers for my thesis, 10 a month max', { perMonth: '10' }],
  ['and anything above 10 should come to me first', { perPayment: '10' }],
])('after an agent, "%s" limits the agent', (text, patch) => {
  expect(say(['is Claude connected', text], memories).intents).toMatchObject([
    { intent: 'limitAgent', certainty: 'guess', patch },
  ])
})

it('leaves the owner’s own limit to the owner', () => {
  expect(say(['is Claude connected', 'and set my limit to 80'], memories).intents).toMatchObject([
    { intent: 'setLimit' },
  ])
})

it.each([
  'spend at most 300 a month on everyone apart from Bob',
  'set the limit to 300 for everyone except Bob',
  'no limit for anyone except Bob',
  'pause all agents except Claude',
  'block everyone except Bob',
  'trust everyone except Bob',
  'remove all contacts except Bob',
  'reject all except Bob',
])('"%s" is not done to the exception', (text) => {
  expect(say(text, memories).intents).toMatchObject([
    { kind: 'refuse', message: expect.stringContaining('can’t leave') },
  ])
})

it('removes no rule that is to be kept', () => {
  expect(say('drop the night rule, keep the cap', memories).intents).toMatchObject([{ kind: 'clarify' }])
})
