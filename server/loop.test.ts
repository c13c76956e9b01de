import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { loop } from './loop.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('wake-ups during a round share one more, a failure ends nothing, and none runs after a stop', async () => {
  const rounds = []
  const report = vi.fn()
  const running = loop(
    async (woken) => {
      if (rounds.push(woken) > 1) return
      running.wake()
      running.wake()
      throw new Error('The first round fails.')
    },
    { everyMs: 1000, report },
  )
  await vi.advanceTimersByTimeAsync(1500)
  await running.stop()
  running.wake()
  await vi.advanceTimersByTimeAsync(5000)
  expect(rounds).toEqual([false, true, false])
  expect(report).toHaveBeenCalledOnce()
})
