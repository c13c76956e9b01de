import { setImmediate } from 'node:timers/promises'

// The server has one thread, and SQLite one writer, so a long job in one go would keep every owner waiting.

/** How long a long job works before other requests get a turn, in milliseconds. */
const TURN = 10

let turnStart = 0

/** Lets other requests run, if the caller has had its turn. */
export async function takeTurns(): Promise<void> {
  if (performance.now() - turnStart < TURN) return
  await setImmediate()
  turnStart = performance.now()
}

/** Works through a long list a slice at a time, and lets other requests run between slices. */
export async function inSlices<Item>(items: Item[], size: number, work: (slice: Item[]) => unknown): Promise<void> {
  for (let start = 0; start < items.length; start += size) {
    await work(items.slice(start, start + size))
    await takeTurns()
  }
}
