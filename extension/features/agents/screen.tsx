import { Bot, Plus, ShieldCheck } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Agent } from '../../../shared/api/agents.ts'
import { useGet } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Notice } from '../../ui/notice.tsx'
import { Columns, Screen } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { AgentCard } from './agent-card.tsx'
import { LostOrders } from './lost-orders.tsx'
import { TermsSheet } from './terms-sheet.tsx'

/** By name, with revoked agents last, so that a card does not move when its agent is changed. */
function inOrder(one: Agent, other: Agent): number {
  return Number(one.status === 'revoked') - Number(other.status === 'revoked') || one.name.localeCompare(other.name)
}

export default function AgentsScreen(): ReactElement {
  const [connecting, setConnecting] = useState(useFilledIn('connect') !== undefined)
  const agents = useGet('/v1/agents', { hot: true })
  const { items: known = [], lostOrders } = agents.data ?? {}
  return (
    <Screen
      title="Agents"
      description="Let a coding or research agent buy things, with no key of its own."
      actions={
        <Button size="sm" variant="primary" icon={Plus} onClick={() => setConnecting(true)}>
          Connect an agent
        </Button>
      }
    >
      {lostOrders && known.length > 0 && <LostOrders {...lostOrders} />}
      <Loaded query={agents}>
        {({ items }) =>
          items.length ? (
            <Columns>
              {[...items].sort(inOrder).map((agent) => (
                <AgentCard key={agent.id} agent={agent} />
              ))}
            </Columns>
          ) : (
            <Empty icon={Bot} title="No agents yet">
              Connect one, and it gets a token for MCP or the API. It can ask to pay, but never approve or change a
              rule.
            </Empty>
          )
        }
      </Loaded>
      <Notice icon={ShieldCheck} title="Who enforces what">
        The server enforces each agent's own limits. Your vault's caps bound the sum of all that they spend, on the
        chain.
      </Notice>
      {connecting && <TermsSheet known={known} onClose={() => setConnecting(false)} />}
    </Screen>
  )
}
