import { useQuery } from '@tanstack/react-query'
import type { ReactElement, ReactNode } from 'react'
import { SECOND } from '../../shared/time.ts'
import { useAccount } from '../api/account.ts'
import { Notice } from '../ui/notice.tsx'

/** Says when the server does not know what is happening on the chain. Asking also has it follow the chain closely. */
export function Blind({ action }: { action: ReactNode }): ReactElement | null {
  const { api } = useAccount()
  const blind = useQuery({
    queryKey: ['/v1/chain'],
    queryFn: () => api.get('/v1/chain'),
    refetchInterval: ({ state }) => (state.data?.blind ? 3 : 15) * SECOND,
  }).data?.blind
  if (!blind) return null
  if (blind.cause === 'behind')
    return (
      <Notice tone="warn" title="Catching up">
        {blind.summary}
      </Notice>
    )
  return (
    <Notice tone="bad" title="The server cannot see the chain" action={action}>
      {blind.summary}
    </Notice>
  )
}
