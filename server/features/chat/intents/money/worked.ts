import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import * as Slot from '../../../intent/slot.ts'
import { describeRate, percentOf, tenthsToReach } from './conversions.ts'
import { describeRates, IN_A_YEAR, Period } from './rates.ts'

// Sums that are told as a story, with their figures anywhere in it: "12 hrs for Acme at 55, what is that?"

const Worked = z.object({ amount: f.amount, reply: z.string() })
export type Worked = z.infer<typeof Worked>

export const UNIT =
  '(hour|hours|hr|hrs|h|day|days|session|sessions|lesson|lessons|shift|shifts|night|nights|word|words|page|pages|mile|miles)'
export const HOURS = '{hours:amount} [billable|more|extra] (hours|hour|hrs|hr|h)'
export const WORKED = `{units:amount} [billable|more|extra] (unit: ${UNIT}) [(a|per|each|every|/) (each: day|week|month)]`
const PER = `(an|a|per|/) (per: ${UNIT})`
export const RATE = `(at|@|x|×|times) {rate:number} [${PER}|each]|{rate:number} ${PER}`
export const WAYS = '{ways:count} (ways|people|of us|instalments|installments|payments)|(between|among|by) {ways:count}'
const PLAN =
  '{count} [monthly|weekly|equal] (payments|instalments|installments|months) (of|at) {each:number}|{each:number} (a|per|/) month (for|over) {count} months'
const UP = 'up|raise|rise|rises|raising|increase|increases|more|extra|top|plus|add|added|markup|higher|tip'
const DOWN = 'off|down|less|minus|discount|cut|drop|drops|lower|cheaper'

/** The amounts of a message, other than those that some matches hold. */
export function otherAmounts({ line, scene }: Said, ...taken: (Said | undefined)[]): string[] {
  const used = taken.flatMap((one) => one?.captures ?? [])
  return scan(compile('{percent}|{ordinal}|(on|from|by|in) {future}|{amount:price}', terms), line, [
    { start: 0, end: line.tokens.length },
  ])
    .filter(({ start, end }) => !used.some((one) => one.start < end && start < one.end))
    .flatMap(({ captures }) => Slot.orNothing(() => new Said(line, captures, scene).amountIfAny()) ?? [])
}

function cents(top: bigint, bottom: bigint): string {
  return Money.format(Money.toCents(top / bottom))
}

export function unitOf(word: string | undefined): string | undefined {
  return word?.startsWith('h') ? 'hour' : word?.replace(/s$/, '') || undefined
}

/** What a job paid for each hour. */
export function hourly(amount: string, hours: string): Worked {
  const rate = cents(Money.from(amount) * Money.UNIT, Money.from(hours))
  return {
    amount: rate,
    reply: `${Money.usdc(amount)} over ${hours} hours is ${Money.usdc(rate)} an hour.`,
  }
}

/** How many hours or other units at a rate make a total. */
export function describeNeeded(total: string, rate: string, unit: string): string {
  const tenths = tenthsToReach(Money.from(total), Money.from(rate))
  const needed = Money.format((tenths * Money.UNIT) / 10n)
  return `At ${describeRate({ amount: rate, period: unit })}, ${Money.usdc(total)} takes ${needed} ${unit}s.`
}

/** Of some hours or days, a rate and their total, the one that is missing. A follow-up need give only what is new. */
function work(said: Said): Worked | undefined {
  const [time, price] = [seek(said, WORKED), seek(said, RATE)]
  const [total, another] = otherAmounts(said, time, price)
  if (another || seek(said, '{percent}') || !(time ?? price)) return undefined
  // The hours that were last spoken of are the total that was shown, over its rate.
  const { amount: shown, rate: before } = said.scene.shown ?? {}
  const worked =
    shown && before?.period === 'hour' && shown !== before.amount ? hourly(shown, before.amount) : undefined
  const count = time?.amount('units') ?? worked?.amount
  const rate = price?.amount('rate') ?? (/^(?:hour|day)$/.test(before?.period ?? '') ? before?.amount : undefined)
  const [counted, per] = [unitOf(time?.word('unit')), unitOf(price?.word('per'))]
  const unit = counted ?? per ?? 'hour'
  // Days at an hourly rate depend on the hours in a day.
  if (unit !== ((price ? per : before?.period) ?? unit)) return undefined
  if (total && price && rate && !time && seek(said, `how many [billable] ${UNIT}`))
    return { amount: total, reply: describeNeeded(total, rate, unit) }
  if (total && count && unit === 'hour' && !price && seek(said, '(per|an|a|/) (hour|hr|h)|hourly'))
    return hourly(total, count)
  if (total || !count || !rate) return undefined
  return atRate(count, rate, { unit, each: Period.safeParse(time?.word('each')).data })
}

/** What some hours or other units come to, which may be worked `each` day, week or month. */
function atRate(
  count: string,
  rate: string,
  { unit = 'hour', each }: { unit?: string; each?: Period | undefined } = {},
): Worked {
  const amount = cents(Money.from(count) * Money.from(rate), Money.UNIT)
  const sum = `${count} ${unit}${count === '1' ? '' : 's'} at ${describeRate({ amount: rate, period: unit })} is ${Money.usdc(amount)}`
  const reply = each
    ? `${sum} a ${each}. That is about ${describeRates(Money.from(amount) * IN_A_YEAR[each], each)}.`
    : `${sum}.`
  return { amount, reply }
}

export function markUp(base: string, percent: number): [amount: string, reply: string] {
  const step = percentOf(Money.from(base), Math.abs(percent))
  const result = Money.from(base) + (percent < 0 ? -step : step)
  const reply = `${Money.display(base)} ${percent < 0 ? 'less' : 'plus'} ${Math.abs(percent)}% is ${Money.usdc(result)}, which is ${Money.display(step)} ${percent < 0 ? 'less' : 'more'}.`
  return [Money.format(result), reply]
}

/** An amount after it goes up or down by a percentage. */
function changed(said: Said): Worked | undefined {
  const percent = seek(said, '{percent:percent}')?.word('percent')
  const [up, down] = [seek(said, UP), seek(said, DOWN)]
  const heads = seek(said, WAYS)
  const [base, another] = otherAmounts(said, heads)
  if (!percent || !base || another || !up === !down || seek(said, '{percent} of')) return undefined
  if (down && Number.parseFloat(percent) >= 100) return undefined
  const [amount, reply] = markUp(base, Number.parseFloat(percent) * (up ? 1 : -1))
  if (!heads?.count('ways')) return { amount, reply }
  const each = cents(Money.from(amount), BigInt(heads.count('ways')))
  return { amount: each, reply: `That is ${Money.usdc(each)} each, between ${heads.count('ways')}. ${reply}` }
}

/** A price against the same thing in instalments. Its `amount` is the price if paid at once. */
export function plan(said: Said): Worked | undefined {
  const parts = seek(said, PLAN)
  const [price, another] = parts && seek(said, 'or|vs|versus|than') ? otherAmounts(said, parts) : []
  if (!parts || !price || another) return undefined
  const total = Money.from(parts.amount('each')) * BigInt(parts.count())
  const more = total - Money.from(price)
  const difference =
    more === 0n ? 'the same as' : `${Money.display(more < 0n ? -more : more)} ${more < 0n ? 'less' : 'more'} than`
  const reply = `${parts.count()} payments of ${Money.display(parts.amount('each'))} come to ${Money.usdc(total)}, which is ${difference} ${Money.display(price)} at once.`
  return { amount: price, reply }
}

/** It reads the whole message, since a story keeps no order. */
export const worked = Slot.custom({
  schema: Worked,
  read: (said) => Slot.orNothing(() => plan(said) ?? changed(said) ?? work(said)),
})
