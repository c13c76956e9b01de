import type { Address } from 'viem'

/** The requests with an idempotency key that are being served. */
export type KeyedRequests = {
  serve<Result>(owner: Address, key: string, work: () => Promise<Result>): Promise<Result>
  /** Waits until the requests with this key have ended, so that what they did can be read. */
  settled(owner: Address, key: string): Promise<void>
}

export function trackKeyedRequests(): KeyedRequests {
  const running = new Map<Promise<unknown>, string>()
  return {
    serve(owner, key, work) {
      const task = work()
      running.set(task, `${owner} ${key}`)
      return task.finally(() => running.delete(task))
    },
    async settled(owner, key) {
      await Promise.allSettled([...running].flatMap(([task, name]) => (name === `${owner} ${key}` ? [task] : [])))
    },
  }
}
