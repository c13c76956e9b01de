import type { UseQueryResult } from '@tanstack/react-query'
import { useLiveQuery } from 'dexie-react-hooks'
import { useEffect } from 'react'
import type { Run } from '../../../shared/api/runs.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { type Origin, readOrigins, settleDraft } from './origin.ts'

export function useOrigins(): Origin[] | undefined {
  const { hot } = useAccount()
  return useLiveQuery(() => readOrigins(hot), [hot])
}

/** Whether the owner has signed for any of its rows. */
export function isStarted({ startedAt, progress }: Run): boolean {
  return startedAt !== undefined || progress.sending.count + progress.paid.count > 0
}

/** A run's latest state. The draft is settled here, not after signing, because that request's reply can be lost. */
export function useRun(id: Run['id']): UseQueryResult<Run> {
  const { hot } = useAccount()
  const query = useGet('/v1/runs/:id', { param: { id } })
  const started = query.data && isStarted(query.data)
  useEffect(() => {
    if (started) void settleDraft(hot, id)
  }, [hot, id, started])
  return query
}
