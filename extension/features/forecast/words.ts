import * as Money from '../../../shared/money.ts'

/** A balance in whole cents, which may be below zero. What is lacking keeps every digit. */
export function signed(figure: string): string {
  const amount = Money.from(figure)
  return amount < 0n ? `−${Money.display(-amount)}` : Money.display(Money.downToCents(amount))
}
