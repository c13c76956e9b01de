import { agentId } from '../../../shared/actor.ts'
import * as Money from '../../../shared/money.ts'
import { PERIODS, type Period } from '../../../shared/time.ts'
import type { Ceiling, Objection } from '../ceiling.ts'
import { type Case, defineCheck } from '../check.ts'

/** Marks an objection as coming from the agent's own terms, which the agent may read in full. */
function byTerms(message: string): Exclude<Objection, string> {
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

function budget(actor: string, amount: string, period: Period): Ceiling {
  const words = `${Money.usdc(amount)} a ${period}`
  return {
    on: 'total',
    max: Money.from(amount),
    window: { scope: actor, span: PERIODS[period] },
    label: `This agent's budget of ${words}`,
    objection: ({ order, left }) =>
      byTerms(`${order} is over the ${Money.display(left)} left of this agent's ${words}.`),
  }
}

export const agentBudget = defineCheck({
  code: 'OVER_BUDGET',
  verdict: 'hold',
  rules: { agent: 'agent' },
  run: ({ request: { actor }, rules: { agent } }) =>
    agent && [budget(actor, agent.perDay, 'day'), agent.perMonth ? budget(actor, agent.perMonth, 'month') : undefined],
})

/** An objection to a payee. For an agent that may buy from any seller, it stands only above the price that was signed. */
export function unlessAnySeller(
  { request, rules }: Case<{ agent: 'agent' }>,
  objection: Exclude<Objection, string>,
): Objection | Ceiling {
  const price = request.kind === 'x402' && rules.agent?.anySeller
  if (!price) return objection
  const limit = `${Money.usdc(price)} limit for any seller`
  return {
    on: 'amount',
    max: Money.from(price),
    label: `This agent's ${limit}`,
    objection: ({ amount }) => ({
      ...objection,
      message: `${objection.message} ${Money.display(amount)} is over this agent's ${limit}.`,
    }),
  }
}

export const agentPayee = defineCheck({
  code: 'PAYEE_NOT_LISTED',
  verdict: 'hold',
  rules: { agent: 'agent' },
  run: (given) =>
    given.rules.agent?.payees?.includes(given.request.to) === false &&
    unlessAnySeller(given, byTerms("This payee is not on this agent's list.")),
})
