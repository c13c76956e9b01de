import * as Categories from '../../ledger/categories.ts'
import type { Fact } from './answer.ts'

/** The figures that count every kind of spending. */
const OF_ALL: readonly Fact[] = ['observations', 'inAndOut', 'largest', 'weekly', 'cushion', 'lasts']
const SUBJECT =
  /(?<=\b(?:on|for|about) (?:my |the )?)\w+(?: out)?|\w+(?: out)?(?= (?:budget|spend|spending|costs|bill)\b)/gi

/** The kind of spending that a question is about, if it names just one: "what should I budget for food?". */
export function categoryAsked(text: string): string | undefined {
  const [only, another] = new Set(
    text
      .toLowerCase()
      .match(SUBJECT)
      ?.filter((words) => Categories.named(words) ?? Categories.of(words)),
  )
  return another ? undefined : only
}

/** The figures for a question about one category: what it took stands in for those of all spending. */
export function ofOneCategory(facts: readonly Fact[]): Fact[] {
  return [...new Set(facts.map((fact) => (OF_ALL.includes(fact) ? 'weight' : fact)))]
}
