import type { Decision, Reason } from '../../shared/api/payments.ts'

/** What an agent is told of the reasons that depend on no amount and on none of the owner's limits. */
const ALWAYS_TOLD: Record<string, string> = {
  INVALID_PAYEE: 'Money sent to this address would be lost.',
  PAYEE_BLOCKED: 'The owner does not allow payments to this payee.',
  NO_VAULT: 'The owner has no vault yet.',
  FROZEN: 'The owner has asked for a freeze, so no payment is accepted.',
  AGENT_ENDED: 'This agent was revoked or has expired.',
  AGENT_PAUSED: 'The owner has paused this agent.',
  NEW_PAYEE: 'The owner has never paid this address or approved a payment to it, and it is not marked as trusted.',
}

/** What it is told of other reasons, and only while it keeps within its own terms. None of these has a figure. */
const TOLD_WITHIN_TERMS: Record<string, string> = {
  INSUFFICIENT_FUNDS: 'The vault does not hold enough for this.',
  BELOW_RESERVE: 'This would dip into money that the owner has set aside.',
  LOOKALIKE: 'This looks like an address that the owner knows, but it is a different one.',
  NAME_CHANGED: 'This name now points to another address than it did before.',
  REPEAT: 'The same amount was ordered for this payee in the last 10 minutes.',
}

const OWNERS_RULE = 'The owner wants to be asked about this payment.'

/**
 * A verdict as a connected agent may see it. It is told its own terms in full, and never one of the owner's figures.
 * Once a request is outside its own terms, the answer no longer depends on the owner's funds or limits.
 */
export function forAgent({ verdict, reasons, used }: Decision): Decision {
  const own = reasons.filter(({ of }) => of === 'agent')
  const told = new Map<string, Reason>()
  for (const reason of reasons) {
    const { code } = reason
    const withinTerms = own.length === 0 ? (TOLD_WITHIN_TERMS[code] ?? OWNERS_RULE) : undefined
    const message = ALWAYS_TOLD[code] ?? withinTerms
    if (reason.of === 'agent') told.set(code, reason)
    else if (message) told.set(code, { code, message })
  }
  return { verdict, reasons: [...told.values()], used: used.filter(({ kind }) => kind === 'agent') }
}
