import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import type { Proposal } from '../../../shared/api/changes.ts'
import type { Imported } from '../../../shared/api/export.ts'
import { counted } from '../../../shared/words.ts'
import { Button } from '../../ui/button.tsx'
import { Fact, Facts } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { LiveProposal } from '../chat/live-proposal.tsx'
import { Notes } from './import-preview.tsx'

type OutcomeProps = { imported: Imported; proposeAgain: () => Promise<Proposal[]>; onClose: () => void }

/** What an import has done, with a card for each signature that the rest of the file needs. */
export function Outcome({ imported, proposeAgain, onClose }: OutcomeProps): ReactElement {
  const { added, notes } = imported
  const [proposals, setProposals] = useState(imported.proposals)
  const again = useMutation({ mutationFn: proposeAgain, onSuccess: setProposals })
  const follow = (next: Proposal): void => setProposals((all) => all.map((one) => (one.id === next.id ? next : one)))
  const unsigned = proposals.filter(({ status }) => status !== 'accepted')
  const missing = unsigned.flatMap(({ changes }) => changes).length
  const isWaiting = unsigned.some(({ status }) => status === 'open')
  return (
    <Sheet title={missing > 0 ? 'Partly imported' : 'Imported'} onClose={onClose}>
      <Facts>
        <Fact label="Memories, without a signature">{added.memories.toLocaleString()}</Fact>
        <Fact label="Ledger entries">{added.ledger.toLocaleString()}</Fact>
        {added.debts && <Fact label="Debts">{added.debts.toLocaleString()}</Fact>}
        {added.sheets && <Fact label="Saved sheets">{added.sheets.toLocaleString()}</Fact>}
        <Fact label="Lines of history">{added.history.toLocaleString()}</Fact>
      </Facts>
      <Notes notes={notes} />
      {missing > 0 && (
        <Notice tone="warn" title={`Not in force until you sign: ${counted(missing, 'change')}`}>
          {isWaiting && 'You can also sign in Approvals, within the hour.'}
        </Notice>
      )}
      {proposals.map((proposal) => (
        <LiveProposal key={proposal.id} proposal={proposal} onChange={follow} />
      ))}
      <Problem error={again.error} />
      {unsigned.some(({ status }) => status !== 'open') && (
        <Button busy={again.isPending} onClick={() => again.mutate()}>
          Offer the rest again
        </Button>
      )}
      {!isWaiting && (
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      )}
    </Sheet>
  )
}
