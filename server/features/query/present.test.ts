import { expect, it } from 'vitest'
import { present } from './present.ts'
import { describeSpan } from './wording.ts'

it.each([
  ['2027-01-01', 'day', 'today'],
  ['2027-01-01', 'month', 'in January'],
  ['2027-01-01', 'year', 'in 2027'],
  ['2027-01-20', 'year', 'in 2027'],
  ['2027-01-04', 'week', 'this week'],
  ['2027-02-01', 'week', 'this week'],
  ['2027-03-11', 'month', 'in March'],
])('on %s, calls this %s "%s"', (today, unit, words) => {
  expect(describeSpan(present(today, unit), today)).toBe(words)
})
