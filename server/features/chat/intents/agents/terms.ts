import { z } from 'zod'
import type { Agent } from '../../../../../shared/api/agents.ts'
import * as Money from '../../../../../shared/money.ts'
import { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { rate } from '../rules/periods.ts'

export const UP_TO = '[up to|at most|no more than|[a] (max|maximum) [of]|only]'
const A_DAY = '((a|per|each|every|/) (per: day)|(per: daily))'
const PAYMENT = 'payment|call|transaction|tx|txn|purchase|request|order|item|charge'
const AT_ONCE = `(at a time|(each|every) time|at once|in (one|a single) (go|hit|shot)|a pop|apiece|without asking|[on|for|in] (any|a) (one|single) (thing|${PAYMENT})|in one (${PAYMENT}))`
const EACH = `((per|a|each|/) (${PAYMENT})|${AT_ONCE}|each)`
/** "No single payment over 5" puts what the amount is for before it. */
const NONE_OVER = `((no|any) [one|single] (${PAYMENT}|payments|purchases)|nothing|anything) [can be|should be] (over|above|bigger than|more than)`
const PER = `(${A_DAY}|(per: monthly|weekly)|(per|a|each|/) (per: ${PAYMENT}|hour|week|month)|(each: ${AT_ONCE}))`
const A_MONTH = '((a|per|each|every|/) month|monthly)'
const ALSO = `[,] [and|with|but] ${UP_TO}`
export const TERMS = `${UP_TO} ({amount} ${PER} [max|tops]|{amount} ${A_DAY} ${ALSO} {monthly:amount} ${A_MONTH}) [${ALSO} {most:amount} ${EACH} [max]]`

const NEVER =
  '([it (should|must|can|may)] (never|not) [do|spend|pay|go]|(stop it [from]|do not let it) (spending|spend|paying|pay|going|go))'

/** A further limit, said by itself after others. */
export const ONE_MORE = `[but] ((each: ${NONE_OVER}) {amount} [${EACH}]|(${UP_TO}|(${NEVER}|no) (more than|over|above)) {amount} [max|tops|at most] (each: ${EACH}) [max|tops]
  |${NEVER} (more than|over|above) {amount} [in] (a|per) (per: day|month)
  |[a|the] (per: daily|monthly) (cap|limit|budget|max) [,|of|to|at] {amount})`

export type Amounts = Pick<Agent, 'perPayment' | 'perDay' | 'perMonth'>

export function limits({ perPayment, perDay, perMonth }: Amounts): string {
  const month = perMonth ? `${Money.usdc(perMonth)} a month, ` : ''
  return `${month}${Money.usdc(perDay)} a day, and ${Money.usdc(perPayment)} at a time`
}

export const amount = Slot.amount({
  find: [
    `{@:amount} [max] ${A_DAY}`,
    `{@:amount} [[in] a|per|each|every|/] (per: month|monthly)`,
    `{@:amount} (per|a|each|every|/) (per: hour|week|year)|{@:amount} (per: weekly)|{@:amount} [max|tops] (each: ${EACH})|(each: ${NONE_OVER}) {@:number}`,
    'to {@:number}',
    '{@:number}',
  ],
})
/** The limit for each payment, where a sentence gives one for the day or the month as well. */
export const most = Slot.amount({ find: [`${UP_TO} {@:amount} [max|tops] ${EACH}|${NONE_OVER} {@:number} [${EACH}]`] })
/** The budget for a month, where a sentence gives one for the day as well. */
export const monthly = Slot.amount({ find: [`{@:amount} ${A_MONTH}`] })
const period = rate({
  day: 'day|daily',
  payment: `${PAYMENT}|time`,
  month: 'month|monthly',
  week: 'week|weekly',
  other: 'hour|hourly|year',
})
/** What `amount` is for. The words beside the amount decide, whatever else the sentence holds. */
export const per: typeof period = {
  ...period,
  find: [...period.find, `(each: ${AT_ONCE})`],
  read(said, name) {
    const beside = said.captures.find((capture) => capture.name === name || capture.name === 'each')
    if (beside?.name === 'each') return 'payment'
    const value = beside && period.read(new Said(said.line, [beside], said.scene), name)
    said.unsure ||= value === 'week'
    return value
  },
}
/** The limits of the draft that a message adds to. Only follow-ups fill it. */
export const earlier = Slot.custom<Partial<Amounts>>({
  schema: z.record(z.string(), z.string()),
  read: () => undefined,
})
export const NO_SUCH_PERIOD = 'An agent’s budget is for a day or for a month (any 30 days), and no other period.'

type Spoken = Partial<Record<'amount' | 'per' | 'most' | 'monthly', string | undefined>> & {
  earlier?: Partial<Amounts> | undefined
}

export const FIELDS: Record<string, keyof Amounts> = {
  day: 'perDay',
  week: 'perDay',
  month: 'perMonth',
  payment: 'perPayment',
}

/** The limits that were said, over those that were said `earlier`. */
export function amountsOf({ amount, per = '', most, monthly, earlier }: Spoken): Partial<Amounts> {
  const field = FIELDS[per]
  return {
    ...earlier,
    ...(most && { perPayment: most }),
    ...(monthly && { perMonth: monthly }),
    ...(field && amount && { [field]: per === 'week' ? dailyOf(amount) : amount }),
  }
}

/** A seventh, rounded down, so that a week never comes to more than was asked. */
function dailyOf(weekly: string): string {
  const seventh = Money.from(weekly) / 7n
  return Money.format(Money.downToCents(seventh) || seventh)
}

/** Says what became of a budget for a week. */
export function remarkOnWeek({ amount, per }: Spoken): string | undefined {
  if (per !== 'week' || !amount) return undefined
  return `An agent has no weekly budget, so I spread ${Money.display(amount)} a week over its days. To let it spend more on one day, say “${Money.display(Money.from(amount) * 4n)} a month” instead.`
}

/** The slots after a follow-up. An amount for another period is one more limit, and leaves those before it standing. */
export function added<Slots extends Spoken>(before: Slots, said: Slots): Slots {
  const isOneMore = said.amount && said.per
  if (!isOneMore) return { ...before, ...said }
  const isInstead = before.per === 'week' && said.per === 'month'
  return {
    ...before,
    most: undefined,
    monthly: undefined,
    ...said,
    earlier: amountsOf(isInstead ? { ...before, amount: undefined } : before),
  }
}
