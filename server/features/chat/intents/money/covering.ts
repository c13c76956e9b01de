import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { figuresOf } from '../../../advice/figures.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import type { Turn } from '../../definition.ts'
import { billsAbout } from '../coming/listing.ts'
import { pending } from '../schedules/pending.ts'
import type { Flow } from './flows.ts'
import { flowsOf } from './price.ts'
import { monthlyOf } from './repeating.ts'
import { billsIn } from './spoken-sums.ts'
import { describeNeeded, otherAmounts, RATE, UNIT, unitOf } from './worked.ts'

// How much work pays for some costs: "how many hours at 55 to cover rent plus 500?"

const Covering = z.object({
  rate: f.amount,
  unit: z.string(),
  amounts: z.array(f.amount),
  unpriced: z.array(z.string()),
  /** All the bills that repeat, or all the usual spending. */
  all: z.enum(['bills', 'spending']).optional(),
})
type Covering = z.infer<typeof Covering>

export const HOW_MANY = `how many [billable] (needed: ${UNIT})`

export const covering = Slot.custom({
  schema: Covering,
  read(said): Covering | undefined {
    const [asked, price] = [seek(said, HOW_MANY), seek(said, RATE)]
    if (!asked || !price) return undefined
    const [unit = 'hour', per = unit] = [unitOf(asked.word('needed')), unitOf(price.word('per'))]
    const isOnBills = /^(?:addBill|listSchedules|schedule)$/.test(said.scene.last?.intent ?? '')
    const isBills =
      seek(said, '[my|the] (bills|fixed costs)') ?? (isOnBills && seek(said, 'cover (that|those|them|all)'))
    const all = isBills ? 'bills' : seek(said, 'my (costs|expenses|spending)|break even') && 'spending'
    // Read with the rest, the rate would pass for the price of the first bill.
    const [, costs = ''] = /\b(?:cover|pay|afford)\b(.*)/i.exec(said.line.text) ?? []
    const unpriced = billsIn({ line: Line.of(costs, said.scene) })
    if (unit !== per || !(all ?? unpriced[0])) return undefined
    return { rate: price.amount('rate'), unit, amounts: otherAmounts(said, price), unpriced, all }
  },
})

async function costsOf(turn: Turn, all: Covering['all']): Promise<Flow[]> {
  if (!all || turn.memoryOff) return []
  if (all === 'spending') {
    const { spent } = await figuresOf(turn.context, turn.at)
    return [{ way: 'out', amount: Money.format(spent.total), what: 'the last 30 days' }]
  }
  const regular = [...(await billsAbout(turn.at)), ...(await Schedules.all(turn.at)), ...(await pending(turn.at, {}))]
  return regular.flatMap(({ amount, when: { every, interval }, ...one }): Flow[] => {
    const monthly = Money.format(monthlyOf([{ way: 'out', amount, every, interval }]))
    return every ? [{ way: 'out', amount: monthly, what: 'name' in one ? one.name : 'a schedule' }] : []
  })
}

export async function describeCovering(turn: Turn, { rate, unit, amounts, unpriced, all }: Covering): Promise<string> {
  const supposed = [...(await costsOf(turn, all)), ...amounts.map((amount): Flow => ({ way: 'out', amount }))]
  const { flows, source } = await flowsOf(turn, { supposed, unpriced }, { forecast: false })
  const total = Money.sum(flows.map(({ amount }) => Money.from(amount)))
  if (total === 0n) return 'I don’t know what that costs. Ask “how many hours at 60 make 900?”, for instance.'
  const parts = flows.map(({ amount, what }) => `${Money.display(amount)}${what ? ` for ${what}` : ''}`)
  return [describeNeeded(Money.format(total), rate, unit), `That counts ${list(parts)}.`, source]
    .filter(Boolean)
    .join(' ')
}
