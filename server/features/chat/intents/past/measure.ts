import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Entries from '../../../ledger/entries.ts'
import { type Answer, EARLIEST, type Filter, type Item, MAX_LIMIT } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import {
  averageOf,
  describeAnswer,
  describeFilter,
  describeItem,
  describeSpan,
  percent,
} from '../../../query/wording.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { describeRates, IN_A_YEAR } from '../money/rates.ts'
import { MAX_LINES } from './shape.ts'

const Measure = z.enum([
  'average',
  'smallest',
  'first',
  'ofIncome',
  'share',
  'never',
  'rate',
  'earlier',
  'later',
  'fromOldest',
  'apart',
  'order',
])

/** Something that is worked out from the items of a query, and is none of its shapes. */
export type Measure = z.infer<typeof Measure>

const ONE = '(payment|payments|expense|purchase|transaction|transfer|invoice|job|gig|amount|size|one|time)'
const GROUP = '(by_month: month)|(by_week: week)|(by_day: day)|(by_category: category)'

const DAILY = /\bevery (?:(work(?:ing)? ?|week)?day|morning)\b(?=.*\b(?:year|month|week))/
const OF_INCOME = /\bof (?:all )?(?:my |the )?(?:total )?(?:income|earnings|revenue)\b/i
const WORKDAYS = 260n
const AT_THIS_PACE = /\b(?:keeps?|kept|carry on|continues?|pace|th(?:is|at) rate)\b/i

export const measure = Slot.custom({
  schema: Measure,
  read: (said) => Measure.options.find((name) => said.has(`measure_${name}`)),
  find: [
    `(measure_average: (average|typical|usual|mean|avg) [{noun}] ${ONE} [size|amount]|the average {end}|[on average] (per|each) (payment|purchase|transaction|time) [on average]|(average|avg) (per|for each) ${ONE})
      |(measure_fromOldest: (oldest|earliest) first|chronologically|in (date|chronological) order)
      |(measure_smallest: (smallest|cheapest|lowest|least expensive) [${ONE}|${GROUP}])
      |(measure_first: [very] (first|earliest|oldest) [ever] (${ONE}|pay|paid|send|sent|spend|buy|thing)|start paying)
      |(measure_ofIncome: [[as] a|what] [share|percent|percentage|%|proportion|fraction|portion] of ([my] (income|earnings|pay|salary)|what i (earn|make)) (goes|go|went|is (spent|going)|(do|did) i spend))
      |(measure_later: since [then|that] {end})
      |(measure_share: [as a|in] (share|percent|percentage|percentages|%|proportion|fraction|portion|chunk)|what part|(my|the) [one and] only (client|customer|[source of] income)|from [just|only] (one|a single|the same) (client|customer|source|place))
      |(measure_never: [contacts|payees] [have i|i have] (never|not (ever|yet)) (paid|sent|pay)|(who|contacts|payees) [have i not|have not i|i have not] (never|not) (paid|sent)|who have not i (paid|sent))`,
  ],
})

function headOf(filter: Filter, found: Answer, today: string): string {
  return describeAnswer({ filter, shape: { type: 'total' } }, { ...found, items: [] }, today)
}

/** What fits as a part of all that went the same way. If nothing narrows it, each part is given. */
async function tellShare(turn: Turn, filter: Filter, today: string): Promise<Outcome> {
  const { direction, span } = filter
  const shape = { type: 'groups', by: direction === 'in' ? 'party' : 'category', limit: 8 } as const
  const found = await run(turn.at, { filter, shape })
  const whole: Filter = { direction, span, ...(turn.memoryOff && { source: 'vault' }) }
  if (describeFilter(whole) === describeFilter(filter))
    return { reply: describeAnswer({ filter, shape }, found, today) }
  const { total } = await run(turn.at, { filter: whole, shape: { type: 'total' } })
  const all = `the ${Money.usdc(total)} that you ${direction === 'in' ? 'received' : 'spent'}`
  const share =
    found.count > 0 ? `\nThat is ${percent(found.total, total)} of ${all} ${describeSpan(span, today)}.` : ''
  return { reply: headOf(filter, found, today) + share }
}

/** Spending as a part of what came in over the same time. */
async function tellOfIncome(turn: Turn, filter: Filter, today: string): Promise<Outcome> {
  assertMemoryOn(turn)
  const shape = { type: 'total' } as const
  const found = await run(turn.at, { filter, shape })
  const { total } = await run(turn.at, { filter: { direction: 'in', span: filter.span }, shape })
  const share = total > 0n ? `That is ${percent(found.total, total)} of the ${Money.usdc(total)} that` : 'Nothing'
  return { reply: `${headOf(filter, found, today)}\n${share} came in ${describeSpan(filter.span, today)}.` }
}

/** The contacts that have no part in what fits. */
async function tellNever(turn: Turn, { direction, source, span }: Filter, today: string): Promise<Outcome> {
  const filter = { direction, source, span }
  const { groups } = await run(turn.at, { filter, shape: { type: 'groups', by: 'party', limit: MAX_LIMIT } })
  if (groups.length === MAX_LIMIT) return { reply: 'There are too many payees for that. Ask about a shorter time.' }
  const seen = new Set(groups.flatMap(({ label, address }) => [label.toLowerCase(), address]))
  const names = (await Memories.list(turn.at, ['contact']))
    .filter(({ value }) => !seen.has(value.name.toLowerCase()) && !seen.has(value.address))
    .map(({ value }) => value.name)
  const shown = [...names.slice(0, MAX_LINES), ...(names[MAX_LINES] ? [`${names.length - MAX_LINES} more`] : [])]
  const what = filter.direction === 'in' ? 'who have paid you nothing' : 'whom you have paid nothing'
  return { reply: `Contacts ${what} ${describeSpan(filter.span, today)}: ${list(shown) || 'none'}.` }
}

/** What fits as so much a day, a week, a month and a year. Over all time, that goes by the average month. */
async function tellRate(turn: Turn, filter: Filter, today: string): Promise<Outcome> {
  const found = await run(turn.at, { filter, shape: { type: 'groups', by: 'month', limit: MAX_LIMIT } })
  const [head, { span }] = [headOf(filter, found, today), filter]
  if (!found.groups[0])
    return {
      reply: `${head}\nThat is nothing a month or a year too. Name another time, or an amount, as in “5 a day over a year”.`,
    }
  const [rhythm, works] = DAILY.exec(turn.text.toLowerCase()) ?? []
  const each = Money.toCents(found.total / BigInt(found.count))
  const rates = describeRates(each * (works ? WORKDAYS : IN_A_YEAR.day))
  if (rhythm) return { reply: `At ${Money.usdc(each)} ${rhythm}, that is about ${rates}.` }
  const first = span && span.first !== EARLIEST ? span.first : found.groups[0].label
  const goesOn = AT_THIS_PACE.test(turn.text) && (span?.last ?? today) >= today
  const days = Calendar.daysBetween(first, goesOn ? today : (span?.last ?? today)) + 1
  const average = !span || days > 31 ? averageOf(found, 'month', span, today) : undefined
  if (average)
    return { reply: `${head}\n${average.words} That is about ${describeRates(average.each * 12n, 'month')}.` }
  const unit = (goesOn ? [] : (['month', 'week'] as const)).find((one) =>
    one === 'month' ? first.endsWith('-01') && days > 1 : Calendar.weekday(first) === 1 && days > 1 && days <= 7,
  )
  const yearly = unit ? found.total * IN_A_YEAR[unit] : (found.total * IN_A_YEAR.day) / BigInt(days)
  const open = unit && (span?.last ?? today) >= today ? ` This ${unit} is not over yet.` : ''
  const pace = unit
    ? `If every ${unit} were like that, it would be`
    : `At the pace of ${days > 1 ? `those ${days} days` : 'that day'} it is`
  return { reply: `${head}\n${pace} about ${describeRates(yearly, unit)}.${open}` }
}

/** The items that came before those of the last reply, and as many of them. */
async function tellEarlier(turn: Turn, filter: Filter): Promise<Outcome> {
  const { mentioned = [] } = turn.before
  const { items } = await run(turn.at, { filter, shape: { type: 'list', limit: MAX_LIMIT } })
  const next = items.findLastIndex(({ id }) => mentioned.includes(id)) + 1
  const earlier = items.slice(next, next + Math.min(MAX_LINES, mentioned.length || 1))
  if (!earlier[0]) return { reply: `${describeFilter(filter)} before that: nothing.`, mentioned }
  const lines = earlier.map((item) => `• ${describeItem(item)}`)
  return {
    reply: [`${describeFilter(filter)} before that:`, ...lines].join('\n'),
    mentioned: earlier.map(({ id }) => id),
  }
}

/** What fits from the day of the item that the last reply spoke of, apart from that item. */
async function tellLater(turn: Turn, filter: Filter, today: string): Promise<Outcome> {
  const { mentioned = [] } = turn.before
  const dates = [...(await Entries.findAll(turn.at, mentioned)).values()].map(({ date }) => date)
  const first = dates.sort().at(-1)
  if (!first) return { reply: 'Since when? Give a date, as in “since 1 December”.' }
  const span = { first, last: first > today ? first : today }
  const { items } = await run(turn.at, { filter: { ...filter, span }, shape: { type: 'list', limit: MAX_LIMIT } })
  const later = items.filter(({ id }) => !mentioned.includes(id))
  const total = later[0] ? Money.usdc(Money.sum(later.map(({ amount }) => amount))) : 'nothing'
  const lines = later.slice(0, MAX_LINES).map((item) => `• ${describeItem(item)}`)
  const apart = later.length < items.length ? ', apart from that' : ''
  const head = `${describeFilter(filter)} ${describeSpan(span, today)}${apart}: ${total}.`
  return { reply: [head, ...lines].join('\n'), mentioned: later[0] ? later.map(({ id }) => id) : mentioned }
}

/** Whether the item that the last reply spoke of came before the latest that fits, or after it. */
async function tellOrder(turn: Turn, filter: Filter): Promise<Outcome> {
  const { mentioned = [] } = turn.before
  const [one, another] = (await Entries.findAll(turn.at, mentioned)).values()
  if (!one || another) return { reply: 'Which payment do you mean? Ask for that one first.' }
  const [other] = (await run(turn.at, { filter, shape: { type: 'any' } })).items
  if (!other) return { reply: `${describeFilter(filter)} so far: nothing.`, mentioned }
  const days = Calendar.daysBetween(other.date, one.date)
  const when = days ? `${counted(Math.abs(days), 'day')} ${days > 0 ? 'after' : 'before'}` : 'the same day as'
  return { reply: `That was on ${Dates.format(one.date)}, ${when} this:\n• ${describeItem(other)}`, mentioned }
}

/** Items from the oldest on and, with `gaps`, the days between them. */
function tellInOrder(head: string, items: Item[], gaps: boolean): Outcome {
  const shown = items.slice(0, MAX_LINES)
  const lines = shown.map((item, at) => {
    const days = Calendar.daysBetween(shown[at - 1]?.date ?? item.date, item.date)
    return `• ${describeItem(item)}${gaps && at > 0 ? `, ${counted(days, 'day')} later` : ''}`
  })
  const some = items[MAX_LINES] ? ` The first ${MAX_LINES}:` : ''
  return { reply: [head + some, ...lines].join('\n'), mentioned: shown.map(({ id }) => id) }
}

/** The total of all that fits, and then what was wanted of it. */
export async function tellMeasure(turn: Turn, filter: Filter, wanted: Measure, today: string): Promise<Outcome> {
  if (wanted === 'earlier') return tellEarlier(turn, { ...filter, span: undefined })
  if (wanted === 'later') return tellLater(turn, filter, today)
  if (wanted === 'order') return tellOrder(turn, filter)
  if (wanted === 'ofIncome' || (wanted === 'share' && filter.direction === 'out' && OF_INCOME.test(turn.text)))
    return tellOfIncome(turn, filter, today)
  if (wanted === 'share') return tellShare(turn, filter, today)
  if (wanted === 'never') return tellNever(turn, filter, today)
  if (wanted === 'rate') return tellRate(turn, filter, today)
  const found = await run(turn.at, { filter, shape: { type: 'list', limit: wanted === 'average' ? 1 : MAX_LIMIT } })
  const { total, count, items } = found
  const head = headOf(filter, found, today)
  if (count === 0) return { reply: head }
  if (wanted === 'average')
    return { reply: `${head}\nThat is ${Money.usdc(Money.toCents(total / BigInt(count)))} each on average.` }
  if (count > items.length)
    return { reply: `I can’t work that out for ${counted(count, 'item')}. Ask about a shorter time.` }
  if (wanted === 'fromOldest' || wanted === 'apart') return tellInOrder(head, items.toReversed(), wanted === 'apart')
  const item = items.reduce((best, one) => (wanted === 'first' || one.amount < best.amount ? one : best))
  return { reply: `${head} The ${wanted}:\n• ${describeItem(item)}`, mentioned: [item.id] }
}
