import { type ReactElement, useState } from 'react'
import { change } from '../../../shared/kinds/index.ts'
import { useMemories } from '../../api/queries.ts'
import { Payee } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { payeeName } from '../../ui/payee-name.ts'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useVaultAction } from '../../wallet/hooks.ts'
import { useChange } from '../proposals/change.ts'
import type { ListedPayee } from './directory.ts'

type RemoveSheetProps = { payee: ListedPayee; onBack: () => void; onRemoved: () => void }

/** Forgets all that was set for a payee, except a block, and takes them off the vault's allowlist. */
export function RemoveSheet({ payee, onBack, onRemoved }: RemoveSheetProps): ReactElement {
  const { address, names, ens, trusted, blocked, allowed, limit, lastPaidAt } = payee
  const forgetting = useChange()
  const action = useVaultAction()
  const isScheduled = useMemories('schedule').data?.some(({ value }) => value.to === address)
  const [isForgotten, setForgotten] = useState(false)
  // Once they are forgotten, the list no longer says who they were.
  const [shown] = useState(payee)
  const changes = [
    ...names.map((name) => change('contact', name, null)),
    ...ens.map((name) => change('pin', name, null)),
    ...(trusted ? [change('trust', address, null)] : []),
    ...(limit ? [change('payeeLimit', address, null)] : []),
    ...(lastPaidAt ? [change('removedPayee', address, {})] : []),
  ]
  async function remove(): Promise<void> {
    if (changes.length > 0 && !isForgotten) {
      await forgetting.mutateAsync(changes)
      setForgotten(true)
    }
    if (allowed) await action.mutateAsync({ name: 'SetAllowed', payees: [address], allowed: false })
    toast(blocked ? 'Removed, and still blocked' : 'Removed')
    onRemoved()
  }
  const isHalfDone = isForgotten && allowed
  return (
    <Sheet
      title="Remove this payee?"
      description={`Their names, trust and own limit go${allowed ? ', and their place on the vault’s allowlist' : ''}. Past payments stay in Activity.`}
      onClose={onBack}
    >
      <Form
        danger
        submit={isHalfDone ? 'Finish' : 'Remove'}
        onSubmit={remove}
        secondary={<Button onClick={onBack}>Back</Button>}
      >
        <Payee address={address} name={payeeName(shown)} lastPaidAt={shown.lastPaidAt} />
        {isHalfDone && (
          <Notice tone="warn">
            Bursar has forgotten them. They stay on the vault’s allowlist until you confirm in your wallet.
          </Notice>
        )}
        {isScheduled && (
          <Notice tone="warn">A schedule pays this address. It goes on until you stop it under Schedules.</Notice>
        )}
        <Notice>
          {blocked
            ? 'The address stays blocked, and is listed as that.'
            : 'The address can still be paid within your rules. To prevent that, block it.'}
        </Notice>
      </Form>
    </Sheet>
  )
}
