import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { plan } from '../../../debts/record.ts'
import * as Line from '../../../intent/grammar/line.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Split } from './drafted.ts'
import { splitOf } from './split-request.ts'
import { sumSlots } from './sum-slots.ts'
import { partOf } from './sums.ts'

// Questions about a debt whose answer is a sum: "what is my share?", "how long will that take?"

const PACE = '{each:amount} (a|per|every|each) (pace: week|month)'
const HOW_LONG = /\bhow (?:long|many (?:more )?(?:months|weeks|payments))\b/

export const WORKINGS = `(what|how much) (is|was) (my [own] (share|part|bit|half|portion)|mine) [of (it|that)] [again]
  |[if (i|they|{person}) (pay|pays|paid) ${PACE} [,]] (how long ((will|would|does) (it|that) take [me|{pronoun}] [to (pay|clear) [it] [off|back]]|(until|till) it is paid [off])|how many [more] (months|weeks) [to go|left|is that|(will|would) (it|that) take]) [at ${PACE}]`

export const workingSlots = {
  /** The split that "my share" is of. */
  split: Slot.custom({
    schema: z.custom<Split>(),
    read({ line, scene: { change } }) {
      const isKnown = change?.intent === 'splitBill' && change.stage !== 'asked'
      const slots = isKnown ? change.frames.at(-1)?.slots : undefined
      const isAsked = /\b(?:my (?:own )?(?:share|part|bit|half|portion)|mine)\b/.test(Line.words(line))
      return slots && isAsked ? Slot.orNothing(() => splitOf(slots as Parameters<typeof splitOf>[0])) : undefined
    },
  }),
  parts: Slot.count(['{@:count} [equal|monthly|weekly] (instalments|installments|payments|parts)']),
  pace: {
    ...sumSlots.pace,
    find: [PACE],
    read(said, name) {
      const agreed = sumSlots.pace.schema.safeParse(said.scene.change?.frames[0]?.slots.pace).data
      return sumSlots.pace.read(said, name) ?? (HOW_LONG.test(Line.words(said.line)) ? agreed : undefined)
    },
  } as typeof sumSlots.pace,
}

export type Workings = Slot.Values<typeof workingSlots>

export async function describeShare(at: Scope, split: Split): Promise<string> {
  const { share = 0n } = await plan(at, split)
  return `Your share is ${Money.usdc(share)} of the ${Money.display(split.total)}.`
}

/** What is `left` of a debt, in so many parts or at so much a time. */
export function describeParts(left: bigint, { parts, pace }: Workings): string[] {
  if (left === 0n) return []
  if (parts) return [`In ${counted(parts, 'part')}, that is ${Money.usdc(partOf(left, `1/${parts}`))} each.`]
  if (!pace) return []
  const each = Money.from(pace.amount)
  return [
    `At ${Money.usdc(each)} a ${pace.period}, that takes ${counted(Number((left + each - 1n) / each), pace.period)}.`,
  ]
}
