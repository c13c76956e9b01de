import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { describeRates, IN_A_YEAR, Period } from './rates.ts'

// An amount in another period, or a part of it, in words.

export const Unit = z.enum(['hour', ...Period.options])
export type Unit = z.infer<typeof Unit>
export type Rate = { amount: string; period: Unit; interval?: number | undefined }

/** What a question says of time: how long, how often, and which unit the answer is wanted in. */
type Over = Partial<Record<'unit' | 'counting' | 'per', Unit | undefined>> &
  Partial<Record<'length' | 'times', number | undefined>> & { long?: true | undefined }

const FRACTIONS: Record<string, [bigint, bigint]> = {
  half: [1n, 2n],
  third: [1n, 3n],
  quarter: [1n, 4n],
  double: [2n, 1n],
}

/** A percentage as a fraction, exact to six decimal places. */
function fractionOf(percent: number): [top: bigint, bottom: bigint] {
  return [BigInt(Math.round(percent * 1e6)), 100_000_000n]
}

/** Some percent of an amount, to the cent. */
export function percentOf(amount: bigint, percent: number): bigint {
  const [top, bottom] = fractionOf(percent)
  return Money.toCents((amount * top) / bottom)
}

/** How many of one amount reach a total, in tenths. It is rounded up, so that the count is enough. */
export function tenthsToReach(total: bigint, each: bigint): bigint {
  return (total * 10n + each - 1n) / each
}

export function describeRate({ amount, period, interval = 1 }: Omit<Rate, 'period'> & { period: string }): string {
  return `${Money.usdc(amount)} ${interval > 1 ? `every ${interval} ${period}s` : `${period === 'hour' ? 'an' : 'a'} ${period}`}`
}

/** What a rate comes to in one of some unit. Undefined between hours and the rest, since nobody works all day. */
export function inOne({ amount, period, interval = 1 }: Rate, unit: Unit, count = 1n): bigint | undefined {
  const total = (Money.from(amount) * count) / BigInt(interval)
  if (period === unit) return total
  return period === 'hour' || unit === 'hour' ? undefined : (total * IN_A_YEAR[period]) / IN_A_YEAR[unit]
}

export function describePart(part: string, amount: string, what?: string): string {
  const [top, bottom] = FRACTIONS[part.toLowerCase()] ?? fractionOf(Number.parseFloat(part) || 0)
  if (top === 0n) return 'Write the percentage in digits, such as 25%.'
  const whole = Money.from(amount)
  const share = Money.toCents((whole * top) / bottom)
  const rest =
    share < whole
      ? ` Taken off, it leaves ${Money.display(whole - share)}, and added on it makes ${Money.display(whole + share)}.`
      : ''
  const name = /^(?:third|quarter)$/i.test(part) ? `A ${part}` : part.replace(/^./, (first) => first.toUpperCase())
  return `${name} of ${Money.display(amount)}${what ? ` (${what})` : ''} is ${Money.usdc(share)}.${rest}`
}

/** A rate over a length of time, or how long it takes to reach a sum, or else the same rate in every other period. */
export function describeOver(
  rate: Rate,
  { length, unit, counting, long, times }: Over,
  target: string | undefined,
): string {
  const said = describeRate(rate)
  const [each, over] = [inOne(rate, counting ?? rate.period), length && unit && inOne(rate, unit, BigInt(length))]
  if (length && unit && over) return `${counted(length, unit)} at ${said} is ${Money.usdc(Money.toCents(over))}.`
  if ((counting || long) && target && each) {
    const count = Number((Money.from(target) + each - 1n) / each)
    return `At ${said}, ${Money.usdc(target)} takes ${counted(count, counting ?? rate.period)}.`
  }
  const yearly = inOne(rate, 'year')
  if (yearly === undefined || rate.period === 'hour')
    return `That depends on the hours. Ask “35 hours at ${Money.display(rate.amount)}”, for instance.`
  const same = (rate.interval ?? 1) > 1 ? undefined : rate.period
  return `${times ? `${counted(times, 'time')} makes ` : ''}${said}${times ? ', which' : ''} is about ${describeRates(yearly, same)}.`
}

/** Two rates for the same thing, set side by side over a year. */
export function describeChoice(one: Rate, other: Rate): string {
  const [first, second] = [inOne(one, 'year') ?? 0n, inOne(other, 'year') ?? 0n]
  if (first === second) return `${describeRate(one)} and ${describeRate(other)} come to the same.`
  const [cheaper, dearer, gap] = first < second ? [one, other, second - first] : [other, one, first - second]
  return `${describeRate(cheaper)} is less than ${describeRate(dearer)}, by ${Money.usdc(Money.toCents(gap))} over a year.`
}

/** An amount that was not said to repeat: spread over a time, or else as it would be if it did. */
export function describeOnce(amount: string, { length, unit, per }: Over): string {
  const whole = Money.from(amount)
  if (length && unit)
    return `${Money.usdc(amount)} over ${counted(length, unit)} is ${describeRate({ amount: Money.format(Money.toCents(whole / BigInt(length))), period: unit })}.`
  if (per && per !== 'year')
    return `Spread over a year, ${Money.usdc(amount)} is about ${describeRates(whole, 'year')}.`
  const yearly = (['day', 'week', 'month'] as const).map(
    (one) => `${Money.display(whole * IN_A_YEAR[one])} if it is every ${one}`,
  )
  return `Over a year, ${Money.usdc(amount)} comes to ${list(yearly)}.`
}
