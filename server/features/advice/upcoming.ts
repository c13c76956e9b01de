import type { Schedule } from '../../../shared/api/schedules.ts'
import * as Money from '../../../shared/money.ts'

/** What the schedules will pay up to and including a time. */
export function dueBy(schedules: Schedule[], time: number): bigint {
  return Money.sum(
    schedules.map(({ amount, upcoming }) => Money.from(amount) * BigInt(upcoming.filter((due) => due <= time).length)),
  )
}
