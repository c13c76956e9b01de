import { describe, expect, it } from 'vitest'
import { hear, reader, STRANGER } from '../../testing/reader.ts'
import { framed } from './follow-up.ts'
import * as Line from './grammar/line.ts'
import { read } from './read.ts'
import { sceneOf } from './reader.ts'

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

it('reads a sequel beside its reason, unless that takes it back', () => {
  const after = (text) => first('remark', 'put 20 in MacBook', text)
  expect(after('im borrowing one so delete it')).toMatchObject({
    certainty: 'guess',
    args: { changes: [{ kind: 'goal' }] },
  })
  expect(after('delete it, just kidding').args.changes).toBeUndefined()
})

describe('what a message goes on from', () => {
  it.each([
    ['schedule', 'invoice Bob 800', 'have it sent automatically monthly'],
    ['schedule', 'Bob owes me 800', 'schedule it for friday'],
    ['pay', 'invoice Bob 800', 'send it to them'],
  ])('drafts no %s to Bob after "%s"', (sure, before, text) => {
    expect(first(sure, before, text).problem?.message).toMatch(/money from Bob to you/)
  })

  it('passes money that came in on to somebody else', () => {
    expect(first('pay', 'got paid 800 by Bob', 'send that to Alice').args.payments).toMatchObject([{ amount: '800' }])
  })

  it('asks for the loan that waits, in place of its draft', () => {
    const { intents, replaces } = taken('lend', 'lend Bob 140', 'ok send it and mark it as a loan')
    expect(intents[0].args.loan).toMatchObject({ name: 'Bob', amount: '140' })
    expect(replaces).toBeDefined()
  })

  it.each(['and Carol', 'Carol too'])('adds "%s" to the split that waits', (text) => {
    const { intents, replaces } = taken('again', 'split 96 for the airbnb deposit, me alice bob', text)
    expect(intents[0].args.with).toEqual(['Alice', 'Bob', 'Carol'])
    expect(replaces).toBeDefined()
  })

  it('takes an address amid a story for the one that was asked for', () => {
    const { args } = first('addContact', 'pay Jonas 14', `I thought I had saved him. His address is ${STRANGER}`)
    expect(args.payments).toMatchObject([{ to: { address: STRANGER }, amount: '14' }])
  })

  it('takes "her" for the person who was just spoken of', () => {
    expect(first('recall', 'Carol owes me 5', 'what do you know about her').args.about).toBe('Carol')
  })
})

describe('a message with several parts', () => {
  const kinds = (text) => hear(text).intents.map(({ intent, problem }) => problem?.message ?? intent)

  it('keeps both an order and a question', () => {
    expect(kinds('pls send Bob 16 for the poke bowl, and also what is my macbook progress')).toContain('goalProgress')
    expect(kinds('shoot Bob 20 and how much have i got left').sort()).toEqual(['balance', 'pay'])
  })

  it.each([
    ['recordExpense', 'hostel was 58 for two nights', { amount: '58' }],
    ['recordExpense', 'postage was 46.20 and clay 88', { amount: '46.2', others: [{ amount: '88' }] }],
    ['recordIncome', 'nan gave me 100 for christmas', { amount: '100' }],
    ['iOwe', 'borrowed 300 from Bob, never wrote it down', { amount: '300' }],
  ])('reads the sums of a %s in "%s"', (sure, text, args) => {
    expect(first(sure, 'hello', text).args).toMatchObject(args)
  })

  it('reads a list of debts whose last item has no verb', () => {
    const { intents } = taken('owedToMe', 'hello', 'Alice owes me 12, Bob owes me 8, Carol 20')
    expect(intents.map(({ args }) => args.amount)).toEqual(['12', '8', '20'])
  })

  it('offers a freeze beside half of another request', () => {
    expect(first('freeze', 'hello', 'freeze everything im going out and i dont trust myself').intent).toBe('freeze')
  })
})

it('keeps the words around a follow-up apart from its slots', () => {
  const match = framed(Line.of('and 20 too', reader), '{amount}', sceneOf(reader))
  expect([match?.said.has('more'), match?.around.has('more')]).toEqual([false, true])
})

it.each(['turn off Claude', 'disable Claude'])('drafts a pause for "%s"', (text) => {
  const agent = { kind: 'agent', subject: 'a1', value: { name: 'Claude' } }
  expect(hear(text, [agent]).intents).toMatchObject([{ intent: 'pauseAgent', certainty: 'guess' }])
})
