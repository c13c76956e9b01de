import { useMutation, useQueryClient } from '@tanstack/react-query'
import { ArrowUpRight, History } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import * as Money from '../../../shared/money.ts'
import { useOverview } from '../../api/queries.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Switch } from '../../ui/choice.tsx'
import { List, Row } from '../../ui/list.tsx'
import { payeeName } from '../../ui/payee-name.ts'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { ago } from '../../ui/time.ts'
import { useVaultAction } from '../../wallet/hooks.ts'
import { ExplorerLink } from '../activity/explorer-link.tsx'
import { useChange } from '../proposals/change.ts'
import type { ListedPayee } from './directory.ts'
import { LimitSheet } from './limit-sheet.tsx'
import { NameSheet } from './name-sheet.tsx'
import { RemoveSheet } from './remove-sheet.tsx'

/** Everything that can be set for one address. */
export function PayeeSheet({ payee, onClose }: { payee: ListedPayee; onClose: () => void }): ReactElement {
  const { address, names, ens, trusted, blocked, allowed, limit, limitLapsed, lastPaidAt } = payee
  const change = useChange()
  const cache = useQueryClient()
  // A switch shows what the server has, so its change is not over until the list has been read again.
  const switching = useMutation({
    async mutationFn({ kind, on }: { kind: 'trust' | 'block'; on: boolean }) {
      await change.mutateAsync([{ kind, subject: address, value: on ? {} : null }])
      await cache.refetchQueries({ queryKey: ['/v1/payees'] })
    },
  })
  const saving = (kind: string): string | undefined =>
    switching.isPending && switching.variables.kind === kind ? 'Saving…' : undefined
  const action = useVaultAction()
  const vault = useOverview().data?.vault
  const [editing, setEditing] = useState<'limit' | 'remove' | { name?: string }>()
  const back = (): void => setEditing(undefined)
  if (editing === 'limit') return <LimitSheet payee={payee} onClose={back} />
  if (editing === 'remove') return <RemoveSheet payee={payee} onBack={back} onRemoved={onClose} />
  if (editing) return <NameSheet address={address} old={editing.name} onClose={back} />

  // A removal never lifts a block, so it would do nothing to an address that has only that.
  const isRemovable = names.length + ens.length > 0 || trusted || allowed || limit || (lastPaidAt && !blocked)
  const toggle = (kind: 'trust' | 'block') => (on: boolean) => switching.isPending || switching.mutate({ kind, on })
  return (
    <Sheet
      title={payeeName(payee) ?? 'A payee with no name'}
      description={[...ens, lastPaidAt ? `Last paid ${ago(lastPaidAt)}` : 'Never paid'].join(' · ')}
      onClose={onClose}
    >
      <div className="flex justify-center rounded-xl bg-canvas p-2">
        <WholeAddress address={address} copy />
      </div>
      <List>
        {names.map((name) => (
          <Row key={name} title="Name" detail={<bdi>{name}</bdi>} onClick={() => setEditing({ name })} />
        ))}
        {names.length === 0 && <Row title="Name" detail="None yet" onClick={() => setEditing({})} />}
        <Row
          title="Own limit"
          detail={
            limit
              ? `${Money.usdc(limit)}${limitLapsed ? ', lapsed: sign it again' : ' at a time'}`
              : 'None: your general limit applies'
          }
          onClick={() => setEditing('limit')}
        />
        <Row
          title="Trusted"
          detail={
            saving('trust') ?? (trusted && blocked ? 'The block wins over this' : 'Not held as new or as a lookalike')
          }
          actions={<Switch label="Trusted" checked={trusted} onChange={toggle('trust')} />}
        />
        <Row
          title="On the vault's allowlist"
          detail={action.isPending ? 'Confirm in your wallet…' : vault ? 'Kept on chain' : 'Needs a vault'}
          actions={
            <Switch
              label="On the vault's allowlist"
              checked={allowed}
              disabled={!vault || action.isPending}
              onChange={(on) => action.mutate({ name: 'SetAllowed', payees: [address], allowed: on })}
            />
          }
        />
        <Row
          title="Blocked"
          detail={saving('block') ?? 'Every payment is denied'}
          actions={<Switch label="Blocked" checked={blocked} onChange={toggle('block')} />}
        />
      </List>
      <Problem error={change.error} />
      <Problem error={action.error} />
      <div className="flex gap-2 *:flex-1">
        <LinkButton to={`/activity/to/${address}`} icon={History}>
          Payments
        </LinkButton>
        {!blocked && (
          <LinkButton to={`/pay/${address}`} variant="primary" icon={ArrowUpRight}>
            Pay
          </LinkButton>
        )}
      </div>
      {isRemovable && (
        <Button variant="danger" onClick={() => setEditing('remove')}>
          Remove payee
        </Button>
      )}
      <ExplorerLink address={address} />
    </Sheet>
  )
}
