import fc from 'fast-check'
import { expect, test } from 'vitest'
import { examples } from '../examples/index.ts'
import { choose, classify } from './classify.ts'
import { wordsOf } from './features.ts'
import { RARITY } from './model.ts'
import { conversations } from './samples.ts'
import { train, wordsOfExample } from './train.ts'

const isName = (word) => ['noor', 'uncle', 'theo'].includes(word)
const chosen = (text) => choose(classify(text, isName))

test.each([
  ['Could you get $85 across to Uncle Theo?', 'pay'],
  ['how mcuh money is in my acount', 'balance'],
  ['lock the whole account please', 'freeze'],
  ['there are two charges here that I never made', 'reportFraud'],
  ['the money I sent on Tuesday is still pending', 'paymentStatus'],
  ['how could I put some more money into the account?', 'deposit'],
  ['how long do tortoises sleep', 'unknown'],
])('reads a sentence that is no example: %s', (text, intent) => {
  expect(Object.values(examples).flat()).not.toContain(text.toLowerCase())
  expect(chosen(text).sure).toBe(intent)
})

test('raises the alarm amid other talk, and not without cause', () => {
  expect(chosen('what is my balance? I think someone stole my card').alarm).toBe(true)
  expect(chosen('what is my balance?').alarm).toBe(false)
})

test('offers the nearest intents, never `unknown`, when none is likely', () => {
  const ranked = ['pay', 'unknown', 'schedule', 'balance', 'help'].map((intent) => ({ intent, probability: 0.2 }))
  expect(choose(ranked)).toMatchObject({ sure: undefined, near: ['pay', 'schedule', 'balance', 'help'], alarm: false })
})

test('offers no faint likeness for talk that is plainly unrelated', () => {
  const ranked = [
    { intent: 'unknown', probability: 0.76 },
    { intent: 'why', probability: 0.03 },
  ]
  expect(choose(ranked)).toMatchObject({ sure: 'unknown', near: [] })
})

test('answers beside a weak alarm, and lets a strong one take the answer’s place', () => {
  const beside = (probability) => [
    { intent: 'reportFraud', probability },
    { intent: 'history', probability: 0.32 },
  ]
  expect(choose(beside(0.35))).toMatchObject({ sure: 'history', alarm: true })
  expect(choose(beside(0.5))).toMatchObject({ sure: 'reportFraud', alarm: true })
})

test('puts placeholders for amounts, addresses and names, and spells out contractions', () => {
  const text = `Don’t send Uncle Théo's two hundred dollars, or $1,200.50, to 0x${'aB'.repeat(20)}`
  expect(wordsOf(text, isName).join(' ')).toBe("do not send <name> 's <number> or <number> to <address>")
})

test('gives any text a probability for every intent', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 200 }), (text) => {
      const ranked = classify(text)
      expect(ranked).toHaveLength(Object.keys(examples).length)
      expect(ranked.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1)
    }),
  )
})

test('trains the same model from the same sentences', () => {
  const some = conversations().slice(0, 3).flat()
  expect(train(some)).toEqual(train(some))
})

test('has no sentence under two intents, and no more intents than the model can number', () => {
  const intents = new Map()
  const clashes = []
  for (const [intent, sentences] of Object.entries(examples))
    for (const words of sentences.map((sentence) => wordsOfExample(sentence).join(' '))) {
      if ((intents.get(words) ?? intent) !== intent) clashes.push(`${words}: ${intents.get(words)} and ${intent}`)
      intents.set(words, intent)
    }
  expect(clashes).toEqual([])
  expect(Object.keys(examples).length).toBeLessThan(RARITY)
})
