import { useMutation } from '@tanstack/react-query'
import { Hourglass, Snowflake } from 'lucide-react'
import { type ReactElement, useEffect } from 'react'
import * as Address from '../../../shared/address.ts'
import type { Stopping } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import { useGet, useOverview } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { toast } from '../../ui/toast.tsx'
import { useVaultAction } from '../../wallet/hooks.ts'
import { useChange } from '../proposals/change.ts'
import { PauseFromWallet } from './pause.tsx'

const SHOWN = 3

/** The payments that were signed before the freeze, and may still be mined. */
function AlreadySigned({ count }: { count: number }): ReactElement {
  const payments = useGet('/v1/payments', { query: { status: 'submitted', limit: SHOWN } }).data?.items ?? []
  return (
    <div className="mt-1">
      <p>Already signed, and may still be paid:</p>
      <ul className="list-inside list-disc">
        {payments.map(({ id, amount, name, to }) => (
          <li key={id}>
            {Money.usdc(amount)} to <bdi>{name ?? Address.shorten(to)}</bdi>
          </li>
        ))}
        {count > SHOWN && <li>{count - SHOWN} more, under Activity</li>}
      </ul>
    </div>
  )
}

/** A freeze whose pause is not mined yet. */
function StoppingNotice({ stopping, unfreeze }: { stopping: Stopping; unfreeze: ReactElement }): ReactElement {
  const { late, problem, payments } = stopping
  const { refetch } = useOverview()
  // A server that cannot write its journal sends no event to say that the pause is late.
  useEffect(() => {
    const timer = late ? undefined : setInterval(() => refetch(), 5 * SECOND)
    return () => clearInterval(timer)
  }, [late, refetch])
  return (
    <Notice tone={late ? 'bad' : 'warn'} icon={Hourglass} title="Stopping payments">
      <p>
        Bursar sends no more, but your vault is not paused yet.{' '}
        {late ? (problem ?? 'The pause is taking longer than it should.') : 'The pause is on its way.'}
      </p>
      {payments.length > 0 && <AlreadySigned count={payments.length} />}
      {late && (
        <div className="mt-2 flex flex-wrap items-start gap-2">
          <PauseFromWallet />
          {unfreeze}
        </div>
      )}
    </Notice>
  )
}

/** Says that payments are stopping or frozen, and lifts that with the wallet. */
export function Frozen(): ReactElement {
  const account = useAccount()
  const stopping = useOverview().data?.stopping
  const action = useVaultAction()
  const change = useChange()
  const unfreeze = useMutation({
    async mutationFn() {
      const [{ withWalletNode }, { readVault }] = await Promise.all([
        import('../../wallet/wallet-node.ts'),
        import('../../wallet/vault.ts'),
      ])
      const vault = await withWalletNode(account, readVault)
      // Unpausing lifts the server's flag too; with no paused vault, only that flag is left.
      if (vault?.paused) await action.mutateAsync({ name: 'Unpause' })
      else await change.mutateAsync([{ kind: 'freeze', subject: '', value: null }])
      toast('Payments can leave again')
    },
  })
  const button = (
    <Button
      size="sm"
      variant={stopping ? undefined : 'primary'}
      busy={unfreeze.isPending}
      onClick={() => unfreeze.mutate()}
    >
      Unfreeze
    </Button>
  )
  return (
    <>
      {stopping ? (
        <StoppingNotice stopping={stopping} unfreeze={button} />
      ) : (
        <Notice tone="warn" icon={Snowflake} title="Payments are frozen" action={button}>
          Only your wallet can lift this.
        </Notice>
      )}
      <Problem error={unfreeze.error} />
    </>
  )
}
