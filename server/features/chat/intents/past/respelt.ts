import { isSlip } from '../../../intent/grammar/slip.ts'
import * as Categories from '../../../ledger/categories.ts'
import { type Filter, MAX_LIMIT } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import type { Turn } from '../../definition.ts'

/** A topic as it was meant: if no note holds it, the word of a recent note or a category that is one slip away. */
export async function respelt({ at }: Turn, { direction, source }: Filter, topic: string): Promise<string> {
  if (Categories.of(topic) || topic === Categories.OTHER) return topic
  const { count } = await run(at, { filter: { direction, source, words: topic }, shape: { type: 'count' } })
  if (count > 0) return topic
  const { items } = await run(at, { filter: { direction, source }, shape: { type: 'list', limit: MAX_LIMIT } })
  const noted = items.flatMap(({ note }) => note.toLowerCase().match(/\p{L}+/gu) ?? [])
  const meant = [...noted, ...Categories.NAMES].find((word) => isSlip(topic.toLowerCase(), word))
  return meant ?? topic
}
