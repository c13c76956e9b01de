import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Slot from '../../../intent/slot.ts'
import { IN_A_YEAR, Period } from './rates.ts'

// Money that a question only supposes: "if Acme pays me 1,500", "with 200 a month for a car".

const Flow = z.object({ amount: f.amount, every: Period.optional() })
export type Flow = z.infer<typeof Flow>

function flow(find: (sum: string) => string): Slot.Slot<Flow> {
  return Slot.custom({
    schema: Flow,
    read: (said, name) =>
      said.has(name)
        ? { amount: said.amount(name), every: Period.safeParse(said.word(`${name}_every`)).data }
        : undefined,
    find: [find('[about|around|like|the|my|another|an extra] {@:number}')],
  })
}

const every = (name: string): string => `[(a|per|each|every|/) (${name}_every: day|week|month|year)]`
const WHEN = '[(tomorrow|(next|this) (week|month))|on the {ordinal}|on {date}]'
const PAY = '(salary|paycheck|paycheque|income|wages|wage|loan|stipend|refund|bonus|invoice|scholarship|payday)'
const ARRIVES = '[is] (comes in|come in|coming in|coming|came in|lands|land|arrives|clears|comes through)'

/** Money that would come in. */
export const gain = flow(
  (sum) => `([{known}|he|she|they] (pays [me|us]|(pay|paid|sends|send|gives|owes) (me|us)) [back] ${sum}
    |((get|getting|got|am|be) paid|am getting|will get|i get|earn|earning|make|making|receive|expecting|expect|bring in|land) [a|an] ${sum}|${PAY} [is|of|was] ${sum}
    |${sum} ([{noun}|invoice] [from {known}] ${ARRIVES}|from {known}|${PAY})) ${every('gain')} [,] [${ARRIVES}] ${WHEN}`,
)

/** Money that would go out. */
export const cost = flow(
  (sum) => `[(pay|paid|send|give) {known}] ${sum} [more|extra] ${every('cost')} [(to|for) {known}]`,
)

/** What a flow comes to within some days. */
export function within(one: Flow | undefined, days: number): bigint {
  if (!one) return 0n
  const amount = Money.from(one.amount)
  if (!one.every) return amount
  return amount * BigInt(Math.round((days * Number(IN_A_YEAR[one.every])) / 365) || 1)
}

export function describeFlow({ amount, every }: Flow): string {
  return `${Money.display(amount)}${every ? ` a ${every}` : ''}`
}

/** The money that a change would take from the vault or bring to it, while that change still waits. */
export function waitingFlows({ change }: Scene): { cost?: Flow; gain?: Flow } {
  const frames = change?.stage === 'waiting' ? change.frames : []
  const amounts = frames.flatMap(({ slots }) => f.amount.safeParse(slots.amount).data ?? [])
  const when = frames[0]?.slots.when as { every?: Period; interval?: number } | undefined
  if (!amounts[0] || (when?.interval ?? 1) > 1) return {}
  const one = { amount: Money.format(Money.sum(amounts.map(Money.from))), every: when?.every }
  if (/^(?:pay|schedule|addBill|iOwe)$/.test(change?.intent ?? '')) return { cost: one }
  return /^(?:addLead|owedToMe|sendInvoice)$/.test(change?.intent ?? '') ? { gain: one } : {}
}

export type Supposed = { cost?: Flow | undefined; gain?: Flow | undefined }

/** What some funds would be after the money that is supposed, as a sentence. Undefined if none is. */
export function describeSupposed(funds: bigint, { cost, gain }: Supposed, days: number): string | undefined {
  if (!cost && !gain) return undefined
  const left = funds + within(gain, days) - within(cost, days)
  const part = (one: Flow | undefined, way: string): string[] =>
    one ? [`${describeFlow(one)} ${way}${one.every ? ` (${Money.display(within(one, days))} in all)` : ''}`] : []
  const parts = [...part(gain, 'coming in'), ...part(cost, 'going out')].join(' and ')
  return `With ${parts}, ${left < 0n ? `you would be ${Money.usdc(-left)} short` : `that would be ${Money.usdc(left)}`}.`
}
