import { useQuery } from '@tanstack/react-query'
import { CloudOff } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import * as Chains from '../../shared/chains.ts'
import { SECOND } from '../../shared/time.ts'
import { useAccount } from '../api/account.ts'
import { Notice } from '../ui/notice.tsx'

/** Says that the server is offline, and what still works. The practice chain usually stops with it, so that is asked. */
export function Offline({ action }: { action: ReactNode }): ReactElement {
  const account = useAccount()
  const isPractice = account.config.chainId === Chains.local.id
  const practiceChain = useQuery({
    queryKey: ['practice chain'],
    async queryFn() {
      const { askNodes } = await import('../wallet/nodes.ts')
      return askNodes(account, { method: 'eth_chainId' }).then(
        () => 'running',
        () => 'stopped',
      )
    },
    enabled: isPractice,
    refetchInterval: 3 * SECOND,
    gcTime: 0,
  }).data
  if (practiceChain === 'stopped')
    return (
      <Notice tone="warn" icon={CloudOff} title="The server is offline">
        The practice chain has stopped too, so your vault cannot be reached. Start the demo again to go on.
      </Notice>
    )
  const reachable = !isPractice || practiceChain === 'running'
  return (
    <Notice tone="warn" icon={CloudOff} title="The server is offline" action={reachable && action}>
      {reachable && 'You can still pause, revoke and withdraw.'}
    </Notice>
  )
}
