import fc from 'fast-check'
import { expect, it } from 'vitest'
import { hear } from '../../../testing/reader.ts'
import { INTENTS } from '../examples/index.ts'
import { answers } from './answers.ts'
import { nearest, similarQuestions } from './nearest.ts'

const names = (text, intent) => nearest(text, [intent]).map(({ name }) => name)

it('gives each answer a name of its own, and an intent that exists', () => {
  expect(new Set(answers.map(({ name }) => name)).size).toBe(answers.length)
  expect(answers.filter(({ intent }) => !INTENTS.includes(intent))).toEqual([])
})

it('finds each answer by the question that is its button', () => {
  const lost = answers.filter(({ name, intent, questions }) => !names(questions[0], intent).includes(name))
  expect(lost.map(({ name }) => name)).toEqual([])
})

it('offers only buttons that are understood', () => {
  const buttons = [...new Set(answers.flatMap(({ buttons = [] }) => buttons))]
  expect(buttons.filter((text) => hear(text).intents.some(({ intent }) => intent === 'unknown'))).toEqual([])
})

it.each([
  ['so what exactly is this base thing', 'aboutUsdc', 'base'],
  ['is there some minimun deposit', 'aboutCap', 'minimum'],
  ['will a held payment expire eventually', 'aboutSigning', 'expiry'],
  ['could my bot pay for an api', 'aboutAgents', 'apis'],
  ['could i deduct my monitor', 'unsupported', 'deductions'],
  ['quiet hours from ten please', 'unsupported', 'hours'],
  ['warn me if my balance drops below 90', 'alerts', 'lowBalance'],
  ['i would like a summary every sunday', 'alerts', 'digest'],
  ['time to raise my rates?', 'advice', 'rates'],
  // The classifier's subject may be a neighbour of the answer's.
  ['is there a minimum deposit here', 'aboutFees', 'minimum'],
])('finds the answer to "%s"', (text, intent, name) => {
  expect(names(text, intent)[0]).toBe(name)
})

it('finds nothing for words that are like no question, and fails on no text', () => {
  expect([names('tortoises hibernate', 'aboutFees'), similarQuestions('tortoises hibernate')]).toEqual([[], []])
  fc.assert(fc.property(fc.string({ unit: 'grapheme' }), (text) => names(text, 'advice').length <= 2))
})
