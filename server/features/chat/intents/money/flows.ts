import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scene } from '../../../intent/context.ts'
import type { Topic } from '../../../intent/dialogue.ts'
import * as Categories from '../../../ledger/categories.ts'
import { IN_A_YEAR, Period } from './rates.ts'

// Money that a question only supposes, and what it comes to.

export const Flow = z.object({
  way: z.enum(['in', 'out']),
  amount: f.amount,
  every: Period.optional(),
  /** The 2 of "every 2 weeks". */
  interval: z.int().min(2).optional(),
  /** One word for what it is, or for who pays it. */
  what: z.string().optional(),
  date: z.iso.date().optional(),
  /** The last day and the most payments of one that repeats. */
  until: z.iso.date().optional(),
  times: z.int().optional(),
  /** Set where a cost comes on top of the usual spending, and does not stand for all of it. */
  extra: z.literal(true).optional(),
  /** Set where the words did not tell which way it goes, and it was taken for a cost. */
  assumed: z.literal(true).optional(),
  /** Set where the sum is by how much something goes up or down, or is one that is not paid after all. */
  change: z.enum(['more', 'less', 'none']).optional(),
})
export type Flow = z.infer<typeof Flow>

/** The name of a sum that is to stay in the vault. It is not free to spend, and is no cost either. */
export const BUFFER = 'buffer'

/** The time that an answer covers. */
export type Stretch = { today: string; days: number }

export function going(way: Flow['way'], flows: Flow[]): Flow[] {
  return flows.filter((flow) => flow.way === way)
}

const MONTHLY =
  /^(?:rent|mortgage|food|groceries|bills|utilities|insurance|subscriptions|salary|stipend|retainer|mrr|pension|allowance)$/

/** Over months, rent and food are monthly though nobody says so. */
export function regularly(flow: Flow): Flow {
  return !flow.every && !flow.times && MONTHLY.test(flow.what ?? '') ? { ...flow, every: 'month' } : flow
}

/** A daily cost over the days of a stay, as one sum. Any other flow is left as it is. */
export function overStay(flow: Flow, days = flow.times): Flow {
  if (flow.every !== 'day' || !days) return flow
  return { ...flow, amount: Money.format(Money.from(flow.amount) * BigInt(days)), every: undefined, times: 1 }
}

export function bufferOf(flows: Flow[]): bigint {
  return onceOf(flows.filter(({ what }) => what === BUFFER))
}

/** Without the buffer, what goes out. */
export function costsOf(flows: Flow[]): Flow[] {
  return going('out', flows).filter(({ what }) => what !== BUFFER)
}

function timesIn({ every, interval = 1, date, until, times = Infinity }: Flow, { today, days }: Stretch): number {
  const length = until ? Math.min(days, Calendar.daysBetween(today, until)) : days
  const left = length - (date ? Calendar.daysBetween(today, date) : 0)
  if (left < 0) return 0
  if (!every) return 1
  if (!date) return Math.min(times, Math.round((left * Number(IN_A_YEAR[every])) / 365 / interval) || 1)
  const unit = `${every}s` as const
  const whole = Temporal.PlainDate.from(date).until(Calendar.addDays(today, length), { largestUnit: unit })[unit]
  return Math.min(times, Math.floor(whole / interval) + 1)
}

/** What those of some flows come to that do not repeat. */
export function onceOf(flows: Flow[]): bigint {
  return Money.sum(flows.map(({ amount, every }) => (every ? 0n : Money.from(amount))))
}

/** What some flows come to within a time, whichever way they go. */
export function within(flows: Flow[], stretch: Stretch): bigint {
  return Money.sum(flows.map((flow) => Money.from(flow.amount) * BigInt(timesIn(flow, stretch))))
}

/** "900 a month for rent". Only a known kind of spending is named, since any other word may have been misread. */
export function describeFlow({ way, amount, every, interval, what }: Flow): string {
  if (what === BUFFER) return `${Money.display(amount)} to keep`
  const purpose = way === 'out' && what && Categories.of(what) ? ` for ${what}` : ''
  const rhythm = interval ? ` every ${interval} ${every}s` : ` a ${every}`
  return `${Money.display(amount)}${every ? rhythm : ''}${purpose}`
}

/** Some flows, with those `others` before them that they do not give again. */
export function together(others: Flow[], flows: Flow[] = []): Flow[] {
  return [...others.filter(({ amount }) => !flows.some((flow) => flow.amount === amount)), ...flows]
}

/** What some funds would be after the money that is supposed, as a sentence. Undefined if none is. */
export function describeSupposed(funds: bigint, flows: Flow[], stretch: Stretch): string | undefined {
  if (!flows[0]) return undefined
  const [gains, costs] = [going('in', flows), costsOf(flows)]
  const left = funds + within(gains, stretch) - within(costs, stretch)
  const part = (some: Flow[], way: string): string[] => {
    const sum = within(some, stretch)
    const total =
      some[0] && sum !== Money.from(some[0].amount)
        ? ` (${Money.display(sum)} ${stretch.days > 1 ? 'by then' : 'in all'})`
        : ''
    return some[0] ? [`${list(some.map(describeFlow))} ${way}${total}`] : []
  }
  const parts = [...part(gains, 'coming in'), ...part(costs, 'going out')].join(' and ')
  const result = left < 0n ? `you would be ${Money.usdc(-left)} short` : `that would be ${Money.usdc(left)}`
  const buffer = bufferOf(flows)
  const margin = left < buffer ? `${Money.display(buffer - left)} under` : `${Money.display(left - buffer)} over`
  const kept = buffer > 0n && `That is ${margin} the ${Money.display(buffer)} that you want to keep.`
  return [parts && `With ${parts}, ${result}.`, kept].filter(Boolean).join(' ')
}

/** The one day that a topic is about: when a bill is due or money is expected, or the day that a question looked to. */
export function dayOf(topic: Topic | undefined): string | undefined {
  const { when, ...slots } = topic?.frames.at(-1)?.slots ?? {}
  const days = [when, (when as { date?: unknown } | undefined)?.date, ...Object.values(slots)]
  return days.map((day) => z.iso.date().safeParse(day).data).find(Boolean)
}

const COSTS = /^(?:pay|schedule|iOwe|addBill|lend|withdraw|allocate)$/
const GAINS = /^(?:addLead|regularIncome|owedToMe|sendInvoice|deposit)$/

/**
 * The money that a change would take from the vault or bring to it, while that change still waits. A drafted bill is
 * among it only with `bills`, since `lookAhead` counts those.
 */
export function waitingFlows({ change }: Scene, { bills = false } = {}): Flow[] {
  return change?.stage === 'waiting' && (bills || change.intent !== 'addBill') ? flowsIn(change) : []
}

/** The money that a change moves, with its dates if it repeats. */
export function flowsIn({ intent, frames }: Topic): Flow[] {
  const way = COSTS.test(intent) ? 'out' : GAINS.test(intent) ? 'in' : undefined
  return frames.flatMap(({ slots: { amount, when, repeats, name, source } }) => {
    const { every = repeats, interval, date, until, times } = (when ?? {}) as Record<string, unknown>
    const dates = every ? { every, interval: interval === 1 ? undefined : interval, date, until, times } : {}
    return Flow.safeParse({ way, amount, what: intent === 'addBill' ? name : source, ...dates }).data ?? []
  })
}

/** The name of the bill or the debt that was just recorded, if this is its amount. The forecast counts it already. */
export function trackedAs({ change }: Scene, amount: unknown): string | undefined {
  const isTracked = change?.intent === 'addBill' || (change?.intent === 'iOwe' && change.stage === 'done')
  const { name, who } = (isTracked && change.frames.find(({ slots }) => amount && slots.amount === amount)?.slots) || {}
  return z.string().safeParse(name ?? who).data
}

/** The category whose budget was just spoken of or, if the question `points` back, that the last expense came out of. */
export function budgetIn({ last, change, memories }: Scene, { points = false } = {}): string | undefined {
  const note = points && last?.intent === 'recordExpense' && String(last.frames.at(-1)?.slots.about ?? '')
  const budgets = memories.filter(({ kind }) => kind === 'categoryBudget')
  if (note) return budgets.find(({ subject }) => Categories.matcher(subject)({ note }))?.subject
  const topic = [last, change].find((one) => /^(?:budgetLeft|setCategoryBudget)$/.test(one?.intent ?? ''))
  const { about, category = about } = topic?.frames.at(-1)?.slots ?? {}
  return z.string().safeParse(category).data
}
