import { describe, expect, it } from 'vitest'
import { ALICE, BOB, contact, hear, reader, STRANGER } from '../../testing/reader.ts'
import * as Dialogue from './dialogue.ts'
import { read } from './read.ts'

const SCOUT = { kind: 'agent', subject: 'scout', value: { name: 'Scout' } }

/** Reads each message with the opinion beside it, if it has one, so that no test rests on what the classifier has learnt. */
function talk(...turns) {
  let reading = { dialogue: Dialogue.EMPTY }
  for (const [text, sure, near = [sure], faint] of turns.map((turn) => (Array.isArray(turn) ? turn : [turn]))) {
    const classifier = sure === undefined ? undefined : () => ({ sure: sure ?? undefined, near, faint, alarm: false })
    reading = read(text, { ...reader, memories: [...reader.memories, SCOUT], dialogue: reading.dialogue, classifier })
  }
  return reading
}

const draftOf = (address, amount) => [{ certainty: 'guess', args: { payments: [{ to: { address }, amount }] } }]

describe('an open question', () => {
  it('takes its answer from amid other words, as a draft', () => {
    expect(talk('pay Zed 22', ['yes alice sorry', 'confirm']).intents).toMatchObject(draftOf(ALICE, '22'))
    expect(talk('pay Bob', ['yeah 45 should do it', 'confirm']).intents).toMatchObject(draftOf(BOB, '45'))
  })

  it('takes a thing for its answer, though that sounds like a question', () => {
    const { intents } = talk('Track a bill', ['a gym', 'listSchedules'])
    expect(intents).toMatchObject([{ intent: 'addBill', problem: { message: expect.stringMatching(/gym/) } }])
  })
})

describe('a draft that waits', () => {
  it.each(['ok 15 then', 'just 15', 'how about 15', ['yes but 15', 'confirm']].map((turn) => [turn]))(
    'is replaced by %s',
    (turn) => {
      const { intents, replaces } = talk('Bob 20', turn)
      expect(intents).toMatchObject(draftOf(BOB, '15'))
      expect(replaces).toBeDefined()
    },
  )

  it('stays beside a further payment', () => {
    expect(hear(['Bob 20', 'another 15']).replaces).toBeUndefined()
  })

  it('outlasts a pause before a question', () => {
    const { intents, dialogue } = hear(['Bob 20', 'hold on, what is my balance'])
    expect(intents).toMatchObject([{ intent: 'balance' }])
    expect(Dialogue.waitingTopic(dialogue)).toBeDefined()
  })

  it.each([[['put that down as an expense', 'recordExpense']], [['log it please', null, ['undo']]]])(
    'is not made twice by %s',
    (turn) => {
      const { intents, replaces } = talk('coffee 4.50', turn)
      expect(intents).toMatchObject([{ args: { amount: '4.5', note: 'coffee' } }])
      expect(replaces).toBeDefined()
    },
  )
})

it('records no second debt when told to note the first', () => {
  const { intents } = talk('I owe Alice 12', ['so yeah i owe her for that', 'iOwe'])
  expect(intents[0].problem?.message).toMatch(/have that already/)
})

describe('a message that was not understood', () => {
  const STORY = ['bob wants 160 for his old bike', 'iOwe', ['iOwe', 'sendInvoice'], true]

  it('gives "send that" its payee and its amount, as a draft', () => {
    expect(talk(STORY, 'yeah send it').intents).toMatchObject(draftOf(BOB, '160'))
  })

  it('keeps its suggestions past a yes, and takes one in other words', () => {
    expect(talk(STORY, 'yes', 'ok make the invoice').intents).toMatchObject([{ args: { name: 'Bob', amount: '160' } }])
  })

  it('is offered what shows the topic', () => {
    const { intents } = talk('set my limit to 50', ['is that sorted out', null, ['pay', 'advice', 'balance']])
    expect(intents[0].args.near).toEqual(['advice', 'listRules', 'balance'])
  })

  it('still says which agent is meant', () => {
    const { dialogue } = talk(['scout keeps surprising me', null, ['advice']])
    expect(dialogue.subjects).toMatchObject({ agent: 'Scout' })
  })
})

describe('a story beside a request', () => {
  it('gives it no figure, and is named as left out', () => {
    const classifier = (text) => ({ sure: /owes/.test(text) ? 'owedToMe' : 'remark', near: [], alarm: false })
    const { intents } = read('well bob owes me 25 now, we went to a gig that cost 50', { ...reader, classifier })
    expect(intents).toMatchObject([{ args: { amount: '25' }, unused: ['we went to a gig that cost 50'] }])
  })

  it('gives a question no word to look for', () => {
    const [{ args, unused }] = hear('Doing my year-end books. What was my total income for 2025?').intents
    expect([args.about, unused]).toEqual([undefined, undefined])
  })
})

it('takes "that" for the result of arithmetic, and not for the amount before it', () => {
  const { dialogue } = hear(['I got paid 600', 'what is 25% of that'])
  const shown = Dialogue.reduce(dialogue, { type: 'replied', cards: { shown: { amount: '150' } } })
  expect(read('put that in macbook', { ...reader, dialogue: shown }).intents).toMatchObject([
    { certainty: 'guess', args: { changes: [{ value: { setAside: '250' } }] } },
  ])
})

it('drafts nothing for a what-if', () => {
  expect(talk('what is my limit', ['what if it was 300', 'amend']).intents[0].kind).not.toBe('change')
  expect(talk(['if it closes I owe Bob 10, how much is that', 'iOwe']).intents[0].intent).not.toBe('iOwe')
})

describe('a name', () => {
  it.each(['preeya', 'priyah', 'priyya'])('that is spelt %s makes a draft', (name) => {
    expect(hear(`send ${name} 22`, [contact('Priya', STRANGER)]).intents).toMatchObject(draftOf(STRANGER, '22'))
  })

  it('is not taken for another that differs by a vowel', () => {
    expect(hear('send tim 22', [contact('Tom', STRANGER)]).intents[0].problem?.message).toMatch(/don’t know “tim”/)
  })

  it('ends before an aside', () => {
    expect(talk(['pay 20 to Bob directly', 'pay']).intents).toMatchObject(draftOf(BOB, '20'))
  })
})
