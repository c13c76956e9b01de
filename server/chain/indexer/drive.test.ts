import { expect, test } from 'vitest'
import { driveIndexer } from './drive.ts'

test('a round that hangs frees its caller, is not started twice, and counts once it ends', async () => {
  const ends = []
  const advance = () => new Promise((resolve) => ends.push(resolve))
  const indexer = driveIndexer({ advance }, { pollMs: 10, report: expect.unreachable })
  expect(await indexer.advance({ number: 100 })).toBeUndefined()

  const later = indexer.advance({ number: 110 })
  expect(ends).toHaveLength(1)
  ends[0](5)
  expect(await later).toBe(15)
})
