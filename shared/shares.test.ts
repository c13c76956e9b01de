import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Money from './money.ts'
import { split } from './shares.ts'

test.each([
  ['90', 2, undefined, ['30', '30', '30']],
  ['100', 2, undefined, ['33.34', '33.33', '33.33']],
  ['0.05', 2, undefined, ['0.02', '0.02', '0.01']],
  ['10.005', 1, undefined, ['5.005', '5']],
  ['60', 3, '20', ['20', '13.34', '13.33', '13.33']],
])('%s with %i others, and an own share of %s', (total, count, share, expected) => {
  const { own, others } = split(Money.from(total), { others: count, own: share && Money.from(share) })
  expect([own, ...others].map(Money.format)).toEqual(expected)
})

test('equal shares add up to the total, and the others’ are whole cents, at most one apart', () => {
  const bill = fc.tuple(fc.bigInt(1n, Money.MAX), fc.integer({ min: 1, max: 20 }))
  for (const [total, count] of fc.sample(bill, { numRuns: 500, seed: 1 })) {
    const { own, others } = split(total, { others: count })
    expect(Money.sum([own, ...others])).toBe(total)
    expect(others.filter((share) => share % Money.CENT)).toEqual([])
    expect(own - others.at(-1)).toBeLessThan(2n * Money.CENT)
    expect(own).toBeGreaterThanOrEqual(others[0])
  }
})

test('a share above the total is refused', () => {
  expect(() => split(5n, { others: 1, own: 6n })).toThrow('more than the whole')
})
