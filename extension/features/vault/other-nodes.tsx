import { type ReactElement, useState } from 'react'
import * as Chains from '../../../shared/chains.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { Problem } from '../../ui/problem.tsx'
import { useReadThroughWallet } from '../../wallet/hooks.ts'
import { NodeSheet } from './node-sheet.tsx'

/** The other ways to read the vault, for when no node answers. The practice chain has only its own node. */
export function OtherNodes(): ReactElement | null {
  const { config, wallet } = useAccount()
  const read = useReadThroughWallet()
  const [choosing, setChoosing] = useState(false)
  if (config.chainId === Chains.local.id) return null
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap justify-center gap-2">
        <Button size="sm" variant="primary" busy={read.isPending} onClick={() => read.mutate()}>
          Read through {wallet.name}
        </Button>
        <Button size="sm" onClick={() => setChoosing(true)}>
          Use another node
        </Button>
      </div>
      <Problem error={read.error} />
      {choosing && <NodeSheet onClose={() => setChoosing(false)} />}
    </div>
  )
}
