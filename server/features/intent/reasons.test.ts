import { expect, it } from 'vitest'
import { hear, reader, say } from '../../testing/reader.ts'
import { read } from './read.ts'

it.each(['make it 15, she has been doing fridays too', 'make that 15 because bob told me petrol went up on saturday'])(
  'takes only the figure of "%s"',
  (correction) => {
    const order = 'i want to send alice 12 every monday for gas'
    const [before] = say(order).intents
    expect(say([order, correction]).intents).toMatchObject([{ when: before.when, payee: before.to, amount: '15' }])
  },
)

it('takes a day that is asked for beside the figure', () => {
  const order = 'i want to send alice 12 every monday for gas'
  const [friday] = say('i want to send alice 15 every friday for gas').intents
  expect(say([order, 'make it 15, and do it every friday']).intents).toMatchObject([
    { when: friday.when, amount: '15' },
  ])
})

it('gives a bare correction to the invoice that waits', () => {
  const messages = [
    'just sent alice an invoice for 1,450 for the landing page',
    'who owes me?',
    'Sorry, it was 1,540. I swapped the digits.',
  ]
  expect(say(messages)).toMatchObject({ corrects: true, intents: [{ certainty: 'guess', amount: '1540' }] })
})

it('drafts no second payment for a yes with a reason', () => {
  const messages = ['pay alice 45', 'send her another 45', "yes I know it's the same amount, it's not a dupe"]
  expect(say(messages).intents.map(({ kind }) => kind)).not.toContain('pay')
})

it('keeps a lead whose odds are given', () => {
  const { corrects, intents } = say(['might get a 400 gig next month', 'id say 50/50'])
  expect(JSON.stringify(intents)).not.toContain('more than one amount')
  expect(corrects && intents[0].kind === 'clarify').toBeFalsy()
})

it('sets aside the figure that was just worked out', () => {
  const { dialogue } = hear('whats 25% of 800')
  const shown = { ...dialogue, cards: { ...dialogue.cards, shown: { amount: '200' } } }
  const [understood] = read('ok put that much towards the macbook', { ...reader, dialogue: shown }).intents
  expect(understood).toMatchObject({ certainty: 'guess', args: { changes: [{ value: { setAside: '300' } }] } })
})

it.each([
  ['i want to send alice 12 every monday for gas', 'aws bill is 412'],
  ['hetzner is 38 a month, bills on the 5th', 'Bob 30'],
])('after "%s", the figure of "%s" is for something else', (...messages) => {
  const { corrects, intents } = say(messages)
  expect(corrects).toBeUndefined()
  expect(intents.map(({ intent }) => intent)).not.toContain('changeSchedule')
})
