import { ShieldCheck } from 'lucide-react'
import type { ReactElement } from 'react'
import { SECOND } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Switch } from '../../ui/choice.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { useVault, useVaultAction } from '../../wallet/hooks.ts'

/**
 * Restricts the mandate to the allowlist. The wallet must sign the caps again, and they are read from the chain, not
 * from the server.
 */
export function AllowlistSwitch(): ReactElement {
  const { agent, token } = useAccount().config
  const vault = useVault()
  const action = useVaultAction()
  const mandate = vault.data?.mandate
  const live = mandate !== undefined && mandate.expiry * SECOND > Date.now()
  async function bind(allowlistOnly: boolean): Promise<void> {
    const { data, isError } = await vault.refetch()
    if (!data || isError || !agent) return
    const { perPayment, perDay, expiry } = data.mandate
    action.mutate({ name: 'SetMandate', agent, token, perPayment, perDay, expiry: BigInt(expiry), allowlistOnly })
  }
  const detail = live
    ? 'The vault itself refuses anyone else, even to a stolen agent key, unless you sign.'
    : 'This needs a vault with a mandate.'
  return (
    <>
      <List>
        <Row
          leading={<Glyph icon={ShieldCheck} />}
          title="Pay only the allowlist"
          detail={action.isPending ? 'Confirm in your wallet…' : vault.isPending ? 'Reading the vault…' : detail}
          actions={
            <Switch
              label="Pay only the allowlist"
              checked={mandate?.allowlistOnly ?? false}
              disabled={!live || action.isPending || vault.isError}
              onChange={bind}
            />
          }
        />
      </List>
      <Problem error={action.error ?? vault.error} />
    </>
  )
}
