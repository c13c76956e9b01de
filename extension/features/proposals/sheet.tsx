import type { ReactElement } from 'react'
import type { Accepted, Proposal } from '../../../shared/api/changes.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { accept, dismiss } from './accept.ts'
import { Changes, walletHint } from './changes.tsx'

type SignSheetProps = { proposal: Proposal; onDone: (accepted?: Accepted) => void }

export function SignSheet({ proposal, onDone }: SignSheetProps): ReactElement {
  const account = useAccount()
  function cancel(): void {
    // If the server is offline, the proposal stays in Approvals until it expires.
    dismiss(account, proposal).catch(() => undefined)
    onDone()
  }
  return (
    <Sheet
      title="Sign this change"
      description={`A change that could let more be paid takes your signature, and no gas. ${walletHint(proposal.changes)}`}
      onClose={cancel}
    >
      <Form
        submit="Sign"
        secondary={<Button onClick={cancel}>Cancel</Button>}
        onSubmit={async () => onDone(await accept(account, proposal))}
      >
        <Changes changes={proposal.changes} />
      </Form>
    </Sheet>
  )
}
