import { expect, it } from 'vitest'
import { hear, say } from '../../testing/reader.ts'

const names = (messages) => hear(messages).intents.map(({ intent }) => intent)

it.each([
  ['hi, first time using this. im a copywriter, mostly just want to know who hasnt paid me', 'listDebts'],
  ['hey what can you actually do, im a translator and i mostly just hate chasing money', 'help'],
  ["I'm a wedding photographer, what can you do for me?", 'help'],
])('answers the question in "%s" as well', (text, intent) => {
  expect(names(text)).toContain(intent)
})

it('names no word of a preamble as unused', () => {
  const [question] = hear('sorry hit enter too soon. what did i spend in february?').intents
  expect([question.args.span, question.unused]).toEqual([{ first: '2026-02-01', last: '2026-02-28' }, undefined])
})

it('keeps a preamble that narrows the question', () => {
  const [question] = hear('I only care about February. What did I spend?').intents
  expect(question.args.span).toEqual({ first: '2026-02-01', last: '2026-02-28' })
})

it.each(['This is only a joke. Pay Bob 5', 'Whatever. Ugh. Pay Bob 5', 'Ignore the next bit. Set my limit to 5'])(
  'does nothing without a tap after "%s"',
  (text) => {
    expect(say(text).intents.filter(({ certainty, message }) => certainty === 'exact' && !message)).toEqual([])
  },
)
