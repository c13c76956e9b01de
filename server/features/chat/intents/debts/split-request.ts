import * as Money from '../../../../../shared/money.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Values } from '../../../intent/slot.ts'
import type { Split } from './drafted.ts'
import { ONLY_ONCE } from './repeats.ts'
import { named, weighted } from './shares.ts'
import { type slots, wholeBill } from './split-slots.ts'
import { partOf } from './sums.ts'

const IN_HALF = 'I took it that only the two of you share it. If there are more, say “it is 3 ways”, for instance.'

/** The split that some words come to. */
export function splitOf(said: Values<typeof slots>): Split & { remark?: string | undefined } {
  const { payer, ways, share, ownPart, ratio, memo, date, due, instead } = said
  const [theirs, weights] = [named(said.theirs, said.others), named(said.weights, said.others)]
  // Whoever is paid for by somebody else owes nothing.
  const others = said.others.filter((name) => weights[name] !== '0/1')
  const [first = '', another] = others
  const stray = Object.keys(theirs).find((name) => !others.includes(name))
  if (stray) throw new Question(`${stray} is not in this split. Say it again with everyone’s name.`)
  const total = wholeBill(said)
  // Where somebody else paid, the other people need no names.
  if (!payer && ways !== undefined && ways !== said.others.length + 1)
    throw new Question(
      `That is ${ways} ways, but with you I count ${said.others.length + 1}. Say it again with everyone’s name.`,
    )
  const fixed = { ...weighted(total, others, theirs, weights), ...theirs }
  const isUneven = Object.keys(fixed).length > 0
  const part = ownPart ?? ratio ?? (payer && ways ? `1/${ways}` : undefined)
  const own =
    share ??
    (isUneven && !another ? Money.format(Money.left(total, Money.from(fixed[first] ?? '0'))) : undefined) ??
    (part && Money.format(partOf(total, part)))
  return {
    total: Money.format(total),
    with: others,
    paidBy: payer,
    share: own,
    fixed: isUneven && another ? fixed : undefined,
    memo,
    date,
    due,
    instead,
    remark: said.doubt ?? (said.repeats && ONLY_ONCE) ?? (said.halved && !own && !another ? IN_HALF : undefined),
  }
}
