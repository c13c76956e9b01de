import { expect, it } from 'vitest'
import { pays } from '../../testing/expected-readings.ts'
import { ALICE, flat, reader } from '../../testing/reader.ts'
import { read } from '../intent/read.ts'
import { intents } from './intents/index.ts'
import * as ReleaseOne from './release-1.ts'

const cards = { drafts: [], payments: [], proposals: [] }
const after = (pending, text) =>
  flat(
    read(text, {
      ...reader,
      dialogue: ReleaseOne.dialogue({ at: reader.now, guess: false, ...pending }, cards, reader),
    }),
  )

it('answers a question that release 1 left open', () => {
  const orders = [{ to: { address: ALICE, name: 'Alice' }, faults: {} }]
  expect(after({ stage: 'asked', orders }, 'sixty').intents).toEqual(pays('exact', [ALICE, '60']))
  expect(after({ stage: 'asked', frame: ['set my limit to ', ''] }, '80').intents).toMatchObject([
    { changes: [{ kind: 'limit', value: { amount: '80' } }] },
  ])
})

it.each([
  ...'pay schedule change unfreeze correct delete undo allocate redeem'.split(' ').map((kind) => ({ kind })),
  ...['opening', 'income', 'expense'].map((type) => ({ kind: 'record', type })),
  ...['skip', 'stop'].map((action) => ({ kind: 'schedules', action })),
])('has a handler for release 1’s draft of %j', (stored) => {
  const { intent } = ReleaseOne.understood(stored)
  expect(intents.find(({ name }) => name === intent)).toMatchObject({ kind: stored.kind, acts: true })
})
