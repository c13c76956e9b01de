import { describe, expect, it } from 'vitest'
import { reader, say } from '../../../../testing/reader.ts'
import type { Remembered } from '../../../intent/context.ts'
import { read } from '../../../intent/read.ts'

const ROME: Remembered = { kind: 'goal', subject: 'rome', value: { name: 'Rome', target: '600', setAside: '50' } }
const SITE: Remembered = { kind: 'lead', subject: 'site', value: { name: 'site for Oakline Dental', amount: '900' } }
const JO: Remembered = { kind: 'note', subject: 'jo', value: { text: 'their billing contact is Joanne' } }

function valuesOf(messages: string | string[]): unknown[] {
  const { intents } = say(messages, [ROME, SITE, JO])
  return intents.flatMap(({ changes = [] }) => (changes as Remembered[]).map(({ value }) => value))
}

describe('a lead', () => {
  it.each([
    ['Two leads from the meetup. Tidewater wants a data migration, around 900.', 'data migration for Tidewater'],
    [
      'three enquiries came in over the holidays. first is Oak & Ivy, product shots, 900ish',
      'product shots for Oak & Ivy',
    ],
    ['ok add a lead for Fable phase 2 at 900', 'phase 2 for Fable'],
    ['met a woman at the NYE party who wants a new menu. Marta. maybe 900', 'menu for Marta'],
    ['Had a chat with Nadia from Brightside about a logo. She has 900 to spend.', 'logo for Nadia'],
    ['sent a quote to Bloom Florists, 900 for product photos', 'product photos for Bloom Florists'],
  ])('is named for its work and its client: “%s”', (text, name) => {
    expect(valuesOf(text)).toMatchObject([{ name, amount: '900' }])
  })

  it('takes the sum of its proposal', () => {
    const messages = ['might get a 300 gig from Zed', 'sent oakline a quote for 1100']
    expect(valuesOf(messages)).toMatchObject([{ name: 'site for Oakline Dental', amount: '1100' }])
  })

  it('keeps as a note what it has no place for', () => {
    expect(valuesOf(['might get a 300 gig from Zed', 'sent oakline a proposal this morning'])).toEqual([
      { text: 'site for Oakline Dental: sent oakline a proposal this morning' },
    ])
  })

  it('takes the client’s manager for no second client', () => {
    const messages = [
      'Kiln Cafe might want a menu, around 400',
      'The manager is called Tom and I will follow up on 8 April.',
    ]
    expect(valuesOf(messages)).toMatchObject([
      { name: 'menu for Kiln Cafe', amount: '400', deadline: '2026-04-08' },
      { text: expect.stringContaining('Tom') },
    ])
  })

  it('says that a second one after a comma was left out', () => {
    const { intents } = say('two leads: Orbit Labs 3000 for an audit, Pine Co 800 for a workshop')
    expect(intents[1]?.message).toContain('800')
  })
})

describe('a goal', () => {
  it.each<[string | string[], object]>([
    ['new goal: laptop, 1100, by august', { date: '2026-08-31' }],
    ['goal: japan trip, 3500, next october', { date: '2026-10-31' }],
    ['saving 500 for a bike, id like it by mid june', { date: '2026-06-15' }],
    [['can i afford a 1100 laptop', 'fine ill save for it. new goal, laptop, by end of june'], { target: '1100' }],
    [['can i afford a 480 monitor', 'hm ok make it a goal instead'], { name: 'monitor', target: '480' }],
    ['make a goal called Taxes with 960 as the target', { name: 'Taxes', target: '960' }],
    ['500 in an emergency fund, target 5000', { name: 'emergency fund', target: '5000', setAside: '500' }],
    [['set aside 50 for Rome', 'do that every monday'], { name: 'Rome', weekly: '50' }],
    [['invoice bob 1000', 'set 30% aside for tax'], { name: 'tax', setAside: '300' }],
  ])('%j', (messages, value) => {
    expect(valuesOf(messages)).toMatchObject([value])
  })

  it('takes the size of a cushion for no date', () => {
    expect(valuesOf('I’d want 6 months saved first. make a goal, 9000')[0]).not.toHaveProperty('date')
  })

  it.each([
    ['make a goal called Taxes with that as the target', { target: '960' }],
    ['put half of that toward the MacBook', { setAside: '580' }],
  ])('takes the sum of the last answer: “%s”', (text, value) => {
    const { dialogue } = read('what is 30% of 3200', reader)
    const cards = { ...dialogue.cards, shown: { amount: '960' } }
    const { intents } = read(text, { ...reader, dialogue: { ...dialogue, cards } })
    expect(intents).toMatchObject([{ certainty: 'guess', args: { changes: [{ value }] } }])
  })

  it('asks for a share of several sums', () => {
    expect(say(['got 64 in tips', 'put 10% of those two toward the MacBook']).intents[0]?.message).toMatch(/How much/)
  })

  it('says that it cannot wait to set money aside', () => {
    expect(say(['how is the MacBook going', 'when bob pays put 200 in']).intents[1]?.message).toMatch(/can’t wait/)
  })

  it('is shown beside the one that was just spoken of', () => {
    const { intents } = say(['how is my Rome fund going', 'how are that and the MacBook goal going'], [ROME])
    expect(intents).toMatchObject([{ subjects: ['macbook', 'rome'], total: true }])
  })
})

describe('a note', () => {
  it.each([
    ['Bob lent me 200 when my laptop died, note that somewhere', 'iOwe'],
    ['my mom sent me 150 for new years, can you note that', 'recordIncome'],
    [['pay bob 660', 'just note that i owe it'], 'iOwe'],
  ])('is not made of words that point at a record: %j', (messages, intent) => {
    expect(say(messages).intents.map((one) => one.intent)).toEqual([intent])
  })

  it('takes a new figure', () => {
    expect(valuesOf(['remember my day rate is 400', 'its 450 now'])).toEqual([{ text: 'my day rate is 450' }])
  })

  it('is forgotten, after a tap, whatever reason follows', () => {
    const { intents } = say('forget the Joanne bit, she is leaving', [JO])
    expect(intents).toMatchObject([{ certainty: 'guess', changes: [{ subject: 'jo', value: null }] }])
  })
})

it.each(['Hello, I am exchange student and it is my first time using this.', 'im meant to be revising'])(
  'finds no name in “%s”',
  (text) => {
    expect(say(text).intents[0]?.changes ?? []).not.toContainEqual(expect.objectContaining({ subject: 'name' }))
  },
)
