import { describe, expect, it } from 'vitest'
import { answers, payments, pays } from '../../testing/expected-readings.ts'
import { ALICE, addressOf, BOB, CAROL, flat, hear, reader, STRANGER, say } from '../../testing/reader.ts'
import { read } from './read.ts'

describe('several payments', () => {
  it.each([
    'pay Alice 20, Bob 30 and Carol 15',
    'send $20 to Alice, $30 to Bob, and $15 to Carol',
    'pay Alice twenty; pay Bob thirty. Then pay Carol fifteen',
    'pay:\n- Alice 20\n- Bob 30\n- Carol 15',
  ])('%j is one order', (text) => {
    expect(say(text).intents).toEqual(pays('exact', [ALICE, '20'], [BOB, '30'], [CAROL, '15']))
  })

  it('gives each the same', () => {
    expect(say('pay Alice, Bob and Carol 5 each').intents).toEqual(
      pays('exact', [ALICE, '5'], [BOB, '5'], [CAROL, '5']),
    )
  })

  it('pays none until all are clear', () => {
    expect(say('pay Alice 20 and Sam 30').intents).toEqual(answers('clarify', /none of those.*Which/))
    expect(say(['pay Alice 20 and Sam 30', 'Sam Roe']).intents).toEqual(
      pays('exact', [ALICE, '20'], [addressOf('f6'), '30']),
    )
    expect(say(`pay ${Array(21).fill('Bob 1').join(', ')}`).intents).toEqual(answers('clarify', /at most 20/))
  })
})

describe('follow-ups', () => {
  it.each([
    [['pay Alice', 'sixty'], 'exact'],
    [['send 60', 'to Alice'], 'exact'],
    [['make a payment', 'Alice', '$60'], 'exact'],
    [['pay Alice 1.500', '60'], 'exact'],
    [['pay Alice', 'what is my balance?', '60'], 'guess'],
    [['send 60 to Mr. Alice'], 'exact'],
    [['I want Alice to have 60 bucks'], 'guess'],
    [['$60 is being sent to my friend Alice'], 'guess'],
    [['pay Alcie', '60'], 'guess'],
    [['pay Dave 60', ALICE], 'guess'],
    [['pay Dave 60', 'Alice'], 'exact'],
    [['send 60', ALICE], 'exact'],
    [['pay Alice 70, actually make it 60'], 'guess'],
    [['pya Alice sixty dolars'], 'guess'],
    [['Use my savings. It’s going to Alice and it’s sixty bucks'], 'guess'],
  ])('%j', (messages, certainty) => {
    const { intents, corrects } = say(messages)
    expect([intents, corrects]).toEqual([pays(certainty, [ALICE, '60']), undefined])
  })

  it.each([
    ['no, make it 50', [ALICE, '50']],
    ['no, 50', [ALICE, '50']],
    ['I meant Bob', [BOB, '60']],
    ['to Bob instead', [BOB, '60']],
  ])('"%s" replaces a draft', (text, order) => {
    expect(say(['shoot Alice 60', text])).toMatchObject({ intents: pays('guess', order), corrects: true })
  })

  it('withdraws a draft or a question that the owner then negates', () => {
    expect(say(['shoot Alice 60', 'don’t pay Alice'])).toMatchObject({ pending: null, corrects: true })
    expect(payments(say(['pay Alice', 'don’t pay her 60', '60']))).toEqual([])
  })

  it('takes a date as the answer to a question about the date', () => {
    expect(say(['pay Alice 60 on 3/4', '3 April']).intents).toMatchObject([
      { amount: '60', when: { date: '2026-04-03' } },
    ])
  })

  it('does not both confirm a draft and pay it', () => {
    expect(say(['shoot Alice 60', 'yes, pay Alice 60'])).toEqual({
      intents: pays('exact', [ALICE, '60']),
      pending: null,
      corrects: true,
    })
  })

  it('does not pay again when a payment that was made is corrected', () => {
    expect(say(['pay Alice 60', 'no, make it 50']).intents).toEqual(answers('clarify', /already ordered/))
  })

  it('offers the payment once the missing contact is named', () => {
    expect(say(['pay Zed 5', `Zed is ${STRANGER}`]).intents).toMatchObject([
      { kind: 'change' },
      ...pays('guess', [STRANGER, '5']),
    ])
  })

  it('ignores a question that is dropped, stale or about no known intent', () => {
    const { dialogue } = hear('pay Alice')
    expect(payments(say(['pay Alice', 'never mind', '60']))).toEqual([])
    expect(payments(flat(read('60', { ...reader, dialogue, now: reader.now + 3_600_000 })))).toEqual([])
    const last = { ...dialogue.last, intent: 'gone' }
    expect(payments(flat(read('60', { ...reader, dialogue: { ...dialogue, last } })))).toEqual([])
  })
})
