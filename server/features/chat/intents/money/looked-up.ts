import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { nameOf, type Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { Span } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { describeFilter, describeSpan } from '../../../query/wording.ts'
import type { Turn } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { spanOf } from '../past/filter.ts'
import { priceOf } from './price.ts'
import { BILL } from './spoken-sums.ts'

// A figure that a sum only names: "25% of what Acme paid me", "20% of my rent".

export const NAMED = `[my|the] (bill: ${BILL})|(my (income: income|earnings)|(what|everything) {payer:known} [has] (income: paid me)|what i [have] (income: earned|made) [so far]|[the|my] (latest: last|latest) [{payer:known}] (income: payment|invoice)) [{span}]`

export const naming = {
  latest: Slot.flag('(last|latest) [{payer:known}] (income: payment|invoice)'),
  job: Slot.text(['(the|that) {payer:known} {@:thing}']),
  payer: Slot.knownPayee(['{@:known}']),
  income: Slot.flag('income|earnings|revenue|earned|made|came in|paid me|pay me'),
  outgoing: Slot.flag('i (paid|sent|spent)|spending|expenses'),
  bill: Slot.text([`(@: ${BILL})`]),
  span: Slot.custom({
    schema: Span,
    find: ['(earlier: (that|the same) (quarter|month|year|period))|{span}'],
    read: (said, name) =>
      said.has('earlier') ? Span.safeParse(said.scene.last?.frames.at(-1)?.slots.span).data : spanOf(said, name),
  }),
}

/** The figure that was named, and a sentence that says where it is from. Undefined if none was, or none is known. */
export async function lookUp(
  turn: Turn,
  { latest, payer, job, income, outgoing, bill, span }: Slot.Values<typeof naming>,
): Promise<{ amount: string; source: string } | undefined> {
  if (turn.memoryOff) return undefined
  const price = bill && !span ? await priceOf(turn, bill) : undefined
  if (price) return { amount: Money.format(price.amount), source: price.source ?? '' }
  if (!(income ?? outgoing ?? job)) return undefined
  const direction = outgoing || bill ? 'out' : 'in'
  const filter = { direction, party: payer && nameOf(payer), words: job ?? bill, span } as const
  const [last] = latest ? (await run(turn.at, { filter, shape: { type: 'any' } })).items : []
  if (last)
    return { amount: Money.format(last.amount), source: `That was the last one, on ${Dates.format(last.date)}.` }
  const { total } = await run(turn.at, { filter, shape: { type: 'total' } })
  const source = `${describeFilter(filter)} ${describeSpan(span, todayOf(turn))}: ${Money.usdc(total)}.`
  return { amount: Money.format(total), source }
}

/** The amount of the last payment to someone. */
export async function lastPaidTo(turn: Turn, payee: Party): Promise<bigint | undefined> {
  const filter = { direction: 'out', party: nameOf(payee) } as const
  return turn.memoryOff ? undefined : (await run(turn.at, { filter, shape: { type: 'any' } })).items[0]?.amount
}
