export type Loop = {
  /** Runs a round now or, if one is running, straight after it. */
  wake(): void
  /** Starts no more rounds, and waits for the one that is running. */
  stop(): Promise<void>
}

export type LoopOptions = {
  /** A function is asked after each round. */
  everyMs: number | (() => number)
  /** Is given what a round throws. The loop goes on. */
  report(error: unknown): void
}

/** Runs one round at a time: at once, when woken, and `everyMs` after the last. A round is told if it was woken. */
export function loop(round: (woken: boolean) => Promise<void>, { everyMs, report }: LoopOptions): Loop {
  let running: Promise<void> | undefined
  let timer: NodeJS.Timeout | undefined
  let woken = false
  let stopped = false

  async function run(): Promise<void> {
    do {
      const wasWoken = woken
      woken = false
      await round(wasWoken).catch(report)
    } while (woken && !stopped)
    running = undefined
    if (!stopped) timer = setTimeout(start, typeof everyMs === 'number' ? everyMs : everyMs())
  }

  function start(): void {
    clearTimeout(timer)
    // The round begins only after `running` is set, so that it can wake its own loop.
    if (!stopped) running ??= Promise.resolve().then(run)
  }

  timer = setTimeout(start)
  return {
    wake() {
      woken = true
      start()
    },
    async stop() {
      stopped = true
      clearTimeout(timer)
      await running
    },
  }
}
