import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'

// Which of several debts is meant: "invoice 2", "the smaller one", "the logo one".

export type Choice = { number?: number | undefined; which?: string | undefined }

/** It comes before the amount, which would take its figure. */
export const number = Slot.count(['invoice (number|no [.]|#) {@:count}|invoice (@: 1|2|3|4|5|6|7|8|9)'])

export const WHICH =
  'the (which: small|smaller|smallest|big|bigger|biggest|larger|largest|first|old|older|oldest|earlier|second|new|newer|newest|latest|last|{topic}) (one|invoice|debt|loan)'

export const which = Slot.custom({
  schema: z.string().max(200),
  read: (said, name) => said.word(name) || undefined,
  find: [WHICH],
})

const bySize = (a: DebtRow, b: DebtRow): number => Number(a.amount - b.amount)
const byAge = (a: DebtRow, b: DebtRow): number => a.seq - b.seq

/** Words that pick by rank, each with the order and the place in it. */
const RANKS: [RegExp, typeof byAge, number][] = [
  [/^small(?:er|est)?$/, bySize, 0],
  [/^(?:big|bigger|biggest|larger|largest)$/, bySize, -1],
  [/^(?:first|old|older|oldest|earlier)$/, byAge, 0],
  [/^second$/, byAge, 1],
  [/^(?:new|newer|newest|latest|last)$/, byAge, -1],
]

/** The debts that the words pick. Words that fit no memo, or only debts too small for the `amount`, leave them all. */
export function chosen(debts: DebtRow[], { number, which = '' }: Choice, amount?: string): DebtRow[] {
  if (number !== undefined) return debts.filter((debt) => debt.number === number)
  const [, order, place = 0] = RANKS.find(([words]) => words.test(which)) ?? []
  const ranked = order && debts.toSorted(order).at(place)
  if (ranked) return [ranked]
  const fitting = debts.filter(({ memo }) => stems(which).some((word) => stems(memo).includes(word)))
  const left = Money.sum(fitting.map(({ leftAmount }) => leftAmount))
  return fitting[0] && left >= Money.from(amount ?? '0') ? fitting : debts
}
