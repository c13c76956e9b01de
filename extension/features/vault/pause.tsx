import { useMutation } from '@tanstack/react-query'
import { Pause } from 'lucide-react'
import type { ReactElement } from 'react'
import { Button } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { useVaultAction } from '../../wallet/hooks.ts'

/** Pauses the vault with the owner's own wallet, for when the server cannot. It says so only once that is mined. */
export function PauseFromWallet(): ReactElement {
  const action = useVaultAction()
  const pause = useMutation({ mutationFn: () => action.mutateAsync({ name: 'Pause' }) })
  if (pause.isSuccess) return <Notice tone="good">Your vault is paused. No agent can pay from it.</Notice>
  return (
    <div className="flex flex-col items-start gap-2">
      <Button size="sm" variant="primary" icon={Pause} busy={pause.isPending} onClick={() => pause.mutate()}>
        Pause from your wallet
      </Button>
      <Problem error={pause.error} />
    </div>
  )
}
