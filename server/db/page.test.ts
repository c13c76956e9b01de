import { expect, test } from 'vitest'
import { searchPage } from './page.ts'

test.each([1, 2, 3, 50])('pages of %i give each row that a search finds once, across its stretches', async (limit) => {
  const wanted = [20_000, 16_002, 16_001, 16_000, 8001, 4000, 2, 1]
  const widths = []
  async function find({ from, below }, count) {
    widths.push(below - from)
    return wanted
      .filter((seq) => seq >= from && seq < below)
      .slice(0, count)
      .map((seq) => ({ seq }))
  }
  const found = []
  let cursor: string | undefined
  do {
    const { items, next } = await searchPage(20_000, { cursor, limit }, find)
    found.push(...items.map(({ seq }) => seq))
    cursor = next ?? undefined
  } while (cursor)
  expect(found).toEqual(wanted)
  expect(Math.max(...widths)).toBeLessThan(5000)
})
