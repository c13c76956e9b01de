import { describe, expect, it } from 'vitest'
import { hear, reader, STRANGER } from '../../testing/reader.ts'
import { read } from './read.ts'

const SCOUT = { kind: 'agent', subject: 'scout', value: { name: 'Scout' } }

/** Reads the last message as if the classifier were sure of this intent, so that no test rests on what it has learnt. */
function taken(sure, before, text) {
  const { dialogue } = hear(before, [SCOUT])
  const classifier = () => ({ sure, near: [sure], alarm: false })
  return read(text, { ...reader, memories: [...reader.memories, SCOUT], dialogue, classifier })
}
const first = (...args) => taken(...args).intents[0]

describe('a change amid other words', () => {
  const RENT = 'Alice 900 on the 3rd of every month'

  it.each([
    ['hang on, it went up to 925 this year', { amount: '925', when: { every: 'month', day: 3 } }],
    ['could it begin on the 12th', { amount: '900', when: { every: 'month', day: 12 } }],
    ['i only need it until august', { when: { every: 'month', day: 3, until: '2026-08-31' } }],
    ['add a note, april rent', { memo: 'april rent', when: { date: '2026-04-03' } }],
  ])('"%s" keeps the rest of a schedule, and replaces its draft', (text, args) => {
    const { intents, replaces } = taken('amend', RENT, text)
    expect(intents).toMatchObject([{ intent: 'schedule', certainty: 'guess', args }])
    expect(replaces).toBeDefined()
  })

  it('reaches a request past a question about how things work', () => {
    expect(first('amend', ['weekly 300', 'Ask how rules work'], 'i reckon 400 suits me better')).toMatchObject({
      certainty: 'guess',
      args: { changes: [{ kind: 'budget', subject: 'week', value: { amount: '400' } }] },
    })
  })

  it('changes what a question has just shown', () => {
    expect(first('amend', 'what is my limit', 'bit steep, go for 75').args.changes).toMatchObject([
      { kind: 'limit', value: { amount: '75' } },
    ])
  })

  it('changes only the note of a payment that has left', () => {
    expect(first('amend', 'pay Alice 20', 'that went on flowers, for the tulips')).toMatchObject({
      intent: 'correctEntry',
      certainty: 'guess',
    })
    expect(first('amend', 'pay Alice 20', 'argh, she wanted 25').problem?.message).toMatch(/already ordered/)
  })

  it('takes back no draft for one more entry', () => {
    const { intents, replaces } = taken('amend', 'coffee 4.50', 'plus a taxi home 19')
    expect(intents).toMatchObject([{ intent: 'recordExpense', args: { amount: '19', note: 'taxi home' } }])
    expect(replaces).toBeUndefined()
  })

  it.each(['do not make it 80', 'go up to 80 if she delivers'])('"%s" drafts no payment', (text) => {
    for (const sure of ['amend', 'again']) expect(first(sure, 'shoot Alice 60', text).kind).not.toBe('pay')
  })

  it('never reaches an order that the owner has disowned', () => {
    expect(first('amend', ['pay Alice', 'don’t pay her 60'], 'maybe 70 would do').kind).not.toBe('pay')
  })
})

describe('what the conversation supplies', () => {
  it('is a guess, even where every word fits', () => {
    expect(hear(['how is my macbook goal going', 'put 40 towards it']).intents).toMatchObject([
      { certainty: 'guess', args: { changes: [{ subject: 'macbook', value: { setAside: '140' } }] } },
    ])
  })

  it('gives a new contact the address that was just paid', () => {
    expect(first('addContact', `pay ${STRANGER} 5`, 'stick it in as Ivo').args.changes).toMatchObject([
      { kind: 'contact', value: { name: 'Ivo', address: STRANGER } },
    ])
  })

  it('takes a further limit for the agent’s, unless the owner speaks of themselves', () => {
    expect(first('setBudget', 'limit Scout to 5 a day', 'no more than 100 a month').intent).toBe('limitAgent')
    expect(first('setBudget', 'limit Scout to 5 a day', 'limit me to 100 a month').intent).toBe('setBudget')
  })

  it('drops a schedule that is still a draft, when asked to stop it', () => {
    expect(first('stopSchedule', 'Alice 20 every friday', 'bin that arrangement').intent).toBe('cancel')
  })
})

describe('a list of figures', () => {
  it('is one entry for each', () => {
    expect(first('recordExpense', 'hi', 'printer ink 34, train fare 27.60').args).toMatchObject({
      amount: '34',
      others: [{ amount: '27.6' }],
    })
  })

  it('is a question where they are for one thing', () => {
    expect(first('setLimit', 'hi', '150 feels mean, mine are nearer 200').problem?.message).toMatch(/150 or 200/)
  })
})

it('lets the classifier turn open text into a draft, and never an order to pay', () => {
  expect(first('removeRule', 'hi', 'i would rather you dropped the budget')).toMatchObject({ intent: 'removeRule' })
  expect(first('note', 'hi', 'pay Alice 60')).toMatchObject({ intent: 'pay', certainty: 'exact' })
})

it('keeps a bill’s name where other words only qualify its new price', () => {
  const { args } = first('amend', 'my gym bill is 19 on the 5th each month', 'its 24 without the student discount')
  expect(args.changes).toMatchObject([{ value: { name: 'gym', amount: '24' } }])
})

it('gives a draft another payee once its own is denied', () => {
  const { intents, replaces } = taken('paymentStatus', 'pya Alice 55', 'sorry not alice, bob did that one')
  expect(intents).toMatchObject([{ certainty: 'guess', args: { payments: [{ to: { name: 'Bob' } }] } }])
  expect(replaces).toBeDefined()
})

it('weighs a loan that is only supposed', () => {
  expect(first('lend', 'balance', 'suppose I lend Bob 200')).toMatchObject({ intent: 'afford' })
})

it('takes a yes for the answer to an offer to drop what is unsigned, and only straight after it', () => {
  const asked = taken('cancel', 'pay Bob 100 every week', 'hmm better not then').dialogue
  const waiting = {
    ...hear('pay Bob 100 every week').dialogue,
    cards: { drafts: [], payments: [], proposals: ['0x1'] },
  }
  const classifier = () => ({ sure: 'cancel', near: ['cancel'], alarm: false })
  const { dialogue } = read('hmm better not then', { ...reader, dialogue: waiting, classifier })
  const yes = (dialogue) => read('yes', { ...reader, dialogue }).intents
  expect(yes(dialogue)).toMatchObject([{ intent: 'cancel', certainty: 'exact' }])
  expect(yes(read('balance', { ...reader, dialogue }).dialogue)).toMatchObject([{ intent: 'confirm' }])
  expect(yes(asked)).toMatchObject([{ intent: 'confirm' }])
})

it('reads a sequel beside its reason, unless that takes it back', () => {
  const after = (text) => first('remark', 'put 20 in MacBook', text)
  expect(after('im borrowing one so delete it')).toMatchObject({
    certainty: 'guess',
    args: { changes: [{ kind: 'goal' }] },
  })
  expect(after('delete it, just kidding').args.changes).toBeUndefined()
})
