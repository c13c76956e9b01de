import { agentId } from '../../../shared/actor.ts'
import * as Money from '../../../shared/money.ts'
import { DAY } from '../../../shared/time.ts'
import type { Objection } from '../ceiling.ts'
import { defineCheck } from '../check.ts'

/** Marks an objection as coming from the agent's own terms, which the agent may read in full. */
function byTerms(message: string): Objection {
  return { message, of: 'agent' }
}

export const agentEnded = defineCheck({
  code: 'AGENT_ENDED',
  verdict: 'deny',
  rules: { agent: 'agent' },
  run: ({ request, rules, now }) =>
    agentId(request.actor) !== undefined &&
    (rules.agent?.expiresAt ?? 0) <= now &&
    'This agent was revoked or has expired.',
})

export const agentPaused = defineCheck({
  code: 'AGENT_PAUSED',
  verdict: 'deny',
  rules: { agentPause: 'agent' },
  run: ({ rules }) => rules.agentPause && 'This agent is paused.',
})

export const maybePaid = defineCheck({
  code: 'MAYBE_PAID',
  verdict: 'hold',
  run: ({ request }) =>
    request.maybePaid &&
    byTerms(
      "This may be a retry of a payment that was already made. Look at this payee's history before you approve it.",
    ),
})

export const agentLimit = defineCheck({
  code: 'OVER_LIMIT',
  verdict: 'hold',
  rules: { agent: 'agent' },
  run: ({ rules: { agent } }) =>
    agent && {
      on: 'amount',
      max: Money.from(agent.perPayment),
      label: `This agent's limit of ${Money.usdc(agent.perPayment)}`,
      objection: ({ amount }) =>
        byTerms(`${Money.display(amount)} is over this agent's ${Money.usdc(agent.perPayment)} limit.`),
    },
})

export const agentBudget = defineCheck({
  code: 'OVER_BUDGET',
  verdict: 'hold',
  rules: { agent: 'agent' },
  run: ({ request, rules: { agent } }) =>
    agent && {
      on: 'total',
      max: Money.from(agent.perDay),
      window: { scope: request.actor, span: DAY },
      label: `This agent's budget of ${Money.usdc(agent.perDay)} a day`,
      objection: ({ order, left }) =>
        byTerms(`${order} is over the ${Money.display(left)} left of this agent's ${Money.usdc(agent.perDay)} a day.`),
    },
})

export const agentPayee = defineCheck({
  code: 'PAYEE_NOT_LISTED',
  verdict: 'hold',
  rules: { agent: 'agent' },
  run: ({ request, rules }) =>
    rules.agent?.payees?.includes(request.to) === false && byTerms("This payee is not on this agent's list."),
})
