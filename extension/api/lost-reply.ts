import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { RequestState } from '../../shared/api/requests.ts'
import { useAccount } from './account.ts'

/** Runs `task` while no other window is sending, or asking about, the request with this key. */
export function withRequest<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request(`request ${key}`, task)
}

/** What the server knows of a request whose reply this window does not have. Asking never carries it out. */
export function useRequestState(key: string): UseQueryResult<RequestState['state']> {
  const { api } = useAccount()
  return useQuery({
    queryKey: ['request', key],
    queryFn: async () => {
      await withRequest(key, async () => {})
      return (await api.get('/v1/requests/:key', { param: { key } })).state
    },
    gcTime: 0,
  })
}
