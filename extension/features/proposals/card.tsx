import { useMutation } from '@tanstack/react-query'
import { Check, Lightbulb, PenLine } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Proposal } from '../../../shared/api/changes.ts'
import { seriesIn } from '../../../shared/kinds/schedule.ts'
import { useAccount } from '../../api/account.ts'
import { Badge, Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { usePassed } from '../../ui/passed.ts'
import { Problem } from '../../ui/problem.tsx'
import { Words } from '../../ui/words.tsx'
import { LaptopWarning } from '../schedule-terms/terms.tsx'
import { accept, dismiss } from './accept.ts'
import { Changes, walletHint } from './changes.tsx'

const outcomes = {
  accepted: (
    <Badge tone="good" icon={Check}>
      Saved
    </Badge>
  ),
  dismissed: <Badge>Dismissed</Badge>,
  expired: <Badge>Expired</Badge>,
}

/** A change that waits for the owner, or what became of it. */
export function ProposalCard({ proposal }: { proposal: Proposal }): ReactElement {
  const account = useAccount()
  const { evidence, changes, needsSignature } = proposal
  const status = usePassed(proposal.expiresAt) && proposal.status === 'open' ? 'expired' : proposal.status
  const dismissal = useMutation({ mutationFn: () => dismiss(account, proposal) })
  const isDismissed = dismissal.isPending || dismissal.isSuccess
  const title = evidence.length ? 'A suggestion' : changes[0]?.kind === 'schedule' ? 'Schedule' : 'Rule change'
  return (
    <Card role="article" aria-label={title} className="flex flex-col gap-3">
      <div className="flex items-center gap-3" aria-live="polite">
        <Glyph icon={evidence.length ? Lightbulb : PenLine} />
        <p className="flex-1 font-semibold">{title}</p>
        {status !== 'open' && outcomes[status]}
      </div>
      <Changes changes={changes} />
      {evidence.length > 0 && (
        <ul aria-label="Evidence" className="flex list-disc flex-col gap-1 pl-5 text-[13px] text-muted">
          {[...new Set(evidence)].map((line) => (
            <li key={line}>
              <Words text={line} />
            </li>
          ))}
        </ul>
      )}
      {status === 'open' && (
        <>
          {evidence.length > 0 && seriesIn(changes) && <LaptopWarning />}
          <Problem error={dismissal.error} />
          <Form
            once
            disabled={isDismissed}
            submit={needsSignature ? 'Sign' : 'Accept'}
            onSubmit={() => accept(account, proposal)}
            secondary={
              <Button busy={isDismissed} onClick={() => dismissal.mutate()}>
                Dismiss
              </Button>
            }
          />
          {needsSignature && <p className="text-center text-muted text-xs">{walletHint(changes)} No gas.</p>}
        </>
      )}
    </Card>
  )
}
