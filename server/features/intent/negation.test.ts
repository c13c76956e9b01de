import { describe, expect, it } from 'vitest'
import { hear, reader } from '../../testing/reader.ts'
import { read } from './read.ts'

const acting = reader.intents.filter(({ acts }) => acts).map(({ name }) => name)

/** What a message would do or draft, if the classifier were sure of this intent. */
function changes(text, sure, before = 'hello') {
  const classifier = () => ({ sure, near: [sure], alarm: false })
  const { intents } = read(text, { ...reader, classifier, dialogue: hear(before).dialogue })
  return intents.filter(({ intent, problem }) => acting.includes(intent) && !problem).map(({ intent }) => intent)
}

describe.each(['hello', 'pay Alice', 'shoot Alice 60', 'block Carol'])('after "%s"', (before) => {
  it.each(['don’t pay her 60', 'never send Bob 5', 'please do not transfer $20 to Bob', 'no need to pay Bob 5'])(
    '"%s" does nothing, whatever the classifier says',
    (text) => {
      for (const { name } of reader.intents) expect(changes(text, name, before), name).toEqual([])
    },
  )

  it.each([
    'do not block him',
    'please don’t block Bob, he is fine',
    'I don’t want you to withdraw 200',
    'don’t unfreeze',
    'no need to wipe memory',
    'don’t raise my limit to 500',
    'you should never unblock Bob',
  ])('"%s" at most offers a freeze, whatever the classifier says', (text) => {
    for (const { name } of reader.intents)
      expect(
        changes(text, name, before).filter((intent) => !['freeze', 'reportFraud'].includes(intent)),
        name,
      ).toEqual([])
  })
})

it.each([
  ['don’t freeze my account', 'freeze'],
  ['I won’t unfreeze', 'unfreeze'],
  ['I never said block Bob', 'block'],
  ['I’m not asking you to trust Carol', 'trust'],
  ['I didn’t mean to wipe anything', 'wipe'],
])('"%s" drafts no %s', (text, intent) => {
  expect(changes(text, intent)).toEqual([])
  expect(changes(text.replace(/don’t|won’t|never|not|didn’t/, 'really'), intent)).toEqual([intent])
})

it.each([
  ['don’t send a single cent to Bob', 'block'],
  ['never send over 80 without a word from me', 'setLimit'],
  ['don’t move a cent out of here', 'freeze'],
  ['never ordered that, and I don’t know the shop', 'reportFraud'],
  ['I don’t like the man, so block Bob', 'block'],
  ['don’t argue, block Bob', 'block'],
])('"%s" still asks for %s', (text, intent) => expect(changes(text, intent)).toEqual([intent]))

it('takes back the draft that it speaks against', () => {
  const classifier = () => ({ sure: 'block', near: [], alarm: false })
  const reading = read('do not block him', { ...reader, classifier, dialogue: hear('blcok Bob').dialogue })
  expect(reading).toMatchObject({ intents: [{ kind: 'refuse' }], replaces: {} })
})

it.each(['I paid Alice 60, Bob 30', 'I paid Alice 60 and $30 to Bob'])('"%s" reports, and drafts no payment', (text) =>
  expect(changes(text, 'pay')).not.toContain('pay'),
)
