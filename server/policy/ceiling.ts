import type { Reason } from '../../shared/api/payments.ts'
import * as Money from '../../shared/money.ts'
import type { Input, Request, Tally } from './input.ts'

/** Why a check objects, in words for the owner. */
export type Objection = string | Omit<Reason, 'code'>

/** The running total that the owner's budgets count. A connected agent's own total is named after its actor. */
export const PAYMENTS = 'payments'
/** The running total of deposits into markets. */
export const DEPOSITS = 'allocation'

/** The last `span` milliseconds of a running total. */
export type Window = { scope: string; span: number }

export function windowKey({ scope, span }: Window): string {
  return `${scope}/${span}`
}

/** What a ceiling's objection can quote. */
type Excess = {
  amount: bigint
  total: bigint
  /** The order's total as the subject of a sentence: "60", or "65 in all" for several payments. */
  order: string
  left: bigint
  spent: Tally
}

/**
 * The most that may be asked for. Limits, budgets, counts and cooldowns are all ceilings, for the owner, for agents
 * and for Earn. A verdict compares a request with them, and "may still spend" is the lowest of them.
 *
 * @example A cooldown of a minute: `{ on: 'count', max: 1n, window: { scope: PAYMENTS, span: MINUTE }, … }`
 */
export type Ceiling = {
  /** What it bounds: one request's amount, or the total or the number of requests in an order. */
  on: 'amount' | 'total' | 'count'
  max: bigint
  /** With a window, what was spent in that window comes off `max`. */
  window?: Window
  /** When `max` next rises, if the check knows. */
  risesAt?: number | undefined
  /** Its name as the subject of a sentence, such as "Your budget of 100 USDC a day". */
  label: string
  objection(excess: Excess): Objection
}

/** A window that was not loaded throws, so that its check does not pass. */
function spentUnder({ window }: Ceiling, { spent }: Input): Tally {
  const tally = window ? spent[windowKey(window)] : { amount: 0n, count: 0 }
  if (!tally) throw new Error('What was spent in this window is unknown.')
  return tally
}

/** What is left under a ceiling. It is negative if the ceiling was lowered below what is already spent. */
export function headroom(ceiling: Ceiling, input: Input): bigint {
  const { amount, count } = spentUnder(ceiling, input)
  return ceiling.max - (ceiling.on === 'count' ? BigInt(count) : amount)
}

function orderInWords({ total, count }: Request): string {
  return count > 1 ? `${Money.display(total)} in all` : Money.display(total)
}

/** The ceiling's objection, if the request is over it. */
export function objectionOf(ceiling: Ceiling, input: Input): Objection | undefined {
  const { request } = input
  const left = Money.left(headroom(ceiling, input), 0n)
  if (BigInt(request[ceiling.on]) <= left) return undefined
  const { amount, total } = request
  return ceiling.objection({ amount, total, order: orderInWords(request), left, spent: spentUnder(ceiling, input) })
}
