import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useFactories } from '../../wallet/hooks.ts'

const STILL_YOURS = 'The server may be stolen. You can still pause, revoke and withdraw.'

/** Says why a factory that the server has added is not used, or asks what only the owner can know. */
export function FactoryDoubt(): ReactElement | null {
  const account = useAccount()
  const doubt = useFactories().data?.doubt
  const answer = useMutation({
    async mutationFn(isOwn: boolean | undefined) {
      const { setOwnVault } = await import('../../wallet/find-vault.ts')
      if (doubt && doubt.kind !== 'forged') await setOwnVault(account, doubt.factory2, isOwn)
    },
  })
  if (!doubt) return null
  if (doubt.kind === 'forged')
    return (
      <Notice tone="bad" title="This server names a false factory">
        <p className="wrap-anywhere">
          {doubt.message} {STILL_YOURS}
        </p>
      </Notice>
    )
  const choice = (label: string, isOwn: boolean | undefined): ReactElement => (
    <Button size="sm" onClick={() => answer.mutate(isOwn)}>
      {label}
    </Button>
  )
  if (doubt.kind === 'disowned')
    return (
      <Notice tone="bad" title="Bursar does not use this version 2 vault">
        <WholeAddress address={doubt.vault} />
        <p className="mb-2">It does not seem to be of your making. {STILL_YOURS}</p>
        {choice('I made it myself', true)}
      </Notice>
    )
  return (
    <Notice tone="warn" title="Did you move to version 2, or create a vault, somewhere else?">
      <p>The server has a new factory, which names this as your vault:</p>
      <WholeAddress address={doubt.vault} />
      <p>This browser did not see it made. Say yes only if you signed for it.</p>
      <div className="mt-2 flex gap-2">
        {choice('Yes, it is mine', true)}
        {choice('No', false)}
      </div>
    </Notice>
  )
}
