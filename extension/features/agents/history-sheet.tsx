import { History } from 'lucide-react'
import type { ReactElement } from 'react'
import { agentActor } from '../../../shared/actor.ts'
import type { Agent } from '../../../shared/api/agents.ts'
import { usePages } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { formatDateTime } from '../../ui/time.ts'
import { PaymentCard } from '../payments/card.tsx'

export function HistorySheet({ agent, onClose }: { agent: Agent; onClose: () => void }): ReactElement {
  const query = usePages('/v1/payments', { query: { actor: agentActor(agent.id), limit: 20 } })
  return (
    <Sheet title="History" description={<bdi>{agent.name}</bdi>} onClose={onClose}>
      <Loaded query={query}>
        {(payments) =>
          payments.length ? (
            payments.map((payment) => (
              <div key={payment.id} className="flex flex-col gap-1.5">
                <p className="px-1 text-[13px] text-muted">{formatDateTime(payment.createdAt)}</p>
                <PaymentCard payment={payment} />
              </div>
            ))
          ) : (
            <Empty icon={History} title="Nothing yet">
              Each payment that it asks for will show here.
            </Empty>
          )
        }
      </Loaded>
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show earlier
        </Button>
      )}
    </Sheet>
  )
}
