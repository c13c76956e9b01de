import type { Agent } from '../../../../../shared/api/agents.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Slot from '../../../intent/slot.ts'

export const UP_TO = '[up to|at most|no more than|[a] (max|maximum) [of]|only]'
const A_DAY = '((a|per|each|every|/) (per: day)|(per: daily))'
const EACH = '((per|a|each|/) (payment|call|transaction|tx|txn|purchase|request)|at a time|at once|in one go|each)'
const PER = `(${A_DAY}|(per: monthly)|(per|a|each|/) (per: payment|call|transaction|tx|txn|purchase|request|hour|week|month)|at a (per: time))`
const A_MONTH = '((a|per|each|every|/) month|monthly)'
const ALSO = `[,] [and|with|but] ${UP_TO}`
export const TERMS = `${UP_TO} ({amount} ${PER}|{amount} ${A_DAY} ${ALSO} {monthly:amount} ${A_MONTH}) [${ALSO} {most:amount} ${EACH} [max]]`

export type Amounts = Pick<Agent, 'perPayment' | 'perDay' | 'perMonth'>

export function limits({ perPayment, perDay, perMonth }: Amounts): string {
  const month = perMonth ? `${Money.usdc(perMonth)} a month, ` : ''
  return `${month}${Money.usdc(perDay)} a day, and ${Money.usdc(perPayment)} at a time`
}

export const amount = Slot.amount({
  find: [`{@:amount} ${A_DAY}`, `{@:amount} [a|per|each|every|/] (per: month|monthly)`, 'to {@:number}', '{@:number}'],
})
/** The limit for each payment, where a sentence gives one for the day or the month as well. */
export const most = Slot.amount({ find: [`${UP_TO} {@:amount} ${EACH}`] })
/** The budget for a month, where a sentence gives one for the day as well. */
export const monthly = Slot.amount({ find: [`{@:amount} ${A_MONTH}`] })
export const per = Slot.choice({
  day: 'day|daily',
  payment: 'payment|call|transaction|tx|txn|purchase|request|time|without asking',
  month: 'month|monthly',
  other: 'hour|hourly|week|weekly|year',
})
export const NO_SUCH_PERIOD = 'An agent’s budget is for a day or for a month (any 30 days), and no other period.'

type Spoken = Partial<Record<'amount' | 'per' | 'most' | 'monthly', string | undefined>> & {
  earlier?: Partial<Amounts> | undefined
}

export const FIELDS: Record<string, keyof Amounts> = { day: 'perDay', month: 'perMonth', payment: 'perPayment' }

/** The limits that were said, over those that were said `earlier`. */
export function amountsOf({ amount, per = '', most, monthly, earlier }: Spoken): Partial<Amounts> {
  const field = FIELDS[per]
  return {
    ...earlier,
    ...(most && { perPayment: most }),
    ...(monthly && { perMonth: monthly }),
    ...(field && amount && { [field]: amount }),
  }
}
