import { type ReactElement, useState } from 'react'
import type { Accepted, Proposal } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { clearHot } from '../../hot/hot.ts'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { accept, dismiss } from './accept.ts'
import { Changes, walletHint } from './changes.tsx'

type SignSheetProps = { proposal: Proposal; onDone: (accepted?: Accepted) => void }

/** For a proposal that was accepted without this window hearing of it: the reply was lost, or another window signed. */
function AlreadySaved({ proposal: { changes }, onDone }: SignSheetProps): ReactElement {
  const { hot } = useAccount()
  const mayHaveToken = changes.some(({ kind }) => kind === 'agent' || kind === 'agentToken')
  async function close(): Promise<void> {
    if (changes.some(({ kind }) => kind === 'wipe')) await clearHot(hot)
    onDone({ applied: changes.map((change) => ({ ...change, text: Kinds.describe(change) })) })
  }
  return (
    <Sheet title="Signed and saved" description="The server has this change, and it is in force." onClose={close}>
      {mayHaveToken && (
        <Notice tone="warn">If the agent needs a token and none was shown, choose “New token” under Agents.</Notice>
      )}
      <Form submit="Done" onSubmit={close} />
    </Sheet>
  )
}

export function SignSheet({ proposal, onDone }: SignSheetProps): ReactElement {
  const account = useAccount()
  const status = useGet('/v1/proposals/:id', { param: { id: proposal.id } }).data?.status
  const [isSigning, setSigning] = useState(false)
  if (status === 'accepted' && !isSigning) return <AlreadySaved proposal={proposal} onDone={onDone} />

  async function sign(): Promise<void> {
    setSigning(true)
    try {
      onDone(await accept(account, proposal))
    } finally {
      setSigning(false)
    }
  }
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
      <Form submit="Sign" secondary={<Button onClick={cancel}>Cancel</Button>} onSubmit={sign}>
        <Changes changes={proposal.changes} />
      </Form>
    </Sheet>
  )
}
