import { z } from 'zod'
import { describeDue } from '../../../../../shared/kinds/bill.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { DAYS, figuresOf } from '../../../advice/figures.ts'
import type { Scene } from '../../../intent/context.ts'
import type { Topic } from '../../../intent/dialogue.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { isNamed } from '../coming/ahead.ts'
import { billsAbout, describeCost } from '../coming/listing.ts'
import { type Asked, answer as answerPast } from '../past/answer.ts'
import { asked } from '../past/history.ts'
import { draftedSchedules } from '../schedules/pending.ts'
import { describeRates, IN_A_YEAR, Period } from './rates.ts'
import { describeSum, sum } from './sums.ts'

// Arithmetic on amounts that are typed, or on the figure that was just shown.

const Unit = z.enum(['hour', ...Period.options])
type Unit = z.infer<typeof Unit>
type Rate = { amount: string; period: Unit; interval?: number | undefined }

const UNITS = 'hour|hours|hr|hrs|h|day|days|week|weeks|wk|month|months|mo|year|years|yr'
const EACH = `((a|an|per|every|each|/) (@: ${UNITS})|(@: hourly|daily|weekly|monthly|yearly|annually|annual))`
const FRACTIONS: Record<string, [bigint, bigint]> = {
  half: [1n, 2n],
  third: [1n, 3n],
  quarter: [1n, 4n],
  double: [2n, 1n],
}

function unit(...find: string[]): Slot.Slot<Unit> {
  return Slot.custom({
    schema: Unit,
    read: (said, name) => Unit.options.find((one) => one[0] === said.word(name).replace(/^a/, 'y')[0]),
    find,
  })
}

const slots = {
  sum,
  part: Slot.text(['{@:percent}|(@: {count} percent)|(@: half|third|quarter|double)']),
  /** "Twice a week". */
  times: Slot.count([`((@: twice)|{@:count} (times|days|nights)) (a|per|each|every) (period: ${UNITS})`]),
  length: Slot.count([`{@:count} [more] (unit: ${UNITS})`]),
  unit: unit(),
  ways: Slot.count(['{@:count} (ways|people|of us|instalments|installments|payments)|(between|among|by) {@:count}']),
  amount: Slot.amount({ find: [`{@:number} ${EACH.replaceAll('@:', 'period:')}`, '{@:number}'] }),
  /** What a rate is to add up to. */
  target: Slot.amount({ find: [`{@:number} ${EACH.replaceAll('@:', 'also:')}`, '{@:number}'] }),
  /** Set where that is a second rate, to be added to the first. */
  also: unit(),
  period: unit(`(every|each) (@: ${UNITS})`),
  counting: unit(`how many (@: ${UNITS})`),
  long: Slot.flag('how long'),
  /** "Three months of my spending". */
  usual: Slot.flag('of [my] [usual|normal|living] (spending|expenses|costs|outgoings)'),
  earning: Slot.flag('earn|interest|yield'),
  per: unit(`(a|an|per|every|each|the|whole|full) (@: ${UNITS})|(@: daily|weekly|monthly|yearly|annually|annual)`),
}

/** `known` is the rate of the topic, `typed` the last amount that was, and `past` the question that was just answered. */
type Args = Slot.Values<typeof slots> & {
  known?: Rate | undefined
  typed?: string | undefined
  past?: Asked | undefined
  /** Set where "that" may be all the bills that were spoken of. */
  bills?: true
}

/** The amount that a topic repeats, as a budget or a schedule does. */
function rateOf(topic: Topic | undefined): Partial<Rate> {
  const { amount, period, per, when, weekly, monthly, every: each } = topic?.frames.at(-1)?.slots ?? {}
  const { every, interval } = z.object({ every: Period, interval: z.number().default(1) }).safeParse(when).data ?? {}
  const own = weekly ? 'week' : monthly ? 'month' : undefined
  return {
    amount: z.string().safeParse(weekly ?? monthly ?? amount).data,
    period: Period.safeParse(own ?? every ?? period ?? per ?? each).data,
    interval,
  }
}

function resolve(said: Slot.Values<typeof slots>, scene: Scene): Args | HandOver {
  const { last, change, figure } = scene
  const before = last?.frames[0]?.slots ?? {}
  const { earning, amount, per, length = 1, unit = per } = said
  if (earning && !said.period && unit && unit !== 'hour')
    return new HandOver('opportunities', { amount, time: { length, unit }, pointed: true })
  const onlyPeriod = Object.keys(said).every((name) => name === 'per' || name === 'earning')
  if (onlyPeriod && (last?.intent === 'history' || last?.intent === 'income' || last?.intent === 'summary')) {
    const { every, breakdown, net, grouped, bothWays, ...filter } = before
    const both = last.intent === 'summary' && !breakdown
    const past = asked(last.intent === 'income' ? 'in' : 'out')({ ...filter, measure: 'rate', shape: undefined }, scene)
    if (!(past instanceof HandOver)) return { ...said, past: { ...past, ...(both && { both }) } }
  }
  const [own, changed] = [last, change].map(rateOf)
  if (onlyPeriod && !(own?.amount && own.period)) {
    if (last?.intent === 'safeToSpend' || last?.intent === 'balance')
      return new HandOver('safeToSpend', {
        ...(last.intent !== 'balance' && before),
        period: said.per === 'month' ? 'month' : 'week',
      })
    if (last?.intent === 'goalProgress' || last?.intent === 'setGoal')
      return new HandOver('goalProgress', { goal: before.goal ?? before.about })
  }
  const known = [own, changed, figure].find((rate) => rate?.amount && rate.period) as Rate | undefined
  const isOnBills = /^(?:addBill|dropBill|listSchedules)$/.test(last?.intent ?? '') || change?.intent === 'addBill'
  return { ...said, known, typed: figure?.amount, ...(onlyPeriod && isOnBills && { bills: true }) }
}

function describeRate({ amount, period, interval = 1 }: Rate): string {
  return `${Money.usdc(amount)} ${interval > 1 ? `every ${interval} ${period}s` : `${period === 'hour' ? 'an' : 'a'} ${period}`}`
}

/** What a rate comes to in one of some unit. Undefined between hours and the rest, since nobody works all day. */
function inOne({ amount, period, interval = 1 }: Rate, unit: Unit, count = 1n): bigint | undefined {
  const total = (Money.from(amount) * count) / BigInt(interval)
  if (period === unit) return total
  return period === 'hour' || unit === 'hour' ? undefined : (total * IN_A_YEAR[period]) / IN_A_YEAR[unit]
}

function describePart(part: string, amount: string): string {
  const percent = Number.parseFloat(part)
  const [top, bottom] = FRACTIONS[part.toLowerCase()] ?? [BigInt(Math.round(percent * 100) || 0), 10_000n]
  if (top === 0n) return 'Write the percentage in digits, such as 25%.'
  const whole = Money.from(amount)
  const share = Money.toCents((whole * top) / bottom)
  const rest =
    share < whole
      ? ` Taken off, it leaves ${Money.display(whole - share)}, and added on it makes ${Money.display(whole + share)}.`
      : ''
  const name = /^(?:third|quarter)$/i.test(part) ? `A ${part}` : part.replace(/^./, (first) => first.toUpperCase())
  return `${name} of ${Money.display(amount)} is ${Money.usdc(share)}.${rest}`
}

/** A rate over a length of time, or how long it takes to reach a sum, or else the same rate in every other period. */
function describeOver(rate: Rate, { length, unit, counting, long, times }: Args, target: string | undefined): string {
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

/** An amount that was not said to repeat: spread over a time, or else as it would be if it did. */
function describeOnce(amount: string, { length, unit, per }: Args): string {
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

const WHICH = 'Which amount, and how often? Ask “what is 55 a week over a year?”, for instance.'

function workOut({ before: { shown }, text }: Turn, args: Args): string {
  const { sum, part, ways, times = 1, known, typed, counting, long } = args
  const that = shown?.amount ?? typed
  const amount = args.amount ?? that
  if (sum) return (sum.first ?? that) ? describeSum(sum.first ?? that ?? '', sum.steps) : WHICH
  if (!amount) return known ? describeOver(known, args, undefined) : WHICH
  if (part && !(args.length && args.amount)) return describePart(part, amount)
  if (ways) return describeSum(amount, [{ sign: '÷', amount: String(ways) }])
  // In "35 hours at 60", the unit is said once.
  const period =
    args.period ?? (args.amount && (args.unit === 'hour' || /\bat \$?\d|\brate\b/i.test(text)) ? args.unit : undefined)
  const own = period && { amount: Money.format(Money.from(amount) * BigInt(times)), period }
  if (own && args.target && args.also) {
    const other = { amount: args.target, period: args.also }
    const more = inOne(other, own.period)
    const both = { ...own, amount: Money.format(Money.toCents(Money.from(own.amount) + (more ?? 0n))) }
    return more ? `Together, ${describeOver(both, args, undefined)}` : WHICH
  }
  if (own) return describeOver(own, args, args.target ?? (args.amount ? that : undefined))
  const rate = args.amount && !(counting || long) ? undefined : (shown?.rate ?? known)
  if (rate) return describeOver(rate, args, amount === rate.amount ? undefined : amount)
  return counting || long
    ? 'At what rate? Ask “how many hours at 60 an hour make 3,000?”, for instance.'
    : describeOnce(amount, args)
}

const COMPARES = /\b(?:sav(?:e|es|ing)|cheaper|dearer|difference|more|less|extra)\b/i
const NO_SAVING =
  'That is the whole cost. For a difference from another price, give me both, as in “what is 50 times 12 minus 35 times 12”.'

async function answer(turn: Turn, args: Args): Promise<Outcome> {
  if (args.usual && args.length) {
    assertMemoryOn(turn)
    const { spent, days } = await figuresOf(turn.context, turn.at)
    if (spent.total === 0n) return { reply: 'I know of no recent spending to go by.' }
    const amount = Money.format(Money.toCents((spent.total * BigInt(DAYS)) / BigInt(days)))
    return {
      reply: `Going by the last ${counted(days, 'day')}: ${describeOver({ amount, period: 'month' }, args, undefined)}`,
    }
  }
  const costs =
    args.bills && !turn.memoryOff
      ? [...(await billsAbout(turn.at)), ...(await draftedSchedules(turn.at)).map((one) => ({ ...one, isDraft: true }))]
      : []
  const all = costs.filter(({ when }) => when.every)
  const named = all.filter((bill) => isNamed(bill, turn.text))
  const whole = args.bills && COMPARES.test(turn.text) ? `\n${NO_SAVING}` : ''
  if (all[1]) {
    const bills = named[0] ? named : all
    const names = list(bills.map(({ name, amount, when }) => `${name} (${Money.display(amount)} ${describeDue(when)})`))
    const drafts = bills.some(({ isDraft }) => isDraft)
      ? [' That includes drafts, which still need your tap on Confirm.']
      : []
    return { reply: [`Counting ${names}.\n`, ...describeCost(bills), ...drafts, whole].join('') }
  }
  const outcome =
    args.past && !turn.before.shown?.rate ? await answerPast(turn, args.past) : { reply: workOut(turn, args) + whole }
  return merge([outcome, { reply: (await stillWaiting(turn)) ?? '' }])
}

const WHAT = '(what|how much) (is|does|would)'

export const convert = define({
  name: 'convert',
  kind: 'help',
  help: { group: 'Talk', label: 'Work out a year’s cost', say: 'what is 55 a week over a year?' },
  examples: examples.convert,
  slots,
  sequels: [
    {
      after: ['history', 'income', 'summary'],
      pattern: '[over|in|for] (a|per) [whole|full] (per: year)',
      carry: () => ({}),
    },
  ],
  patterns: [
    'how many (counting: hours|days) [(do|would) i (need|have) [to work]] to (make|earn|hit|reach|get to) {amount}',
    `(unsure: [my|the] {topic} (is|costs)|i (pay|spend|charge|bill|make|earn)|my [day|hourly] rate is) {amount} (a|an|per|/) (period: ${UNITS}) [(on|for) {topic}] [,|.] [so]
      ${WHAT} (that [come to|cost] [me] [over|in] (a|per) (per: ${UNITS})|[that for] {length:count} (unit: ${UNITS}))`,
    `${WHAT} {amount} (a|per|every) (period: day|week|month|year) [come to|add up to|be] (a|per|over a|in a) (day|week|month|year)`,
    `(${WHAT}|calculate|calc|{start}) {sum}`,
    `(${WHAT}|{start}) ({part:percent} [tip|tax|vat] (of|on|off)|[a] (part: half|third|quarter) of) ({amount}|that|it|this)`,
    '{start} [and|ok] (minus|less|plus|take off) {part:percent} [for] [tax|vat|tip] {end}',
    `${WHAT} {amount} ((plus|minus|times|x|divided by) {amount})* (plus|minus|times|x|divided by) {amount}`,
  ],
  resolve,
  answer,
})
