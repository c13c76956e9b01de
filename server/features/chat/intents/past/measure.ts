import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Filter, MAX_LIMIT } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { describeAnswer, describeItem } from '../../../query/wording.ts'
import type { Outcome, Turn } from '../../definition.ts'

const Measure = z.enum(['average', 'smallest', 'first'])

/** Something that is worked out from the items of a query, and is none of its shapes. */
export type Measure = z.infer<typeof Measure>

const ONE = '(payment|payments|expense|purchase|transaction|transfer|invoice|amount|size|one|time)'

export const measure = Slot.custom({
  schema: Measure,
  read: (said) => Measure.options.find((name) => said.has(`measure_${name}`)),
  find: [
    `(measure_average: (average|typical|usual|mean|avg) [{noun}] ${ONE}|[on average] (per|each) (payment|purchase|transaction|time) [on average])
      |(measure_smallest: (smallest|cheapest|lowest|least expensive) [${ONE}])
      |(measure_first: [very] (first|earliest|oldest) [ever] (${ONE}|pay|paid|send|sent|spend|buy|thing)|start paying)`,
  ],
})

/** The total of all that fits, and then its average, its smallest item or its first. */
export async function tellMeasure(turn: Turn, filter: Filter, wanted: Measure, today: string): Promise<Outcome> {
  const found = await run(turn.at, { filter, shape: { type: 'list', limit: wanted === 'average' ? 1 : MAX_LIMIT } })
  const { total, count, items } = found
  const head = describeAnswer({ filter, shape: { type: 'total' } }, { ...found, items: [] }, today)
  if (count === 0) return { reply: head }
  if (wanted === 'average')
    return { reply: `${head}\nThat is ${Money.usdc(Money.toCents(total / BigInt(count)))} each on average.` }
  if (count > items.length)
    return { reply: `I can’t find the ${wanted} among ${counted(count, 'item')}. Ask about a shorter time.` }
  const item = items.reduce((best, one) => (wanted === 'first' || one.amount < best.amount ? one : best))
  return { reply: `${head} The ${wanted}:\n• ${describeItem(item)}`, mentioned: [item.id] }
}
