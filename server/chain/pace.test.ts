import { expect, test } from 'vitest'
import { createPace } from './pace.ts'

/** Block `n` of a chain whose timestamps are in whole seconds. */
const blockOf = (n, ms) => ({ number: n, at: Math.floor((n * ms) / 1000) * 1000 })
const chainAt = (ms) => ({
  getBlock: async ({ blockNumber }) => ({ timestamp: BigInt(blockOf(Number(blockNumber), ms).at / 1000) }),
})

test.each([
  [200, 120, 300],
  [2000, 12, 30],
])('at %i ms a block, depth is %i blocks and a minute is %i', async (ms, depth, minute) => {
  const pace = createPace(chainAt(ms), undefined)
  expect(pace.depth()).toBeGreaterThanOrEqual(depth)
  for (let n = 5003; n < 5500; n += 7) {
    await pace.measure(blockOf(n, ms))
    expect([pace.depth(), pace.blocksIn(60_000)]).toEqual([depth, minute])
  }
})

test('a chain that speeds up is followed, and a depth that was set stays', async () => {
  const [measured, set] = [createPace(chainAt(2000), undefined), createPace(chainAt(2000), 12)]
  const last = blockOf(5000, 2000)
  for (const pace of [measured, set])
    for (const head of [last, { number: 5100, at: last.at + 20_000 }]) await pace.measure(head)
  expect([measured.depth(), set.depth(), set.blocksIn(60_000)]).toEqual([120, 12, 300])
})

test('a public chain with a depth of 0 is still measured', async () => {
  const pace = createPace(chainAt(200), 0)
  await pace.measure(blockOf(5000, 200))
  expect([pace.depth(), pace.blocksIn(60_000)]).toEqual([0, 300])
})
