import { expect, it } from 'vitest'
import { shownIn } from './shown.ts'

it.each([
  ['Corrected 180 USDC spent (trip to Rome) on Jan 2, 2027 to 165 USDC spent (trip to Rome) on Jan 2, 2027.', '165'],
  ['140 USDC to Dana and 95 USDC to Priya. That is 235 USDC in all.', '235'],
  ['Recorded 180 USDC spent (chair) on Jan 2, 2027. This month 20 USDC came in.', '180'],
])('takes the figure in hand from “%s”', (reply, amount) => {
  expect(shownIn({ reply })).toEqual({ amount })
})
