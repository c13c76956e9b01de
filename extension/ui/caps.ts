import { BursarError } from '../../shared/errors.ts'
import * as Money from '../../shared/money.ts'

/** Refuses caps of which one could never be reached. Give them by their labels, the narrowest first. */
export function assertNested(caps: Record<string, string | undefined>): void {
  const set = Object.entries(caps).flatMap(([label, amount]) => (amount ? { label, amount } : []))
  for (const [index, inner] of set.entries()) {
    const outer = set[index + 1]
    if (!outer || Money.from(inner.amount) <= Money.from(outer.amount)) continue
    const [one, other] = [inner, outer].map(({ label, amount }) => `${Money.usdc(amount)} ${label}`)
    throw new BursarError('INVALID_REQUEST', `${one} is more than ${other}. Lower the first, or raise the second.`)
  }
}
