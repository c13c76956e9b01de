import { CheckCheck, ListChecks } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { useGet, usePages } from '../../api/queries.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Columns, Screen, Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { PaymentCard } from '../payments/card.tsx'
import { ProposalCard } from '../proposals/card.tsx'
import { RunScreen, useRunInPath } from '../sheets/run-screen.tsx'
import { type AgentGroup, canJoinOthers, groupHeld } from './held.ts'
import { ChooseSeveral } from './several.tsx'

/** How many of an agent's payments show before the owner asks for the rest. */
const SHOWN_PER_AGENT = 2

function Cards({ payments }: { payments: Payment[] }): ReactElement {
  return (
    <Columns>
      {payments.map((payment) => (
        <PaymentCard key={payment.id} payment={payment} />
      ))}
    </Columns>
  )
}

function AgentSection({ name, payments }: AgentGroup): ReactElement {
  const [expanded, setExpanded] = useState(false)
  const shown = expanded ? payments : payments.slice(0, SHOWN_PER_AGENT)
  return (
    <Section title={`Asked by ${name}`}>
      <Cards payments={shown} />
      {shown.length < payments.length && (
        <Button onClick={() => setExpanded(true)}>Show {payments.length - shown.length} more</Button>
      )}
    </Section>
  )
}

function Waiting(): ReactElement {
  const [choosing, setChoosing] = useState(false)
  const held = usePages('/v1/payments', { query: { status: 'held' }, hot: true })
  // Agents can fill whole pages, so the owner's own payments are then fetched separately.
  const enabled = held.hasNextPage
  const ordered = usePages('/v1/payments', { query: { status: 'held', actor: 'owner' }, enabled })
  const scheduled = usePages('/v1/payments', { query: { status: 'held', actor: 'schedule' }, enabled })
  const lists = enabled ? [ordered, scheduled, held] : [held]
  const { own, agents } = groupHeld(lists.flatMap(({ data = [] }) => data))
  const unfinished = lists.filter(({ hasNextPage }) => hasNextPage)
  const proposed = useGet('/v1/proposals', { hot: true })
  const proposals = proposed.data?.items ?? []
  const all = [...own, ...agents.flatMap(({ payments }) => payments)]
  const joinable = all.filter(canJoinOthers)
  const several = joinable.length > 1 && (
    <Button size="sm" variant="soft" icon={ListChecks} onClick={() => setChoosing(true)}>
      Approve several
    </Button>
  )
  return (
    <Screen title="Approvals" actions={several}>
      {choosing && (
        <ChooseSeveral payments={joinable} others={all.length - joinable.length} onClose={() => setChoosing(false)} />
      )}
      <Loaded query={held}>
        {(payments) => (
          <>
            {proposed.data && payments.length + proposals.length === 0 && (
              <Empty
                icon={CheckCheck}
                title="Nothing is waiting"
                action={<LinkButton to="/activity">See activity</LinkButton>}
              >
                A payment beyond your rules waits here for your signature.
              </Empty>
            )}
            {own.length > 0 && (
              <Section title="Payments">
                <Cards payments={own} />
              </Section>
            )}
            {proposals.length > 0 && (
              <Section title="Rules and schedules">
                <Columns>
                  {proposals.map((proposal) => (
                    <ProposalCard key={proposal.id} proposal={proposal} />
                  ))}
                </Columns>
              </Section>
            )}
            {!proposed.data && <Loaded query={proposed}>{() => null}</Loaded>}
            {agents.map((group) => (
              <AgentSection key={group.actor} {...group} />
            ))}
            {unfinished.length > 0 && (
              <Button
                busy={held.isFetchingNextPage}
                onClick={() => Promise.all(unfinished.map((list) => list.fetchNextPage()))}
              >
                Show earlier payments
              </Button>
            )}
          </>
        )}
      </Loaded>
    </Screen>
  )
}

export default function Approvals(): ReactElement {
  const id = useRunInPath()
  return id ? <RunScreen key={id} id={id} back="/approvals" /> : <Waiting />
}
