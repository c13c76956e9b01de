import { ExternalLink } from 'lucide-react'
import type { ReactElement } from 'react'
import * as Chains from '../../../shared/chains.ts'
import { useAccount } from '../../api/account.ts'

/** A link to a payee on the chain's explorer, if the chain has one. */
export function ExplorerLink({ address }: { address: string }): ReactElement | null {
  const url = Chains.explorerUrl(useAccount().config.chainId, 'address', address)
  if (!url) return null
  return (
    <a
      href={url}
      target="_blank"
      rel="noreferrer"
      className="link inline-flex items-center gap-1 self-center text-[13px]"
    >
      See this payee on the explorer <ExternalLink className="size-3.5" />
    </a>
  )
}
