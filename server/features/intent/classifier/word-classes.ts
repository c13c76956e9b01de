import * as Categories from '../../ledger/categories.ts'

/** Words that can stand in for each other, so that what is learnt of one holds for the rest. */
const CLASSES = {
  month: `jan feb mar apr jun jul aug sep sept oct nov dec january february march april june july august september october
    november december`,
  day: 'monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri tomorrow tmrw',
  period: 'day week month year mo yr',
  ordinal: 'st nd rd th',
  person: '<name> him her them',
  subject: 'he she they',
}

const CLASS_OF = new Map([
  ...Categories.KNOWN_WORDS.map((word) => [word, 'purpose'] as const),
  ...Object.entries(CLASSES).flatMap(([name, words]) => words.split(/\s+/).map((word) => [word, name] as const)),
])

export function classOf(word: string): string | undefined {
  return CLASS_OF.get(word)
}
