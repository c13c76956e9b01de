import { isAddress } from 'viem'
import { shorten } from '../../../shared/address.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import * as Money from '../../../shared/money.ts'
import { counted, list } from '../../../shared/words.ts'
import * as Categories from '../ledger/categories.ts'
import {
  type Answer,
  EARLIEST,
  type Filter,
  type Group,
  type Grouping,
  type Item,
  type Query,
  type Span,
  type Tally,
} from './query.ts'
import { descending } from './sums.ts'

const MAX_COUNTED = 8
export const DATED: Grouping[] = ['day', 'week', 'month', 'year']

function month(date: string, today: string): string {
  const year = date.slice(0, 4)
  return `${Dates.format(date, { style: 'month' })}${today.startsWith(year) ? '' : ` ${year}`}`
}

/** A span as the end of a sentence, such as "in December". It comes from the dates, and not from what was typed. */
export function describeSpan(span: Span | undefined, today: string): string {
  if (!span) return 'so far'
  const { first, last } = span
  if (first === today && last === today) return 'today'
  if (first === last) return first === Calendar.addDays(today, -1) ? 'yesterday' : `on ${Dates.format(first)}`
  const reaches = (end: string): boolean => last === today || Calendar.addDays(last, 1).endsWith(end)
  const within = (length: number): boolean => first.slice(0, length) === last.slice(0, length)
  if (first.endsWith('-01') && within(7) && reaches('-01')) return `in ${month(first, today)}`
  if (first.endsWith('-01-01') && within(4) && reaches('-01-01')) return `in ${first.slice(0, 4)}`
  const monday = Calendar.weekUpTo(today).first
  if (first === monday && last >= today) return 'this week'
  if (first === Calendar.addDays(monday, -7) && last === Calendar.addDays(monday, -1)) return 'last week'
  if (first === EARLIEST) return last === today ? 'so far' : `up to ${Dates.format(last)}`
  if (last === today) return `since ${Dates.format(first)}`
  return `from ${Dates.format(first)} to ${Dates.format(last)}`
}

/** How a filter was read, without its span: "Paid to Raj", "Spent on food". */
export function describeFilter(filter: Filter): string {
  const { direction, source, party, agent, category, words, except, amount, over, under } = filter
  const isOut = direction === 'out'
  const who = party && isAddress(party, { strict: false }) ? shorten(party) : party
  return [
    isOut ? (party ? 'Paid' : 'Spent') : 'Received',
    agent ? `by ${agent === '*' ? 'your agents' : agent}` : source === 'vault' && 'from your vault',
    who && `${isOut ? 'to' : 'from'} ${who}`,
    category && `on ${category}`,
    words && `${isOut && !party && !category ? 'on' : 'for'} ${words}`,
    except && `apart from ${except}`,
    amount && `in amounts of ${Money.display(amount)}`,
    (over || under) && 'in amounts',
    over && `over ${Money.display(over)}`,
    over && under && 'and',
    under && `under ${Money.display(under)}`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** "12 USDC, lunch, on 3 Mar 2027" */
export function describeItem({ amount, note, name, party, date }: Item): string {
  const who = name ?? (party && shorten(party))
  return [Money.usdc(amount), who, note, `on ${Dates.format(date)}`].filter(Boolean).join(', ')
}

export function percent(part: bigint, whole: bigint): string {
  return `${(part * 200n + whole) / (2n * whole)}%`
}

export function upOrDown(net: bigint): string {
  return net < 0n ? `down ${Money.display(-net)}` : `up ${Money.display(net)}`
}

export function labelOf({ label }: Pick<Group, 'label'>, by: Grouping, today: string): string {
  if (by === 'day') return Dates.format(label)
  if (by === 'week') return `the week of ${Dates.format(label)}`
  if (by === 'year') return label.slice(0, 4)
  return by === 'month' ? month(label, today) : label
}

function groupLines({ groups, total }: Answer, by: Grouping, today: string): string[] {
  const line = (group: Group): string => {
    const sum = `${labelOf(group, by, today)}: ${Money.usdc(group.total)}`
    return DATED.includes(by) ? sum.replace(/^the/, 'The') : `${sum} (${percent(group.total, total)})`
  }
  const rest = total - Money.sum(groups.map((group) => group.total))
  return [...groups.map(line), ...(rest > 0n ? [`All the rest: ${Money.usdc(rest)}`] : [])].map((text) => `• ${text}`)
}

/** Counts the days, weeks, months or years from the one that begins on `first` to the one before that of `last`. */
function periodsBetween(first: string, last: string, by: Grouping): number {
  const years = Number(last.slice(0, 4)) - Number(first.slice(0, 4))
  if (by === 'year') return years
  if (by === 'month') return 12 * years + Number(last.slice(5, 7)) - Number(first.slice(5, 7))
  return Math.floor(Calendar.daysBetween(first, last) / (by === 'week' ? 7 : 1))
}

/**
 * The average of the days, weeks, months or years from the first that is listed to the end of the span. One that is not
 * over would pull it down, and is left out. Undefined if that leaves none.
 */
export function averageOf(
  { groups, total }: Answer,
  by: Grouping,
  span: Span | undefined,
  today: string,
): { each: bigint; words: string } | undefined {
  if (!groups[0] || !DATED.includes(by)) return undefined
  const last = span && span.last < today ? span.last : today
  // In a span that was asked for, the days without any money count too.
  const days = span && span.first !== EARLIEST ? Calendar.daysBetween(span.first, last) + 1 : 0
  if (days >= (by === 'day' ? 1 : by === 'week' ? 7 : Infinity)) {
    const each = Money.toCents((total * (by === 'day' ? 1n : 7n)) / BigInt(days))
    return { each, words: `Over ${counted(days, 'day')}, that is ${Money.usdc(each)} a ${by} on average.` }
  }
  const before = periodsBetween(groups[0].label, last, by)
  const whole = last < today || by === 'day'
  const count = before + Number(whole)
  if (count === 0) return undefined
  const over = groups.filter(({ label }) => whole || periodsBetween(label, last, by) > 0)
  const each = Money.toCents(Money.sum(over.map(({ total }) => total)) / BigInt(count))
  const periods = whole ? counted(count, by) : `the ${counted(count, by)} before this one`
  const late =
    span && days && span.first < groups[0].label ? ` That leaves out the ${by}s before the first with any.` : ''
  return { each, words: `Over ${periods}, that is ${Money.usdc(each)} a ${by} on average.${late}` }
}

/** Names the highest and the lowest of some days, weeks, months or years. */
function extremes({ groups }: Answer, by: Grouping, today: string): string[] {
  const sorted = groups.toSorted((a, b) => descending(a.total, b.total))
  const [high, low] = [sorted[0], sorted.at(-1)]
  if (!DATED.includes(by) || !high || !low || high.total === low.total) return []
  return [`Of these, the highest is ${labelOf(high, by, today)} and the lowest ${labelOf(low, by, today)}.`]
}

function difference(one: Tally, other: Tally): string {
  if (one.total === other.total) return 'That is the same.'
  const more = one.total > other.total
  const gap = more ? one.total - other.total : other.total - one.total
  const share = other.total > 0n ? ` (${percent(gap, other.total)})` : ''
  return `That is ${Money.usdc(gap)} ${more ? 'more' : 'less'}${share}.`
}

/** Says by which words notes were counted, or that no note had them. */
function whatCounted({ category, words }: Filter, { count, counted: found }: Answer): string[] {
  if (found[0] && Categories.named(category ?? '')) {
    const more = found.length > MAX_COUNTED ? [`${found.length - MAX_COUNTED} more`] : []
    return [`As ${category} I counted ${list([...found.slice(0, MAX_COUNTED), ...more])}.`]
  }
  if (count > 0 || !(words ?? category)) return []
  return [`I go by notes and memos, and found none about “${words ?? category}” there.`]
}

/** An answer in words that show how its question was read: "Paid to Raj in December: 300 USDC, in 2 payments." */
export function describeAnswer({ filter: asked, shape }: Query, answer: Answer, today: string): string {
  const filter = shape.type === 'groups' && shape.by === 'agent' ? { ...asked, agent: asked.agent ?? '*' } : asked
  const { total, count, items, other } = answer
  const noun = filter.direction === 'in' || filter.party || filter.agent || filter.source ? 'payment' : 'expense'
  const sum = (tally: Tally): string => (tally.count > 0 ? Money.usdc(tally.total) : 'nothing')
  const subject = `${describeFilter(filter)} ${describeSpan(filter.span, today)}`
  const head = `${subject}: ${sum(answer)}${count > 1 ? `, in ${counted(count, noun)}` : ''}.`
  const bullets = items.map((item) => `• ${describeItem(item)}`)

  function lines(): string[] {
    if (shape.type === 'compared' && other) {
      const [own, theirs] = [filter.span, shape.with].map(
        (span) => span && Calendar.daysBetween(span.first, span.last < today ? span.last : today),
      )
      const unfinished =
        own !== theirs &&
        [filter.span, shape.with].some((span) => span && span.last >= today && span.first !== span.last)
      const both = `${subject}: ${sum(answer)}, against ${sum(other)} ${describeSpan(shape.with, today)}.`
      return [`${both} ${difference(answer, other)}${unfinished ? ' One of the two is not over yet.' : ''}`]
    }
    if (count === 0) return [shape.type === 'any' ? `No. ${head}` : head]
    if (shape.type === 'count') return [`${subject}: ${counted(count, noun)}, ${Money.usdc(total)} in all.`]
    if (shape.type === 'any') return [`Yes. ${head}${count > 1 ? ' The latest:' : ''}`, ...bullets]
    if (shape.type === 'groups') {
      const average = averageOf(answer, shape.by, filter.span, today)?.words ?? []
      return [head, groupLines(answer, shape.by, today), extremes(answer, shape.by, today), average].flat()
    }
    const some = items.length > 0 && items.length < count
    const which = `${shape.type === 'largest' ? 'largest' : 'latest'}${items.length > 1 ? ` ${items.length}` : ''}`
    return [some ? `${head} The ${which}:` : head, ...bullets]
  }
  return [...lines(), ...whatCounted(filter, answer)].join('\n')
}
