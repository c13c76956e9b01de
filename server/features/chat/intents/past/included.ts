import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { nameOf } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Filter } from '../../../query/query.ts'
import { describeFilter } from '../../../query/wording.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { askedBefore, isNew } from './carried.ts'
import { totalOf, totalOfAll } from './left-out.ts'
import { ADDING } from './time.ts'

// "Including rent" narrows nothing. The figure holds the rent already, or else the rent is to be added to it.

const MAX_INCLUDED = 8

const Included = z.object({ name: f.line(80), isPayee: z.boolean() })
export type Included = z.infer<typeof Included>

const ONE = '[my|the] ({included:topic} [job|gig|project|money|payment|payments]|{includedPayee:known})'
export const INCLUDED = `${ONE} [(and|,) ${ONE}]`

export const included = Slot.custom({
  schema: z.array(Included),
  read(said) {
    const named = [
      ...said.each('included').map((one) => ({ name: one.text('included'), isPayee: false })),
      ...said.each('includedPayee').map((one) => ({ name: nameOf(one.payee('includedPayee').party), isPayee: true })),
    ]
    const before = (isNew(said) ? [] : (askedBefore(said.scene).included ?? [])) as Included[]
    const all = new Map([...before, ...named].map((one) => [one.name, one]))
    if (named[0] && all.size > MAX_INCLUDED) throw new Question('That is too many to add. Ask for a breakdown instead.')
    return named[0] && [...all.values()]
  },
  find: [`(marked: ${ADDING}) ${INCLUDED}|[with] ${ONE} (marked: included)`],
})

/** Says whether what fits the filters holds each of the extras and, if not, what it comes to with them. */
export async function withIncluded(
  turn: Turn,
  filters: Filter[],
  extras: ({ name: string } & Pick<Filter, 'party' | 'category' | 'words' | 'except'>)[],
): Promise<Outcome[]> {
  if (!filters[0] || !extras[0]) return []
  const { direction, source, span } = filters[0]
  const parts = []
  for (const { name, ...extra } of extras) {
    const filter = { direction, source, span, ...extra }
    parts.push({ name, filter, total: await totalOf(turn, filter) })
  }
  const [some, none] = [parts.filter(({ total }) => total > 0n), parts.filter(({ total }) => total === 0n)]
  const unknown = none.map(({ filter }) => ({ reply: `${describeFilter(filter)} in that time: nothing to add.` }))
  if (!some[0]) return unknown
  const each = list(some.map(({ name, total }) => `${name} (${Money.usdc(total)})`))
  const all = await totalOfAll(turn, [...filters, ...some.map(({ filter }) => filter)])
  if (all === undefined) return [{ reply: `There are too many items to tell whether that includes ${each}.` }]
  const isCounted = all === (await totalOfAll(turn, filters))
  return [
    { reply: isCounted ? `That includes ${each}.` : `With ${each}, the total is ${Money.usdc(all)}.` },
    ...unknown,
  ]
}
