import type { Reason } from '../../shared/api/payments.ts'
import * as Money from '../../shared/money.ts'
import { type Ceiling, headroom } from './ceiling.ts'
import type { Check } from './check.ts'
import type { Input } from './input.ts'
import { findingsOf, isCeiling } from './policy.ts'

/** A ceiling, the code of its check, and what is left under it. */
export type Bound = Ceiling & { code: string; left: bigint }

/** How much would pass a list of checks now. */
export type Room = {
  /** The most in all, over any number of requests. */
  total: bigint
  /** The most in one request. */
  each: bigint
  /** An objection that stands whatever the amount. With one, there is no room. */
  objection: Reason | undefined
  /** The ceilings that decide `total`: more than one if they are level. */
  binding: Bound[]
  bounds: Bound[]
}

/** The room that these checks leave for requests like the input's. The input's own amounts play no part. */
export function roomUnder(checks: readonly Check[], input: Input): Room {
  const bounds: Bound[] = []
  let objection: Reason | undefined
  for (const check of checks) {
    const { code } = check
    for (const finding of findingsOf(check, input)) {
      if (isCeiling(finding)) bounds.push({ ...finding, code, left: Money.left(headroom(finding, input), 0n) })
      else objection ??= typeof finding === 'string' ? { code, message: finding } : { code, ...finding }
    }
  }
  if (objection) return { total: 0n, each: 0n, objection, binding: [], bounds }

  const lowest = (amounts: bigint[]): bigint => amounts.reduce((a, b) => Money.min(a, b), Money.MAX)
  const each = lowest(bounds.filter(({ on }) => on !== 'count').map(({ left }) => left))
  function totalUnder({ on, left }: Bound): bigint {
    if (on === 'total' || left === 0n) return left
    return on === 'count' && each > 0n ? left * each : Money.MAX
  }
  const total = lowest(bounds.map(totalUnder))
  const binding = bounds.filter((bound) => totalUnder(bound) === total)
  return { total, each: Money.min(each, total), objection, binding, bounds }
}
