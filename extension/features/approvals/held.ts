import { agentId } from '../../../shared/actor.ts'
import type { Payment } from '../../../shared/api/payments.ts'

export type AgentGroup = { actor: string; name: string; payments: Payment[] }

/** Separates the owner's own held payments from each agent's. A payment that is listed twice counts once. */
export function groupHeld(held: Payment[]): { own: Payment[]; agents: AgentGroup[] } {
  const own: Payment[] = []
  const agents = new Map<string, AgentGroup>()
  for (const payment of new Map(held.map((one) => [one.id, one])).values()) {
    const { actor, actorName = 'An agent' } = payment
    if (agentId(actor) === undefined) own.push(payment)
    else if (agents.has(actor)) agents.get(actor)?.payments.push(payment)
    else agents.set(actor, { actor, name: actorName, payments: [payment] })
  }
  return { own, agents: [...agents.values()] }
}

/** Whether a held payment can be signed for with others: it is a plain transfer that a signature would get paid. */
export function canJoinOthers({ kind, actor, standing }: Payment): boolean {
  return kind === 'payment' && actor !== 'schedule' && !standing?.obstacles.length
}
