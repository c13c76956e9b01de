import { lazy, type ReactElement, Suspense } from 'react'
import { useOnline } from '../api/account.ts'
import { useMemories, useOverview } from '../api/queries.ts'
import { Expiry } from '../features/vault/expiry.tsx'
import { LinkButton } from '../ui/button.tsx'
import { Notice } from '../ui/notice.tsx'
import { Blind } from './blind.tsx'
import { Offline } from './offline.tsx'
import { UnansweredOrders } from './unanswered.tsx'

const Setup = lazy(async () => ({ default: (await import('../features/vault/setup.tsx')).Setup }))
const Frozen = lazy(async () => ({ default: (await import('../features/vault/frozen.tsx')).Frozen }))
const OutOfGas = lazy(async () => ({ default: (await import('../features/gas/out-of-gas.tsx')).OutOfGas }))

function linkTo(path: string, label: string): ReactElement {
  return (
    <LinkButton to={path} size="sm" variant="primary">
      {label}
    </LinkButton>
  )
}

/** Notices of whatever would stop a payment, shown above the screens where that matters. */
export function Banners({ screen }: { screen?: string }): ReactElement {
  const online = useOnline()
  const overview = useOverview().data
  const prominent = screen === 'home' || screen === 'chat' || screen === 'schedules'
  const unfunded = overview && (!overview.vault || overview.vault.balance === '0')
  const stopped = overview?.frozen || overview?.vault?.paused
  const restored = useMemories('review').data?.length === 1
  const mandate = overview?.vault?.mandate
  return (
    <div className="mx-auto flex w-full max-w-5xl shrink-0 flex-col gap-2 px-4 pb-2 empty:hidden md:px-8 md:pt-6 md:pb-0">
      {!online && <Offline action={screen !== 'vault' && linkTo('/vault', 'Vault')} />}
      <UnansweredOrders />
      {online && <Blind action={screen !== 'vault' && linkTo('/vault', 'Vault')} />}
      <Suspense>
        {online && prominent && stopped && <Frozen />}
        {online && prominent && !stopped && unfunded && <Setup hasVault={overview.vault !== null} />}
        {/* Asking costs the server reads of the chain, and in the chat a payment's own card says what it waits for. */}
        {online && prominent && screen !== 'chat' && <OutOfGas />}
      </Suspense>
      {online && prominent && restored && (
        <Notice tone="warn" title="The server was restored from a backup" action={linkTo('/rules', 'Review')}>
          Every payment waits until you confirm your rules.
        </Notice>
      )}
      {online && prominent && mandate && <Expiry at={mandate.expiresAt} action={linkTo('/vault', 'Renew')} />}
      {online && prominent && mandate === null && (
        <Notice tone="warn" title="The agent has no mandate" action={linkTo('/vault', 'Vault')}>
          Nothing can be paid until you give it one.
        </Notice>
      )}
    </div>
  )
}
