import { useMutation, useQuery } from '@tanstack/react-query'
import { ArrowRightLeft, Coins, X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Overview } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { list } from '../../../shared/words.ts'
import { useOnline } from '../../api/account.ts'
import * as Stored from '../../hot/stored.ts'
import { IconButton, LinkButton } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { FactoryDoubt } from '../vault/doubt.tsx'
import { isHalfMoved, useHoldingWords, useLeftovers, useMovePlan } from '../vault/use-move.ts'

function toVault(label: string, state?: unknown): ReactElement {
  return (
    <LinkButton to="/vault" state={state} size="sm" variant="primary">
      {label}
    </LinkButton>
  )
}

function MoveLine(): ReactElement | null {
  const online = useOnline()
  const plan = useMovePlan().data
  const staying = useQuery({ queryKey: ['staying'], queryFn: async () => (await Stored.get('staying')) ?? [] }).data
  const dismiss = useMutation({ mutationFn: Stored.set })
  if (plan && isHalfMoved(plan))
    return (
      <Notice tone="warn" title="Your move is not finished" action={toVault('Finish')}>
        Money waits at your new vault's address.
      </Notice>
    )
  if (!plan || !online || !staying || staying.includes(plan.from.address)) return null
  const actions = (
    <div className="-mr-1.5 flex items-center">
      {toVault('See', { filledIn: { sheet: 'move' } })}
      <IconButton
        icon={X}
        label="Dismiss"
        onClick={() => dismiss.mutate({ staying: [...staying, plan.from.address] })}
      />
    </div>
  )
  return (
    <Notice tone="accent" icon={ArrowRightLeft} action={actions}>
      Version 2 of the vault pays many people with one signature.
    </Notice>
  )
}

/** Anyone can send dust to the old address, so less than a cent is left to the Vault screen. */
function LeftoverLine(): ReactElement | null {
  const wordsFor = useHoldingWords()
  const holdings = useLeftovers().data?.holdings.filter(({ value }) => value && Money.downToCents(value) > 0n) ?? []
  if (holdings.length === 0) return null
  return (
    <Notice tone="accent" icon={Coins} action={toVault('Sweep')}>
      <p className="wrap-anywhere">Your old vault holds {list(holdings.map(wordsFor))}.</p>
    </Notice>
  )
}

/** What the two versions of the vault give an owner to do. The server only says whether to look at the chain. */
export function Versions({ vault }: Pick<Overview, 'vault'>): ReactElement {
  return (
    <>
      <FactoryDoubt />
      {vault?.version === 1 && <MoveLine />}
      {vault?.predecessor && <LeftoverLine />}
    </>
  )
}
