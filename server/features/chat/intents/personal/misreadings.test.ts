import { describe, expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

function changed(value: object): object {
  return { changes: expect.arrayContaining([expect.objectContaining({ value: expect.objectContaining(value) })]) }
}

describe('free text', () => {
  it.each([
    'save 900 for a bike if I get the job',
    'save 900 for a bike later',
    'set aside 50 for the MacBook next month',
    'release 20 from the MacBook when I get paid',
    'I got a job at the campus cafe!!',
    'I got a 300 bonus',
    'I work for nothing these days',
    'call me later',
    'I would rather not',
    'I spend too much on food, so cap it at 100',
    'take 50 out of savings',
  ])('changes nothing without a tap for “%s”', (text) => {
    expect(say(text).intents.filter(({ certainty, code }) => certainty === 'exact' && !code)).toEqual([])
  })

  it.each(['save 900 for a trip to Japan', 'save 500 for a rainy day', 'set aside 50 for the MacBook', 'call me Jo'])(
    'takes “%s” as it stands',
    (text) => {
      expect(say(text).intents).toMatchObject([{ certainty: 'exact' }])
    },
  )
})

describe('which goal', () => {
  it.each<[string[], object]>([
    [['can I afford a 1600 camera', 'ok lets save for it instead, 1600 by end of april'], { name: 'camera' }],
    [['resolution time. I want a 3000 emergency fund by december'], { name: 'emergency fund' }],
    [['put 15% of everything I earn into savings'], { name: 'Savings', percent: 15 }],
    [['Call the goal "house", target 20k.'], { name: 'house' }],
  ])('%j', (messages, value) => {
    expect(say(messages).intents[0]).toMatchObject(changed(value))
  })

  it('saves towards the price that was just weighed', () => {
    expect(say(['can I afford a 1100 bike', 'ok what if I save 200 a month']).intents).toMatchObject([{ sum: '1100' }])
  })
})

describe('notes and leads', () => {
  it.each<[string, object]>([
    ['remember that estimated tax is due april 15, about 700', { amount: '700', when: { date: '2026-04-15' } }],
    ['note that my student loan comes on april 11, 3200', { amount: '3200', deadline: '2026-04-11' }],
    ['might get my 900 deposit back from Bob in june', { amount: '900' }],
  ])('keeps the sum of “%s” where a forecast finds it', (text, value) => {
    expect(say(text).intents[0]).toMatchObject({ certainty: 'guess', changes: [{ value }] })
  })

  it('takes a job that is won for no lead, and an hourly rate for no lead’s worth', () => {
    expect(say('I got a job at the campus cafe!!').intents).toMatchObject([{ changes: [{ kind: 'note' }] }])
    expect(say('I might get a tutoring gig at 25 an hour').intents[0]?.message).toMatch(/^That is a rate/)
  })

  it('takes a question for no note', () => {
    const { intents } = say(['Remember a note', 'After the rent 900, how much is remaining for me?'])
    expect(intents.map(({ intent }) => intent)).toEqual(['safeToSpend'])
  })
})
