import fc from 'fast-check'
import { expect, it } from 'vitest'
import { hear } from '../../../testing/reader.ts'
import { INTENTS } from '../examples/index.ts'
import { answers } from './answers.ts'
import { nearest, similarQuestions } from './nearest.ts'
import { SIGNS, subjectsAfter } from './subjects.ts'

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
  ['Hello, I am new and my English is not perfect. What is a vault?', 'aboutBursar', 'vault'],
  // The classifier's subject may be a neighbour of the answer's.
  ['is there a minimum deposit here', 'aboutFees', 'minimum'],
])('finds the answer to "%s"', (text, intent, name) => {
  expect(names(text, intent)[0]).toBe(name)
})

it('knows each subject by intents that exist', () => {
  expect(Object.values(SIGNS).flatMap(({ after }) => after.filter((intent) => !INTENTS.includes(intent)))).toEqual([])
})

it.each([
  ['would that count as spending', 'aboutLedger', 'lend', 'loans'],
  ['does that show up as income', 'aboutLedger', 'owedToMe', 'invoiced'],
  ['would that count as spending', 'aboutLedger', 'withdraw', 'aboutWithdrawing'],
  ['so can i still pay people', 'aboutFreezing', 'pauseAgent', 'paused'],
  ['let me know when i get close', 'alerts', 'setCategoryBudget', 'categoryWarns'],
  ['remind me at 8pm', 'alerts', 'iOwe', 'owingReminder'],
  ['Is there a PDF version?', 'aboutBursar', 'statement', 'statementFile'],
  ['how do i send it to her', 'aboutReceiving', 'sendInvoice', 'sendingInvoice'],
  ['when does it reset', 'aboutRules', 'setCategoryBudget', 'categoryReset'],
  ['will that go by itself or do I have to do something', 'aboutSchedules', 'schedule', 'byItself'],
  ['Does that count toward 2026 or 2027?', 'aboutLedger', 'recordIncome', 'whichYear'],
  ['hes telling me he didnt get it', 'remark', 'pay', 'notArrived'],
])('answers "%s" by the subject (%s, after %s)', (text, intent, after, name) => {
  expect(nearest(text, [intent], { subjects: subjectsAfter([after]) })[0]?.name).toBe(name)
})

it('passes over an answer on a subject that neither the message nor the conversation has', () => {
  const subjects = subjectsAfter(['goalProgress'])
  expect(nearest('ok do that every monday', ['alerts'], { own: 0.22, subjects })).toEqual([])
})

it('finds nothing for words that are like no question, and fails on no text', () => {
  expect([names('tortoises hibernate', 'aboutFees'), similarQuestions('tortoises hibernate')]).toEqual([[], []])
  fc.assert(fc.property(fc.string({ unit: 'grapheme' }), (text) => names(text, 'advice').length <= 2))
})
