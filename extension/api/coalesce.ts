/** Runs `task` on each call, but never twice at once. All the calls made during a run lead to a single further run. */
export function coalesce(task: () => Promise<unknown>): () => void {
  let running = false
  let again = false
  async function run(): Promise<void> {
    running = true
    try {
      while (again) {
        again = false
        await task()
      }
    } finally {
      running = false
    }
  }
  return () => {
    again = true
    if (!running) void run()
  }
}
