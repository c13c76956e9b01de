import { CheckCheck } from 'lucide-react'
import type { ReactElement } from 'react'
import { useGet, usePages } from '../../api/queries.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Columns, Screen, Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { PaymentCard } from '../payments/card.tsx'
import { ProposalCard } from '../proposals/card.tsx'

export default function Approvals(): ReactElement {
  const held = usePages('/v1/payments', { query: { status: 'held' }, hot: true })
  const proposals = useGet('/v1/proposals', { hot: true }).data?.items ?? []
  return (
    <Screen title="Approvals">
      <Loaded query={held}>
        {(payments) => (
          <>
            {payments.length + proposals.length === 0 && (
              <Empty
                icon={CheckCheck}
                title="Nothing is waiting"
                action={<LinkButton to="/activity">See activity</LinkButton>}
              >
                A payment beyond your rules waits here for your signature.
              </Empty>
            )}
            {payments.length > 0 && (
              <Section title="Payments">
                <Columns>
                  {payments.map((payment) => (
                    <PaymentCard key={payment.id} payment={payment} />
                  ))}
                </Columns>
                {held.hasNextPage && (
                  <Button busy={held.isFetchingNextPage} onClick={() => held.fetchNextPage()}>
                    Show more
                  </Button>
                )}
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
          </>
        )}
      </Loaded>
    </Screen>
  )
}
