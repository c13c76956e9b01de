/** Runs `work` on a few items at a time. One failure does not stop the rest; the first is thrown at the end. */
export async function each<T>(items: Iterable<T>, work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = [...items].values()
  const failures: unknown[] = []
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item).catch((error) => failures.push(error))
  }
  await Promise.all(Array.from({ length: 8 }, worker))
  if (failures.length > 0) throw failures[0]
}
