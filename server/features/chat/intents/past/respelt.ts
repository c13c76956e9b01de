import { isSlip } from '../../../intent/grammar/slip.ts'
import * as Categories from '../../../ledger/categories.ts'
import { type Filter, MAX_LIMIT } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import type { Turn } from '../../definition.ts'

/** A shorter word is part of too many others. */
const SHORTEST_PART = 4

/** A list may lack its commas, as "groceries coffee and dinner" does. No note holds such words together, but some hold each. */
export async function unjoined({ at }: Turn, { direction, source }: Filter, topics: string[]): Promise<string[]> {
  const isNoted = async (words: string): Promise<boolean> =>
    (await run(at, { filter: { direction, source, words }, shape: { type: 'count' } })).count > 0
  const all = []
  for (const topic of topics.flatMap((one) => one.split(' plus '))) {
    const words = topic.split(' ')
    let isList = topics.length > 1 && words.length > 1 && !(await isNoted(topic))
    for (const word of words) isList &&= Boolean(Categories.named(word)) || (await isNoted(word))
    all.push(...(isList ? words : [topic]))
  }
  return all
}

/**
 * A topic as it was meant, if no note holds it. That is the word of a recent note or a category that is one slip away,
 * or else the only word of a note that is a part of it or ends with it: "support" for "support work", "website" for "site".
 */
export async function respelt({ at }: Turn, { direction, source, party }: Filter, topic: string): Promise<string> {
  if (Categories.of(topic) || topic === Categories.OTHER) return topic
  const { count } = await run(at, { filter: { direction, source, words: topic }, shape: { type: 'count' } })
  if (count > 0) return topic
  const { items } = await run(at, { filter: { direction, source, party }, shape: { type: 'list', limit: MAX_LIMIT } })
  const noted = [...new Set(items.flatMap(({ note }) => note.toLowerCase().match(/\p{L}+/gu) ?? []))]
  const typed = topic.toLowerCase()
  const parts = typed.split(' ').filter((part) => part.length >= SHORTEST_PART)
  const [near, another] = noted.filter((word) => parts.some((part) => word.endsWith(part)))
  return [...noted, ...Categories.NAMES].find((word) => isSlip(typed, word)) ?? (another ? undefined : near) ?? topic
}
