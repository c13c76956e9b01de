import { z } from 'zod'
import { AgentTerms } from '../api/agent-terms.ts'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import { define, defineRule, flag, single, switchesOn } from './kind.ts'

const AgentId = z.string().regex(/^[\da-f]{16}$/, "An agent's id is 16 hex digits.")

/** Whether an amount is set, and is no more than another that is. */
function isWithin(amount: string | undefined, bound: string | undefined): boolean {
  return amount !== undefined && bound !== undefined && Money.from(amount) <= Money.from(bound)
}

/** A connected agent and its own limits, which apply inside the owner's rules. */
export const agent = defineRule({
  subject: AgentId,
  value: AgentTerms,
  describe(next, id, { time }) {
    if (!next) return `Revoke agent ${id}`
    const payees = next.payees ? `, only to ${next.payees.join(', ') || 'nobody'}` : ''
    const limits = `${Money.usdc(next.perPayment)} at a time and ${Money.usdc(next.perDay)} a day`
    const month = next.perMonth ? `, at most ${Money.usdc(next.perMonth)} a month` : ''
    const sellers = next.anySeller
      ? `. Within those amounts, also let it buy from any seller, up to ${Money.usdc(next.anySeller)} a purchase`
      : ''
    const until = time(next.expiresAt)
    return `Let the agent "${next.name}" spend up to ${limits}${month}${payees}, until ${until}${sellers}`
  },
  tightens(old, next) {
    if (!next || !old) return next === undefined
    // A listed payee is not held as a new payee, so adding a list can also let more be paid.
    const fewerPayees = next.payees ? next.payees.every((payee) => old.payees?.includes(payee)) : !old.payees
    return (
      fewerPayees &&
      next.name === old.name &&
      next.expiresAt <= old.expiresAt &&
      isWithin(next.perPayment, old.perPayment) &&
      isWithin(next.perDay, old.perDay) &&
      (!old.perMonth || isWithin(next.perMonth, old.perMonth)) &&
      (!next.anySeller || isWithin(next.anySeller, old.anySeller))
    )
  },
  form: 'elsewhere',
})

/** While this is set, the agent's payments are denied. It keeps its terms and its tokens. */
export const agentPause = defineRule({
  subject: AgentId,
  value: flag,
  describe: (next, id) => `${next ? 'Pause' : 'Resume'} agent ${id}`,
  tightens: switchesOn,
  form: 'elsewhere',
})

/** Asks for a token for an agent. Accepting it returns the token, and nothing is remembered. */
export const agentToken = define({
  subject: AgentId,
  value: z.strictObject({ name: AgentTerms.shape.name, replace: z.boolean() }),
  describe(next, id) {
    if (!next) return `Give agent ${id} no token`
    const token = next.replace ? 'a new token, and end its other tokens' : 'one more token'
    return `Give the agent "${next.name}" (${id}) ${token}`
  },
  tightens: (_old, next) => next === undefined,
})

/** The owner's word that no agent will retry a payment whose order was lost, if it was made before this time. */
export const noRetries = define({
  subject: single,
  value: z.strictObject({ before: f.time }),
  describe: (next, _, { time }) =>
    next
      ? `Stop asking whether an agent is retrying a payment made before ${time(next.before)}`
      : 'Ask whenever an agent may be retrying a payment whose order was lost',
  tightens: (old, next) => (next?.before ?? 0) <= (old?.before ?? 0),
})
