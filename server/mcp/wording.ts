import type { Purchase } from '../../shared/api/agents.ts'
import type { Decision, Payment, Status } from '../../shared/api/payments.ts'

const ENDED = 'Nothing was paid. To order it again, use a new idempotencyKey.'
const UNDER_WAY = 'Approved and on its way. Do not order it again; get_payment tells when it is confirmed.'
const STOPPING =
  'It is being stopped, but may still be paid. Do not order it again until get_payment shows how it ended.'
const MAY_BE_PAID = 'Bursar no longer sends it, but it may still be paid. Ask the owner before you order it again.'

const STATUSES: Record<Status, string> = {
  held: 'This is waiting for the owner, who has been asked. Nothing is paid yet. Do not order it again; check with get_payment.',
  queued: UNDER_WAY,
  submitted: UNDER_WAY,
  confirmed: 'Paid.',
  denied: 'Denied. Nothing was paid.',
  rejected: 'The owner rejected it. Nothing was paid. Do not order it again.',
  failed: `It failed. ${ENDED}`,
  expired: `It expired. ${ENDED}`,
  cancelled: `It was cancelled. ${ENDED}`,
}

const PREVIEWS = { approve: 'It would be paid.', hold: 'It would wait for the owner.', deny: 'It would be denied.' }

function listReasons({ reasons }: Decision): string {
  return reasons.map(({ code, message }) => ` ${code}: ${message}`).join('')
}

/** What a payment's state means for the agent, and what to do next. */
export function ofPayment(payment: Payment): string {
  const { status, note, stopping, mayStillBePaid } = payment
  const state = stopping ? STOPPING : mayStillBePaid ? MAY_BE_PAID : STATUSES[status]
  return state + (status === 'held' || status === 'denied' ? listReasons(payment) : note ? ` ${note}` : '')
}

export function ofPreview(decision: Decision): string {
  return PREVIEWS[decision.verdict] + listReasons(decision)
}

export function ofPurchase(purchase: Purchase): string {
  const { status, headers } = purchase
  if (status === 'submitted' && headers) return 'Repeat the request to the seller now, with these headers.'
  const pending = status === 'held' || status === 'queued' || status === 'submitted'
  return ofPayment(purchase) + (pending ? ' Then call pay_x402 again, with the same arguments, for the headers.' : '')
}
