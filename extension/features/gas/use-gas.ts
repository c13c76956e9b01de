import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Gas } from '../../../shared/api/gas.ts'
import { MINUTE, SECOND } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'

/** What pays for gas. Other owners spend it and anyone may top it up, and no event tells of either. */
export function useGas(): UseQueryResult<Gas> {
  const { api } = useAccount()
  return useQuery({
    queryKey: ['/v1/gas'],
    queryFn: () => api.get('/v1/gas'),
    refetchInterval: ({ state }) => (state.data?.funds?.payments === 0 ? 10 * SECOND : MINUTE),
    meta: { hot: true },
  })
}
