import { Coins, ExternalLink, Vault as VaultIcon } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import * as Chains from '../../../shared/chains.ts'
import { SECOND } from '../../../shared/time.ts'
import { useAccount, useOnline } from '../../api/account.ts'
import { useOverview } from '../../api/queries.ts'
import { Badge, Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { List, Row } from '../../ui/list.tsx'
import { Notice } from '../../ui/notice.tsx'
import { usePassed } from '../../ui/passed.ts'
import { Columns, Screen } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { useFactories, useGrants, useVault } from '../../wallet/hooks.ts'
import type { VaultStatus } from '../../wallet/vault.ts'
import { Balance } from './balance.tsx'
import { FactoryDoubt } from './doubt.tsx'
import { Frozen } from './frozen.tsx'
import { MandateSheet } from './mandate-sheet.tsx'
import { Mandates } from './mandates.tsx'
import { FinishMove, MoveOffer } from './move-offer.tsx'
import { Leftovers, OldVault } from './old-vault.tsx'
import { OtherNodes } from './other-nodes.tsx'
import { PauseFromWallet } from './pause.tsx'
import { Safety } from './safety.tsx'
import { RecoverSheet } from './withdraw-sheet.tsx'

function Controls({ vault }: { vault: VaultStatus }): ReactElement {
  const grants = useGrants()
  usePassed(vault.mandate.expiry * SECOND)
  const [recovering, setRecovering] = useState(false)
  const explorer = Chains.explorerUrl(useAccount().config.chainId, 'address', vault.address)
  return (
    <Columns>
      <div className="flex flex-col gap-3 lg:gap-6">
        <Balance vault={vault} />
        {/* A node that throttles may answer for the vault and then refuse the mandates. */}
        {!grants.data && grants.errorUpdatedAt > 0 && !vault.paused && <PauseFromWallet />}
        <Loaded query={grants}>{(all) => <Safety vault={vault} grants={all} />}</Loaded>
        {vault.version === 1 && <MoveOffer />}
      </div>
      <div className="flex flex-col gap-3 lg:gap-6">
        <Mandates vault={vault} grants={grants.data ?? []} />
        <List>
          <Row
            leading={<Glyph tone="neutral" icon={Coins} />}
            title="Withdraw another token"
            onClick={() => setRecovering(true)}
          />
          {explorer && (
            <Row
              leading={<Glyph tone="neutral" icon={ExternalLink} />}
              title="See it on the explorer"
              onClick={() => window.open(explorer, '_blank', 'noreferrer')}
            />
          )}
        </List>
        {vault.predecessor && <OldVault address={vault.predecessor} />}
      </div>
      {recovering && <RecoverSheet onClose={() => setRecovering(false)} />}
    </Columns>
  )
}

/** All of it is read from the chain and done with the wallet, so it works with the server stopped. */
export default function Vault(): ReactElement {
  const query = useVault()
  const online = useOnline()
  const overview = useOverview().data
  const [creating, setCreating] = useState(useFilledIn('create') !== undefined)
  const create = (
    <Button variant="primary" onClick={() => setCreating(true)}>
      Create your vault
    </Button>
  )
  // With no data, `error` is cleared during each retry, which would close the sheet.
  const otherNodes = query.errorUpdatedAt > query.dataUpdatedAt && <OtherNodes />
  const factories = useFactories().data
  if (factories?.doubt?.kind === 'unconfirmed')
    return (
      <Screen title="Vault">
        <FactoryDoubt />
      </Screen>
    )
  const { version, predecessor, mandate, epoch } = query.data ?? {}
  // Only the server can tell this browser of a factory that it has never seen, and a move revokes the mandate.
  const mayHaveMoved =
    !online && version === 1 && factories && !factories.factory2 && !mandate?.expiry && Boolean(epoch)
  return (
    <Screen title="Vault" actions={version && <Badge>Version {version}</Badge>}>
      <FactoryDoubt />
      {version === 1 && <FinishMove />}
      {predecessor && <Leftovers />}
      {mayHaveMoved && (
        <Notice tone="warn">
          If you moved to version 2 in another browser, this is your old vault: deposit nothing, and give it no mandate.
          This browser finds the new one once the server answers.
        </Notice>
      )}
      {query.error && query.data && <Notice tone="warn">{query.error.message} This is what it last showed.</Notice>}
      {query.data !== undefined && otherNodes}
      {online && overview?.frozen && !overview.vault?.paused && !query.data?.paused && <Frozen />}
      <Loaded query={query}>
        {(vault) =>
          vault ? (
            <Controls vault={vault} />
          ) : (
            <Empty icon={VaultIcon} title="No vault yet" action={create}>
              A contract that only you own. Bursar pays from it, within caps that you set.
            </Empty>
          )
        }
      </Loaded>
      {query.data === undefined && otherNodes}
      {creating && <MandateSheet task="create" onClose={() => setCreating(false)} />}
    </Screen>
  )
}
