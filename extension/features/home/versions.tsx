import { useMutation, useQuery } from '@tanstack/react-query'
import { ArrowRightLeft, Coins, X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Address } from 'viem'
import type { Overview } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { list } from '../../../shared/words.ts'
import { useOnline } from '../../api/account.ts'
import * as Stored from '../../hot/stored.ts'
import { IconButton, LinkButton } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useFactories } from '../../wallet/hooks.ts'
import type { Holding } from '../../wallet/move-plan.ts'
import { FactoryDoubt } from '../vault/doubt.tsx'
import { isHalfMoved, useHoldingWords, useLeftovers, useMovePlan } from '../vault/use-move.ts'

function toVault(label: string, state?: unknown): ReactElement {
  return (
    <LinkButton to="/vault" state={state} size="sm" variant="primary">
      {label}
    </LinkButton>
  )
}

function UnfinishedLine(): ReactElement | null {
  const plan = useMovePlan().data
  if (!plan || !isHalfMoved(plan)) return null
  return (
    <Notice tone="warn" title="Your move is not finished" action={toVault('Finish')}>
      Money waits at your new vault's address.
    </Notice>
  )
}

function OfferLine({ vault }: { vault: Address }): ReactElement | null {
  const online = useOnline()
  const { factory2, vault2 } = useFactories().data ?? {}
  const staying = useQuery({ queryKey: ['staying'], queryFn: async () => (await Stored.get('staying')) ?? [] }).data
  const dismiss = useMutation({ mutationFn: Stored.set })
  if (!online || !factory2 || vault2 || !staying || staying.includes(vault)) return null
  const actions = (
    <div className="-mr-1.5 flex items-center">
      {toVault('See', { filledIn: { sheet: 'move' } })}
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss.mutate({ staying: [...staying, vault] })} />
    </div>
  )
  return (
    <Notice tone="accent" icon={ArrowRightLeft} action={actions}>
      Version 2 of the vault pays many people with one signature.
    </Notice>
  )
}

function Held({ holdings }: { holdings: Holding[] }): ReactElement {
  return <p className="wrap-anywhere">Your old vault holds {list(holdings.map(useHoldingWords()))}.</p>
}

/** Anyone can send dust to the old address, so less than a cent is left to the Vault screen. */
function LeftoverLine(): ReactElement | null {
  const holdings = useLeftovers().data?.holdings.filter(({ value }) => value && Money.downToCents(value) > 0n) ?? []
  if (holdings.length === 0) return null
  return (
    <Notice tone="accent" icon={Coins} action={toVault('Sweep')}>
      <Held holdings={holdings} />
    </Notice>
  )
}

/** What the two versions of the vault give an owner to do. The server only says whether to look at the chain. */
export function Versions({ vault }: Pick<Overview, 'vault'>): ReactElement {
  return (
    <>
      <FactoryDoubt />
      {vault?.version === 1 && (vault.mandate ? <OfferLine vault={vault.address} /> : <UnfinishedLine />)}
      {vault?.predecessor && <LeftoverLine />}
    </>
  )
}
