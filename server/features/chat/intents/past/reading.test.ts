import { expect, it } from 'vitest'
import { hear, say } from '../../../../testing/reader.ts'

// Today is Wednesday 11 March 2026.
const read = (messages) => hear(messages).intents.at(-1)

it.each([
  ['in 2025', '2025-01-01', '2025-12-31'],
  ['in 2026', '2026-01-01', '2026-03-11'],
  ['in december', '2025-12-01', '2025-12-31'],
  ['in march last year', '2025-03-01', '2025-03-31'],
  ['between jan 1 and jan 15', '2026-01-01', '2026-01-15'],
  ['from dec 20 to jan 5', '2025-12-20', '2026-01-05'],
  ['from november to january', '2025-11-01', '2026-01-31'],
  ['from feb 3 to 9', '2026-02-03', '2026-02-09'],
  ['between march 1 and march 20', '2026-03-01', '2026-03-11'],
  ['in q4', '2025-10-01', '2025-12-31'],
  ['since friday', '2026-03-06', '2026-03-11'],
  ['after feb 20', '2026-02-21', '2026-03-11'],
  ['before february', '1970-01-01', '2026-01-31'],
  ['in the last 2 weeks', '2026-02-26', '2026-03-11'],
  ['two months ago', '2026-01-01', '2026-01-31'],
  ['on the 20th', '2026-02-20', '2026-02-20'],
  ['on 2026-01-05', '2026-01-05', '2026-01-05'],
  ['on 25/2', '2026-02-25', '2026-02-25'],
])('reads the span "%s"', (words, first, last) => {
  const { args, unused } = read(`how much did i spend on coffee ${words}`)
  expect([args.span, args.about, unused]).toEqual([{ first, last }, ['coffee'], undefined])
})

it.each([
  ['on 3/4', /either of two dates/],
  ['on feb 30', /no such day/],
  ['in 2030', /still to come/],
  ['from 2025 to 2024', /ends before it begins/],
  ['in the last 5000 days', /1,000/],
])('asks about the span "%s"', (words, cause) => {
  expect(read(`how much did i spend ${words}`).problem?.message).toMatch(cause)
})

it.each([
  ['how much did i spend on food this summer', /summer/],
  ['how much did i spend, not tax', /not|tax/],
  ['how much did i spend last month, weekends only', /weekends/],
  ['what did i spend on coffee with my sister', /sister/],
  ['what did i pay alice on mondays', /mondays/],
  ['what did i spend up to 50', /over, under or of exactly/],
])('uses or names every word that narrows "%s"', (text, word) => {
  expect(JSON.stringify(hear(text).intents.map(({ unused, problem }) => [unused, problem]))).toMatch(word)
})

it('changes only what a follow-up names', () => {
  expect(read(['how much did i spend on food last month', 'what about transport']).args).toMatchObject({
    about: ['transport'],
    span: { first: '2026-02-01' },
  })
  expect(read(['how much did i spend on food', 'and alice?']).args).not.toHaveProperty('about')
  expect(read(['how much did i spend in january', 'compared to december?']).args).toMatchObject({
    span: { first: '2026-01-01' },
    shape: { type: 'compared', with: { first: '2025-12-01' } },
  })
})

it('takes "it" for the agent that was just spoken of', () => {
  const claude = { kind: 'agent', subject: 'c1', value: { name: 'Claude' } } as const
  const { intents } = hear(['pause claude', 'has it actually bought anything yet'], [claude])
  expect(intents).toMatchObject([{ kind: 'history', args: { agent: 'Claude' } }])
})

it('answers "anything else" for a payee with all that they had', () => {
  expect(read('did i pay alice anything else this week')).toMatchObject({ args: { payee: { name: 'Alice' } } })
})

it('takes "what did I just pay" for the latest payment', () => {
  expect(say('what did I just pay').intents).toEqual(say('who did I just pay').intents)
})
