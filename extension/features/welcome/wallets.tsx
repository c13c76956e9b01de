import { useMutation, useQuery } from '@tanstack/react-query'
import { FlaskConical, LoaderCircle, Wallet } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Config } from '../../../shared/api/config.ts'
import * as Chains from '../../../shared/chains.ts'
import type { WalletId } from '../../hot/stored.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { PRACTICE } from '../../wallet/practice-id.ts'
import type { SignedOutOwner } from './rescue.tsx'

type WalletsProps = {
  server: string
  config: Config
  /** If this is set, the wallet is only asked for its address, and nobody signs in. */
  onVisit?: (visitor: SignedOutOwner) => void
}

export function Wallets({ server, config, onVisit }: WalletsProps): ReactElement {
  const wallets = useQuery({
    queryKey: ['wallets', server],
    queryFn: async () => (await import('../../wallet/bridge.ts')).findWallets(server),
    staleTime: Number.POSITIVE_INFINITY,
    refetchOnWindowFocus: false,
    meta: { live: false },
  })
  const signIn = useMutation({
    async mutationFn(wallet: WalletId) {
      const { identify, signIn } = await import('../../wallet/connect.ts')
      const access = { server, config, wallet }
      return onVisit ? onVisit({ ...access, owner: await identify(access) }) : signIn(access)
    },
  })
  const spinner = <LoaderCircle aria-label="Waiting" className="animate-spin text-muted" />
  const choice = ({ id, name }: WalletId): { title: string; onClick(): void; trailing?: ReactElement } => ({
    title: name,
    onClick: () => signIn.isPending || signIn.mutate({ id, name }),
    trailing: signIn.isPending && signIn.variables.id === id ? spinner : undefined,
  })
  return (
    <Section
      title={onVisit ? 'Open your vault with' : 'Sign in with a wallet'}
      action={
        <Button size="sm" variant="ghost" busy={wallets.isFetching} onClick={() => wallets.refetch()}>
          {wallets.isFetching ? 'Looking' : 'Look again'}
        </Button>
      }
    >
      <List>
        {wallets.data?.map((wallet) => (
          <Row
            key={wallet.id}
            {...choice(wallet)}
            leading={
              wallet.icon.startsWith('data:image/') ? (
                <img src={wallet.icon} alt="" className="size-9 rounded-xl" />
              ) : (
                <Glyph icon={Wallet} />
              )
            }
          />
        ))}
        {!wallets.data?.length && (
          <Row
            leading={<Glyph tone="neutral" icon={Wallet} />}
            title={wallets.isPending ? 'Looking for wallets…' : 'No wallet found'}
            detail={!wallets.isPending && 'Install one, such as Rabby or MetaMask.'}
          />
        )}
        {config.chainId === Chains.local.id && (
          <Row
            {...choice(PRACTICE)}
            leading={<Glyph tone="warn" icon={FlaskConical} />}
            detail="Play money, nothing to install"
          />
        )}
      </List>
      <Problem error={signIn.error ?? wallets.error} />
      <p className="px-1 text-[13px] text-muted">
        Your wallet asks you to connect on {Chains.find(config.chainId)?.name}
        {onVisit ? '. You can then pause, revoke and withdraw.' : ', then to sign in. Neither moves money.'}
      </p>
    </Section>
  )
}
