import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { DAYS, figuresOf } from '../../../advice/figures.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { run } from '../../../query/run.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { isNamed } from '../coming/ahead.ts'
import { billsAbout } from '../coming/listing.ts'
import { todayOf, topicFilter } from '../past/answer.ts'
import { describeRate } from './conversions.ts'
import { describeFlow, type Flow, going, onceOf, overStay, regularly, waitingFlows } from './flows.ts'
import { defineFigure } from './left-out.ts'
import { part } from './pace.ts'
import { funds, like, paceOver } from './pointing.ts'
import { flowsOf } from './price.ts'
import { describeNet } from './repeating.ts'
import { lasting } from './spendable.ts'
import { failing, stating, supposing } from './supposing.ts'

const DAYS_IN = { day: 1n, week: 7n, month: 30n, year: 365n }
const MAX_DAYS = 36_500

const slots = {
  ...lasting,
  /** A balance to be reached, where more comes in than goes out. */
  target: {
    ...Slot.amount({ find: ['(till|until|before|to) [i] (have|reach|hit|get to) {@:number}'] }),
    // To hit zero is to run out, which is the question anyway.
    read: (said, name) => (/^(?:0|zero)$/.test(said.word(name)) ? undefined : said.amountIfAny(name)),
  } satisfies Slot.Slot<string>,
  funds,
  like,
  ...supposing(),
  /** The period for which the pace is wanted. */
  per: { ...Slot.choice({ day: 'day', week: 'week', month: 'month', year: 'year' }), find: [] },
  /** Set where the question is how long a sum takes to pay, and not how long money lasts. */
  takes: Slot.flag('(that|it) take|(pay|paid) [it|that] off|clear (it|that)'),
  /** Set for "how many months of rent?", where that one cost is all that counts. */
  alone: Slot.custom({
    schema: z.literal(true),
    read: ({ line }) =>
      /\bhow many (?:months|weeks)(?:'| worth)?(?: of)?(?: my)? (?:rent|mortgage|tuition)\b/i.test(line.text) ||
      undefined,
  }),
  /** Set for "how many months could I cover?", which is about the cost that was just spoken of. */
  covers: Slot.flag('(can|could|would) (i|we|that|it) (cover|afford|pay [for]) [?] {end}|months of (that|it|this)'),
  /** How many months the money is to last, where `afford` was asked that. */
  months: Slot.custom({ schema: z.int().min(1), read: () => undefined }),
  /** One part of the usual spending, which is dropped. */
  dropped: Slot.text(['(without|cut|stop|drop|quit|cancel|no more) [out|buying] [the|my] {@:purpose}']),
  /** Nothing is counted as coming in, so the loss of a payer changes nothing. */
  payer: Slot.flag('(lose|lost|losing|if|without) {known}'),
  drafted: Slot.flag('(with|after|including) (that|it|this)|that in|now {end}|then {end}'),
  even: Slot.flag(
    'break even|breakeven|break-even|need to [be] (earn|make|bill|earning|making)|have to (earn|make|bill)|income do i need',
  ),
}

function monthly(flows: Flow[]): bigint {
  return Money.sum(
    flows.map(({ amount, every, interval = 1 }) =>
      every ? (Money.from(amount) * DAYS_IN.month) / DAYS_IN[every] / BigInt(interval) : 0n,
    ),
  )
}

/** The bills that are tracked or drafted, other than those that the question gives a figure for or drops. */
async function billsBeside(turn: Turn, named: (string | undefined)[]): Promise<Flow[]> {
  const bills = (await billsAbout(turn.at)).filter((bill) => bill.next && !named.some((what) => isNamed(bill, what)))
  return bills.map(({ name, amount, when: { every, interval = 1 } }) => ({
    way: 'out',
    amount: Money.format(Money.toCents(Money.from(amount) / BigInt(interval))),
    every,
    what: name,
  }))
}

async function answer(turn: Turn, { months = 0, ...said }: Slot.Values<typeof slots>): Promise<Outcome> {
  assertMemoryOn(turn)
  const { flows: supposed, source } = await flowsOf(turn, said, { usual: true })
  const hasPace = supposed.some(({ way, every, what, extra }) => way === 'out' && every && !what && !extra)
  const recent = hasPace ? undefined : said.like && (await paceOver(turn, said.like))
  // A hotel for some nights is paid once, where "40 a day for 10 days" is the pace itself.
  const named = [...(recent ? [recent.flow] : []), ...supposed.map((flow) => (flow.what ? overStay(flow) : flow))]
  // What must come in each month has to cover each sum that is named, every month.
  const flows = named.map((flow): Flow => (said.even && !flow.every ? { ...flow, every: 'month', extra: true } : flow))
  const [gains, own] = [going('in', flows.map(regularly)), going('out', flows.map(regularly))]
  // "If I spend 1,500 a month" stands for all spending, and "rent 900" for that part of it.
  const whole = own.find(({ every, what, extra }) => every && (said.alone || (!what && !extra)))
  const bills = whole ? [] : await billsBeside(turn, [said.dropped, ...own.map(({ what }) => what)])
  const costs = [...own, ...bills]
  const others = costs.filter((cost) => cost.every && cost !== whole)
  const today = todayOf(turn)
  const { overview, ledger, spent, days } = await figuresOf(turn.context, turn.at)
  const span = { first: Calendar.addDays(today, 1 - DAYS), last: today }
  const parts = new Map<string, bigint>()
  const replaced = others.filter((cost) => bills.includes(cost) || Categories.of(cost.what ?? ''))
  for (const about of [said.dropped, ...replaced.map(({ what }) => what)].flatMap((what) => what ?? [])) {
    const filter = { direction: 'out', span, ...topicFilter(about) } as const
    const { total } = await run(turn.at, { filter, shape: { type: 'total' } })
    if (total > 0n || about === said.dropped) parts.set(about, total)
  }
  const rest = Money.left(spent.total, Money.sum([...parts.values()]))
  const outgoing = (whole ? 0n : (rest * DAYS_IN.month) / BigInt(days)) + monthly(costs)
  if (outgoing === 0n) return { reply: 'I know of no recent spending, so I can’t tell how long your money lasts.' }
  const pace = [
    said.per &&
      `That is about ${Money.usdc(Money.toCents((outgoing * DAYS_IN[said.per]) / DAYS_IN.month))} a ${said.per}.`,
    source,
    recent?.words,
    whole
      ? `Say that you spend ${describeRate({ ...whole, period: whole.every ?? 'month' })}.`
      : `You spent ${Money.usdc(rest)} in the last ${counted(days, 'day')}${parts.size ? `, apart from ${list([...parts.keys()])}` : ''}.`,
    others[0] &&
      `Say that you also pay ${list(others.map(describeFlow))}, which makes ${Money.display(Money.toCents(outgoing))} a month.`,
    whole && others[0] && `If the ${Money.display(whole.amount)} includes that already, tell me the new total.`,
    whole && describeNet([...gains, ...costs]),
  ]
    .filter(Boolean)
    .join(' ')
  if (said.even)
    return {
      reply: `To ${named[0] ? 'cover that' : 'break even'}, ${Money.usdc(Money.toCents(outgoing))} must come in each month. ${pace} Any other bill that fell outside those days is on top of that.`,
    }
  if (!said.funds && !overview.vault && ledger === undefined)
    return { reply: `${pace} To tell how long your money lasts I need to know what you have, as in “I have 40 left”.` }

  const [held, where] = overview.vault ? [Money.from(overview.available), 'vault'] : [ledger ?? 0n, 'ledger']
  const funds = said.funds ? Money.from(said.funds) : held
  const burn = outgoing - monthly(gains)
  const coming = `${gains[0] ? list(gains.map((gain) => `${gain.every ? '' : 'a one-off '}${describeFlow(gain)}`)) : 'nothing'} coming in`
  const short = Money.left(Money.from(said.target ?? '0') + onceOf(costs), funds + onceOf(gains))
  if (said.target && short > 0n) {
    const wait =
      burn < 0n
        ? `in about ${counted(Number((short - burn - 1n) / -burn), 'month')}`
        : 'at no point, since nothing is left over'
    return {
      reply: `${pace} With ${coming}, your ${Money.display(funds)} reaches ${Money.usdc(said.target ?? '0')} ${wait}.`,
    }
  }
  if (burn <= 0n) return { reply: `${pace} With ${coming}, your money does not run out.` }
  if (funds + onceOf(gains) <= 0n) return { reply: `${pace} Nothing is left in your ${where}.` }
  const lasts = Number((Money.left(funds + onceOf(gains), onceOf(costs)) * DAYS_IN.month) / burn)
  const what =
    funds !== held || (said.funds && !overview.vault) ? Money.usdc(funds) : `the ${Money.usdc(funds)} in your ${where}`
  const end =
    lasts >= 60 && lasts < MAX_DAYS
      ? ` That is ${counted(Math.floor(lasts / 30), 'month')}, until ${Dates.format(Calendar.addDays(today, lasts))}.`
      : ''
  const weeks = /\bhow many weeks\b/i.test(turn.text) ? `, or ${counted(Math.floor(lasts / 7), 'week')}` : ''
  const needed = Money.toCents(burn * BigInt(months) + onceOf(costs))
  const gap = Money.left(needed, funds + onceOf(gains))
  const verdict = `${gap ? 'No' : 'Yes'}: ${counted(months, 'month')} would take ${Money.usdc(needed)}${gap ? `, which is ${Money.display(gap)} more than you have` : ''}. `
  return {
    reply: `${months ? verdict : ''}${pace} At that pace, with ${coming}, ${what}${onceOf(costs) ? `, less ${Money.display(onceOf(costs))},` : ''} lasts about ${counted(lasts, 'day')}${weeks}.${end}`,
  }
}

export const runway = defineFigure({
  kind: 'balance',
  name: 'runway',
  help: { group: 'Questions', label: 'See how long my money lasts', say: 'how long will my money last?' },
  examples: examples.runway,
  method:
    'That is your vault’s balance, at the pace of all your spending in the last 30 days, and of the bills that I track, with nothing coming in. Any other cost, such as rent, counts only if it was paid within those days.',
  slots,
  patterns: [
    'how long (will|would|does) my money last|what is my (runway|burn rate)',
    '(unsure: what|how much) (even: (do|would) i (need|have) to (bill|earn|make)) [(a|per|each) month] to (break even|cover [my] (costs|expenses)) [(stated: (and|plus) {rest})]',
  ],
  sequels: [
    stating(['runway'], { facts: true }),
    failing(['runway']),
    {
      after: ['runway'],
      pattern: '[(what|how much) is (that|it)] (a|per) (per: day|week|month|year)',
      carry: (slots) => ((slots.until ?? slots.length) ? undefined : slots),
    },
    {
      after: ['runway'],
      pattern:
        'how much [more|extra] (do|would|will) i need (for|to (last|cover|make (that|it) last|get through)) [me] [for] {length:count} (unit: months)',
      carry: (slots) => slots,
    },
  ],
  resolve({ until, length, drafted, takes, covers, ...said }, scene) {
    const { supposed = [], unpriced, hoped, funds } = said
    if (covers && !supposed[0] && /\b(?:rent|landlord)\b/i.test(JSON.stringify([scene.last, scene.change])))
      return { ...said, alone: true as const, unpriced: ['rent'] }
    const rate = takes && !said.target && going('out', supposed).findLast(({ every }) => every)
    if (rate) {
      const amount = rate.interval ? Money.format(part(Money.from(rate.amount), rate.interval)) : rate.amount
      return new HandOver('convert', { amount, period: rate.every, long: true })
    }
    if (
      (until || length) &&
      !supposed.some(({ every }) => every) &&
      !funds &&
      !said.like &&
      scene.last?.intent !== 'runway'
    )
      return new HandOver('safeToSpend', { until, length, supposed, unpriced, hoped })
    if (length && length % 30 === 0) said.months = length / 30
    const waiting = drafted && !supposed[0] ? waitingFlows(scene) : []
    return waiting[0] ? { ...said, supposed: waiting.map((flow): Flow => ({ ...flow, extra: true })) } : said
  },
  answer,
})
