import { describeDue } from '../../../../../shared/kinds/bill.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { DAYS, figuresOf } from '../../../advice/figures.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import type * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { calculate } from '../calculator/calculate.ts'
import { isNamed } from '../coming/ahead.ts'
import { billsAbout, describeCost } from '../coming/listing.ts'
import { type Asked, answer as answerPast } from '../past/answer.ts'
import { asked } from '../past/history.ts'
import { draftedSchedules } from '../schedules/pending.ts'
import {
  describeChoice,
  describeOnce,
  describeOver,
  describePart,
  describeRate,
  inOne,
  type Rate,
} from './conversions.ts'
import { rateOf, slots, UNITS } from './convert-slots.ts'
import { describeCovering, HOW_MANY } from './covering.ts'
import { defineFigure } from './left-out.ts'
import { lastPaidTo, lookUp, NAMED } from './looked-up.ts'
import { lastPrice } from './price.ts'
import { describeSum } from './sums.ts'
import { hourly, RATE, WORKED } from './worked.ts'

// Arithmetic on amounts that are typed, or on the figure that was just shown.

/** `known` is the rate of the topic, `typed` the last amount that was, and `past` the question that was just answered. */
type Args = Slot.Values<typeof slots> & {
  known?: Rate | undefined
  typed?: string | undefined
  past?: Asked | undefined
  /** Set where "that" may be all the bills that were spoken of. */
  bills?: true
  /** Whom the regular payment that was just spoken of is for. */
  payee?: Party | undefined
  /** The name of the cost that was just spoken of. */
  cost?: string | undefined
}

function resolve({ pair, count, ...said }: Slot.Values<typeof slots>, scene: Scene): Args | HandOver {
  const { last, change, figure } = scene
  const before = last?.frames[0]?.slots ?? {}
  const { earning, amount, per, length = 1, unit = per } = said
  if (earning && !said.period && unit && unit !== 'hour')
    return new HandOver('opportunities', { amount, time: { length, unit }, pointed: true })
  if (said.calculation) return { calculation: said.calculation }
  // After the price of a coffee, the 2 of "2 a day" may count coffees.
  if (last?.intent === 'history' && before.about && count)
    throw new Question(
      `Is that ${count} USDC, or ${count} of them? Give the cost, as in “what is 9 USDC a day over a year?”.`,
    )
  if (said.covering ?? said.worked) return said
  if (said.profit && !amount && !said.part && !per) return new HandOver('summary', { net: true, spans: before.spans })
  if (said.difference && !amount && !said.sum)
    throw new Question('I can’t tell which two figures you mean. Ask “what is 900 minus 400?”, and then about “that”.')
  if (said.workdays) return { ...said, times: 5, period: 'week', typed: figure?.amount }
  // After "set aside 10% of each income", "that" is the share.
  const share = change?.intent === 'saveRegularly' ? change.frames[0]?.slots.share : undefined
  if (share && !said.part && !said.period && !said.length) return { ...said, part: `${share}%`, income: true }
  // A schedule with an end has a total, which its own answer gives.
  const payee = /^(?:pay|schedule)$/.test(change?.intent ?? '')
    ? Party.safeParse(change?.frames[0]?.slots.payee).data
    : undefined
  if (said.during && !amount) return new HandOver('listSchedules', { payee, span: said.during })
  if (last?.intent === 'schedule' && !Object.keys(said)[0]) return new HandOver('listSchedules', { payee })
  const onlyPeriod = Object.keys(said).every((name) => /^(?:per|earning|income|outgoing|bill|payer)$/.test(name))
  // After a sum, "that" is its result, and no longer the last topic's.
  if (scene.exchanges?.[0]?.isSum && scene.shown && !scene.change) return { ...said, typed: figure?.amount }
  if (onlyPeriod && per && (last?.intent === 'history' || last?.intent === 'income' || last?.intent === 'summary')) {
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
  const topic = [last, change].find((one) => /^(?:addBill|afford)$/.test(one?.intent ?? ''))
  const { name, what = '' } = topic?.frames.at(-1)?.slots ?? {}
  return {
    ...said,
    known,
    payee,
    cost: topic ? String(name ?? what) : /\b(?:rent|landlord)\b/i.test(JSON.stringify(before)) ? 'rent' : undefined,
    typed: figure?.amount,
    ...(onlyPeriod && isOnBills && { bills: true }),
  }
}

const AT_WHAT_RATE = 'At what rate? Ask “what is 35 hours at 60?”, for instance.'
const CHOOSES = /\b(?:or|vs|versus|than)\b/i
const WHICH = 'Which amount, and how often? Ask “what is 55 a week over a year?”, for instance.'

function workOut({ before: { shown }, text }: Turn, args: Args): string {
  const { sum, part, ways, times = 1, known, typed, counting, long } = args
  const that = Number(shown?.amount) ? shown?.amount : typed
  const amount = args.amount ?? that
  if (sum) return (sum.first ?? that) ? describeSum(sum.first ?? that ?? '', sum.steps) : WHICH
  if (args.hours && args.amount && !part)
    return args.per === 'hour' ? hourly(args.amount, args.hours).reply : AT_WHAT_RATE
  if (args.hours && !part) return AT_WHAT_RATE
  if (!amount) return known ? describeOver(known, args, undefined) : WHICH
  if (part && !(args.length && args.amount)) return describePart(part, amount)
  if (ways) return describeSum(amount, [{ sign: '÷', amount: String(ways) }])
  // In "35 hours at 60", the unit is said once.
  const period = args.period ?? (args.amount && /\bat \$?\d|\brate\b/i.test(text) ? args.unit : undefined)
  const own = period && { amount: Money.format(Money.from(amount) * BigInt(times)), period }
  if (own && args.target && args.also) {
    const other = { amount: args.target, period: args.also }
    const more = inOne(other, own.period)
    if (more && CHOOSES.test(text)) return describeChoice(own, other)
    const both = { ...own, amount: Money.format(Money.toCents(Money.from(own.amount) + (more ?? 0n))) }
    return more ? `Together, ${describeOver(both, args, undefined)}` : WHICH
  }
  // After "48,000 a year", "how many days a month at 400 a day?" is about one month's part.
  const share = counting && args.per && known && inOne(known, args.per)
  const sought = share ? Money.format(Money.toCents(share)) : that
  if (own) return describeOver(own, args, args.target ?? (args.amount ? sought : undefined))
  if (args.amount && args.per && shown?.rate && CHOOSES.test(text))
    return describeChoice(shown.rate, { amount: args.amount, period: args.per })
  const rate = args.amount && !(counting || long) ? undefined : (shown?.rate ?? known)
  if (rate) return describeOver(rate, args, amount === rate.amount ? undefined : amount)
  return counting || long
    ? 'At what rate? Ask “how many hours at 60 an hour make 3,000?”, for instance.'
    : (args.per ?? args.length)
      ? describeOnce(amount, args)
      : WHICH
}

const ORDERS = /\b(?:invoice|bill|pay|send)\b/i
const ONLY_WORKED = ' I only worked that out, and did nothing else.'
const COMPARES = /\b(?:sav(?:e|es|ing)|cheaper|dearer|difference|more|less|extra)\b/i
const NO_SAVING =
  'That is the whole cost. For a difference from another price, give me both, as in “what is 50 times 12 minus 35 times 12”.'

/** What a regular payment costs beyond the last one to the same payee. */
async function describeExtra(
  turn: Turn,
  { known, payee, cost, amount, typed, length, unit }: Args,
): Promise<string | undefined> {
  // Rent is monthly though nobody says so.
  const rate = known ?? (typed && cost === 'rent' ? { amount: typed, period: 'month' as const } : undefined)
  if (!rate || amount || !COMPARES.test(turn.text) || turn.memoryOff) return undefined
  const old = payee ? await lastPaidTo(turn, payee) : cost ? (await lastPrice(turn, cost))?.amount : undefined
  const more = old ? Money.from(rate.amount) - old : 0n
  if (!old || more === 0n) return undefined
  const gap = { ...rate, amount: Money.format(more < 0n ? -more : more) }
  const [over, sum = 0n] =
    length && unit ? [counted(length, unit), inOne(gap, unit, BigInt(length))] : ['a year', inOne(gap, 'year')]
  return `That is ${Money.usdc(Money.toCents(sum))} ${more < 0n ? 'less' : 'more'} over ${over}: ${describeRate(gap)}, against the ${Money.display(old)} that you last paid ${payee ? nameOf(payee) : `for ${cost}`}.`
}

async function answer(turn: Turn, args: Args): Promise<Outcome> {
  if (args.calculation)
    return merge([{ reply: await calculate(turn, args.calculation) }, { reply: (await stillWaiting(turn)) ?? '' }])
  if (args.covering) return { reply: await describeCovering(turn, args.covering) }
  if (args.worked) return { reply: args.worked.reply + (ORDERS.test(turn.text) ? ONLY_WORKED : '') }
  const named = (args.part ?? args.hours) && !args.amount ? await lookUp(turn, args) : undefined
  if (named?.amount === '0') return { reply: named.source }
  if (named) return { reply: `${workOut(turn, { ...args, amount: named.amount, per: 'hour' })}\n${named.source}` }
  const extra = await describeExtra(turn, args)
  if (extra) return merge([{ reply: extra }, { reply: (await stillWaiting(turn)) ?? '' }])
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
  const meant = all.filter((bill) => isNamed(bill, turn.text))
  const whole = COMPARES.test(turn.text) && !CHOOSES.test(turn.text) && !args.part && !args.past ? `\n${NO_SAVING}` : ''
  if (all[1]) {
    const bills = meant[0] ? meant : all
    const names = list(bills.map(({ name, amount, when }) => `${name} (${Money.display(amount)} ${describeDue(when)})`))
    const drafts = bills.some(({ isDraft }) => isDraft)
      ? [' That includes drafts, which still need your tap on Confirm.']
      : []
    const once = meant[0] ? [] : costs.filter(({ when }) => !when.every).map(({ name }) => name)
    const apart = once[0] ? ` I leave out what does not repeat: ${list(once)}.` : ''
    return { reply: [`Counting ${names}.${apart}\n`, ...describeCost(bills), ...drafts, whole].join('') }
  }
  const outcome =
    args.past && !turn.before.shown?.rate ? await answerPast(turn, args.past) : { reply: workOut(turn, args) + whole }
  return merge([outcome, { reply: (await stillWaiting(turn)) ?? '' }])
}

const WHAT = '(what|how much) (is|does|would)'

export const convert = defineFigure({
  name: 'convert',
  kind: 'help',
  help: { group: 'Talk', label: 'Work out a year’s cost', say: 'what is 55 a week over a year?' },
  examples: examples.convert,
  slots,
  borneOutBy: ['calculation'],
  sequels: [
    {
      after: ['history', 'income', 'summary'],
      pattern: '[over|in|for] (a|per) [whole|full] (per: year)',
      carry: () => ({}),
    },
    {
      after: ['saveRegularly'],
      pattern: `(what|how much) would (that|it) (be|come to|have (been|saved)) ((on|of|from|for) (${NAMED}|{amount})|{span})`,
      carry: ({ share }) => (share ? {} : undefined),
    },
  ],
  patterns: [
    `(unsure: ${HOW_MANY}) [{phrase}] (${RATE}) [{phrase}] to (cover|pay) {rest}`,
    'how many (counting: hours|days) [(do|would) i (need|have) [to work]] to (make|earn|hit|reach|get to) {amount}',
    `(unsure: [my|the] {topic} (is|costs)|i (pay|spend|charge|bill|make|earn)|my [day|hourly] rate is) {amount} (a|an|per|/) (period: ${UNITS}) [(on|for) {topic}] [,|.] [so]
      ${WHAT} (that [come to|cost] [me] [over|in] (a|per) (per: ${UNITS})|[that for] {length:count} (unit: ${UNITS}))`,
    `${WHAT} {amount} (a|per|every) (period: day|week|month|year) [come to|add up to|be] (a|per|over a|in a) (day|week|month|year)`,
    `${WHAT} {amount} (a|per|every) (period: day|week|month) (for|over) {length:count} (unit: days|weeks|months|years)`,
    `(${WHAT}|calculate|calc) ${WORKED} (${RATE}) [come to]|how many [billable] (hours|days) is {number} (${RATE})`,
    `${WHAT} {amount} (with|plus|minus|less|after) [a] {part:percent} [on top|more|added|off|raise|increase|discount]`,
    `${WHAT} {part:percent} of (${NAMED})`,
    `(unsure: [{phrase} ,] [{phrase}] ${WORKED} [{phrase}] (${RATE}) [,|.] [so] ${WHAT} (that|it) [come to|make|add up to|be])`,
    `(${WHAT}|calculate|calc|{start}) {sum}`,
    `${WHAT} the difference between {number} and {number}`,
    `(${WHAT}|{start}) ({part:percent} [tip|tax|vat] (of|on|off)|[a] (part: half|third|quarter) of) ({amount}|that|it|this)`,
    '{start} [and|ok] (minus|less|plus|take off) {part:percent} [for] [tax|vat|tip] {end}',
    `${WHAT} {amount} ((plus|minus|times|x|divided by) {amount})* (plus|minus|times|x|divided by) {amount}`,
  ],
  resolve,
  answer,
})
