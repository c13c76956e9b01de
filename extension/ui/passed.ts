import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { MINUTE } from '../../shared/time.ts'

/** Whether a time has passed. No event tells of that, so when it comes, what is on screen is also fetched again. */
export function usePassed(at: number): boolean {
  const cache = useQueryClient()
  const [, setNow] = useState(0)
  const passed = at <= Date.now()
  useEffect(() => {
    if (passed) return undefined
    // A timer stands still while the computer sleeps, so none runs for long.
    const timer = setTimeout(
      () => {
        setNow(Date.now())
        if (at <= Date.now())
          void cache.refetchQueries({ type: 'active', predicate: ({ meta }) => meta?.live !== false })
      },
      Math.min(at - Date.now(), MINUTE),
    )
    return () => clearTimeout(timer)
  })
  return passed
}
