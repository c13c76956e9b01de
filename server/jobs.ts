import { performance } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import type { Context, Job } from './context.ts'
import { type Loop, loop } from './loop.ts'

/** Lets a burst of wake-ups share a round. */
const SETTLE_MS = 50
/** A server whose event loop works for more than this share of the time is busy, and requests go before jobs. */
const BUSY = 0.5

/** Waits for a moment in which the server is not busy, for at most `ms`. */
async function waitUntilIdle(ms: number, stopping: AbortSignal): Promise<void> {
  const end = performance.now() + ms
  while (!stopping.aborted && performance.now() < end) {
    const start = performance.eventLoopUtilization()
    await setTimeout(SETTLE_MS)
    if (performance.eventLoopUtilization(start).utilization < BUSY) return
  }
}

/** Runs a job over and over, on the leading server only. A round that fails is logged, and the next one runs. */
export function startJob({ db, log, stopping, checkClock }: Context, job: Job): Pick<Loop, 'stop'> {
  const { name, every, wakeOn, needsRightClock, run } = job
  const rounds = loop(
    async (woken) => {
      if (woken) await waitUntilIdle(every, stopping)
      if (stopping.aborted || !(await db.lead())) return
      if (!needsRightClock || (await checkClock()) === 'right') await run()
    },
    { everyMs: every, report: (error) => log.error({ err: error, job: name }, 'A job failed') },
  )
  const unlisten = wakeOn === undefined ? undefined : db.listen(wakeOn, rounds.wake)
  return {
    async stop() {
      unlisten?.()
      await rounds.stop()
      await job.finish?.()
    },
  }
}
