import { setTimeout as sleep } from 'node:timers/promises'

/** Epoch milliseconds, fine enough that two events in this process never have the same time. */
export function now(): number {
  return performance.timeOrigin + performance.now()
}

/** Asks until the answer is yes or the time is up, and returns the last answer. */
export async function waitFor(test: () => Promise<boolean> | boolean, limitMs: number): Promise<boolean> {
  const deadline = now() + limitMs
  for (let pauseMs = 20; !(await test()); pauseMs = Math.min(500, 1.5 * pauseMs)) {
    if (now() > deadline) return false
    await sleep(pauseMs)
  }
  return true
}
