import { useMutation } from '@tanstack/react-query'
import { Pause, Play, ShieldCheck } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { hasLapsed } from '../../../shared/kinds/limit.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { toast } from '../../ui/toast.tsx'
import { useVaultAction } from '../../wallet/hooks.ts'
import type { Grant, VaultStatus } from '../../wallet/vault.ts'
import { isLive, type Terms, tightened, worstCase } from './mandate.ts'
import { MandateSheet } from './mandate-sheet.tsx'

/** Offers to bring the mandate down to the remembered rules. */
function Tighten({ mandate }: { mandate: Terms }): ReactElement {
  const [from, setFrom] = useState<Terms>()
  const all = useMemories('limit', 'payeeLimit', 'budget').data ?? []
  const general = all.find(({ kind }) => kind === 'limit')?.value
  const rules = all.filter(
    ({ kind, value, signed }) => kind !== 'payeeLimit' || !hasLapsed({ ...value, signed }, general),
  )
  const amounts = (budgets: boolean): bigint[] =>
    rules.filter(({ kind }) => (kind === 'budget') === budgets).map(({ value }) => Money.from(value.amount))
  const caps = tightened(mandate, { limits: amounts(false), budgets: amounts(true) })
  return (
    <>
      {caps && (
        <Notice
          tone="accent"
          action={
            <Button size="sm" variant="primary" onClick={() => setFrom({ ...mandate, ...caps })}>
              Tighten
            </Button>
          }
        >
          Your rules need only {Money.display(caps.perPayment)} a payment and {Money.usdc(caps.perDay)} a day.
        </Notice>
      )}
      {from && <MandateSheet task="edit" from={from} onClose={() => setFrom(undefined)} />}
    </>
  )
}

/** The worst that a thief could do, and the two ways to make it less. */
export function Safety({ vault, grants }: { vault: VaultStatus; grants: Grant[] }): ReactElement {
  const { token } = useAccount().config
  const action = useVaultAction()
  const toggle = useMutation({
    mutationFn: (name: 'Pause' | 'Unpause') => action.mutateAsync({ name }),
    onSuccess: (_, name) => toast(name === 'Pause' ? 'Your vault is paused' : 'Payments can leave again'),
  })
  const most = worstCase([vault.mandate, ...grants.filter((grant) => grant.token === token)])
  const signed = grants.length > 0 && !vault.paused
  return (
    <Card className="flex flex-col gap-3">
      <div className="flex gap-3">
        <Glyph icon={ShieldCheck} tone="good" />
        <div className="min-w-0">
          <p className="font-semibold">
            If the agent's key were stolen: {most && !vault.paused ? `at most ${Money.usdc(most)} a day` : 'nothing'}
          </p>
          <p className="text-[13px] text-muted">
            {signed ? 'Plus payments that you have already signed.' : 'No agent can move anything now.'}
          </p>
        </div>
      </div>
      {isLive(vault.mandate) && <Tighten mandate={vault.mandate} />}
      <Problem error={toggle.error} />
      <Button
        variant={vault.paused ? 'primary' : 'danger'}
        icon={vault.paused ? Play : Pause}
        busy={toggle.isPending}
        onClick={() => toggle.mutate(vault.paused ? 'Unpause' : 'Pause')}
      >
        {vault.paused ? 'Unpause' : 'Pause'}
      </Button>
      <p className="text-center text-muted text-xs">Your wallet asks once. You can withdraw while paused.</p>
    </Card>
  )
}
