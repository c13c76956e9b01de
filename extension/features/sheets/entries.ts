import type { Payment } from '../../../shared/api/payments.ts'
import type { Run, RunRow } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'

/** A row of a run with its payment. */
export type Entry = RunRow & { payment: Payment }

export function entriesOf({ rows, payments }: Run): Entry[] {
  return rows.flatMap((row, index) => (payments[index] ? { ...row, payment: payments[index] } : []))
}

/** A sheet's row is a plain transfer to the vault, so no other kind of action may be signed as one. */
export function isSignable({ included, payment }: Entry): boolean {
  return included && payment.kind === 'payment' && payment.status === 'held' && payment.verdict !== 'deny'
}

export function totalOf(rows: readonly { amount: string }[]): bigint {
  return Money.sum(rows.map(({ amount }) => Money.from(amount)))
}
