import type { ReactElement } from 'react'
import { moment } from '../../../shared/kinds/schedule.ts'

/** Every date of a series, which a wallet shows only as numbers. */
export function Dates({ dueTimes, timeZone }: { dueTimes: number[]; timeZone: string }): ReactElement | null {
  if (dueTimes.length < 2) return null
  return (
    <details className="mt-1 font-normal text-[13px]">
      <summary className="link w-fit cursor-pointer">All {dueTimes.length} dates</summary>
      <ol className="mt-1.5 grid grid-cols-2 gap-x-3 gap-y-1 text-muted text-xs">
        {dueTimes.map((due) => (
          <li key={due}>{moment(due, timeZone)}</li>
        ))}
      </ol>
    </details>
  )
}
