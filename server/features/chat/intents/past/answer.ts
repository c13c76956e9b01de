import { isDeepStrictEqual } from 'node:util'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import type { Party } from '../../../intent/party.ts'
import * as Categories from '../../../ledger/categories.ts'
import { locate } from '../../../names/request.ts'
import { present } from '../../../query/present.ts'
import { type Answer, EARLIEST, type Filter, type Query, type Shape } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { descending, exceptionsIn } from '../../../query/sums.ts'
import {
  DATED,
  describeAnswer,
  describeFilter,
  describeItem,
  describeSpan,
  labelOf,
  upOrDown,
} from '../../../query/wording.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import * as Drafted from '../ledger/drafted.ts'
import { COUNTS_ON, type Expected, ONLY_THE_PAST, withExpected } from './expected.ts'
import { type Included, withIncluded } from './included.ts'
import { notYetCounted, presuming, totalOf, totalOfAll, unpaid } from './left-out.ts'
import { type Measure, tellMeasure } from './measure.ts'
import { spanAround, sumOfMentioned } from './mentioned.ts'
import { asShown, besideNothing, latestBefore, lessSpent, unknownAmong, unlessTotal, withoutWords } from './nothing.ts'
import { respelt, unjoined } from './respelt.ts'

/** A question about the past, as chat read it. Each payee, and each topic in `about`, gets an answer of its own. */
export type Asked = Omit<Filter, 'party' | 'category' | 'words'> & {
  payee?: Party | undefined
  otherPayee?: Party | undefined
  morePayees?: Party[] | undefined
  about?: string[] | undefined
  /** What must be counted too, whether or not it fits. */
  included?: Included[] | undefined
  expected?: Expected | undefined
  sinceIncome?: { payer?: string | undefined } | undefined
  shape: Shape
  /** Set when all time was asked for in so many words. */
  ever?: boolean
  /** Set for "transactions", which go both ways. */
  both?: true | undefined
  /** Set when what went out is to be taken off what came in. */
  net?: true | undefined
  measure?: Measure | undefined
  /** Set when the question calls the money "that". */
  refers?: true | undefined
  /** Set when the span is that of the question before, though nothing said so. */
  presumed?: true | undefined
}

export const NET_OF_WHAT = 'Net for what? Name a payee, a purpose or a time.'

/** A total comes with this many of its largest items. */
const ITEMS_WITH_A_TOTAL: Shape = { type: 'largest', limit: 3 }

const ASKS_FOR_BOTH =
  /^(?!.*\b(?:compar|than|vs|versus|differen|gap)).*\b(?:(?<!^)and|both|total|together|combined|two|includ\w+|add\w*|plus|counting|too|well)\b/i
const ASKS_FOR_SUM = /\b(?:c[oa]mes? to|total|add|sum|how much|(?:al)?together|combined)\b/i
const THAT_TIME =
  /\b(?:that(?! then)|back(?= then)) (day|week|month|then)\b(?! (?:last|of|over|on month|by|before|after)\b)/
const MOST_DAYS: Record<string, number> = { day: 0, week: 6, month: 30 }
const SPLIT = /\b(?:by|per|each) (category|payee|person|client)\b/
const HOURS = /\b(?:last|past) (?:\w+ ){0,2}(?:hours?|hrs|minutes|mins|\d+h)\b|\bjust now\b/i
const SUPPOSES =
  /(?:^|[,.] |\b(?:and|so|what) )(?:if|once|assuming|suppose) (?!you|(?:i|we) (?:includ|exclud|count|leave|ignor)|possible|any|so\b|not\b)\w/i

export function todayOf({ at, timeZone }: Turn): string {
  return Calendar.dateAt(at.now, timeZone)
}

/** The part of a filter that the owner's words for a topic stand for. */
export function topicFilter(topic: string | undefined): Pick<Filter, 'category' | 'words' | 'except'> {
  if (/^(?:eating|dining)\b/i.test(topic ?? '')) return { category: 'food', except: 'groceries' }
  if (topic === Categories.OTHER) return { category: topic }
  const category = topic && (Categories.named(topic) ?? (Categories.isPart(topic) && topic))
  return category ? { category } : { words: topic }
}

function outcomeOf(turn: Turn, query: Query, found: Answer): Outcome {
  const cut = query.shape.type === 'list' && query.shape.limit >= 10 && found.count > found.items.length
  return {
    reply: describeAnswer(query, found, todayOf(turn)),
    mentioned: found.items.map(({ id }) => id),
    prompts: cut ? [query.filter.agent || query.filter.source ? 'open:activity' : 'open:money'] : [],
  }
}

/** Runs a query, and words its answer. */
export async function tell(turn: Turn, query: Query): Promise<Outcome> {
  return outcomeOf(turn, query, await run(turn.at, query))
}

/** "Did rent go out?" is about this month: an older payment must not make it a plain yes. */
async function yesOrNo(turn: Turn, asked: Filter, { ever }: Asked): Promise<Outcome> {
  const today = todayOf(turn)
  const month = present(today, 'month')
  const filter = { ...asked, span: asked.span ?? (ever ? undefined : month) }
  const earlier = await latestBefore(turn, filter, today)
  const no = isDeepStrictEqual(filter.span, month) ? 'Not this month.' : 'No.'
  if (earlier) return { ...earlier, reply: `${no} ${earlier.reply}` }
  const query = { filter, shape: { type: 'any' } } as const
  const found = await run(turn.at, query)
  return found.count > 0 ? outcomeOf(turn, query, found) : tell(turn, { ...query, filter: asked })
}

/** An answer in the shape that was asked for, and what that shape alone would leave the owner to ask next. */
async function inShape(turn: Turn, filter: Filter, shape: Shape): Promise<Outcome[]> {
  const query = { filter, shape: shape.type === 'total' ? ITEMS_WITH_A_TOTAL : shape }
  const found = await run(turn.at, query)
  const told = outcomeOf(turn, query, found)
  // One group breaks nothing down.
  if (
    shape.type === 'groups' &&
    !found.groups[1] &&
    (shape.by === 'category' || (shape.by === 'party' && filter.party)) &&
    found.count > 1
  ) {
    return [await tell(turn, { filter, shape: { type: 'list', limit: shape.limit } })]
  }
  const sum = Money.usdc(Money.sum(found.items.map(({ amount }) => amount)))
  const isPart = shape.type !== 'total' && found.items[1] && found.items.length < found.count
  if (isPart && ASKS_FOR_SUM.test(turn.text)) return [{ reply: `Those ${found.items.length} come to ${sum}.` }, told]
  const [latest] = shape.type === 'list' && shape.limit === 1 ? found.items : []
  const days = latest ? Calendar.daysBetween(latest.date, todayOf(turn)) : 0
  return days > 1 ? [told, { reply: `That was ${counted(days, 'day')} ago.` }] : [told]
}

/** What two spans come to, since "in November and December" may ask for their sum as well as their difference. */
async function bothSpans(turn: Turn, filter: Filter, shape: Shape): Promise<Outcome[]> {
  const { span } = filter
  if (shape.type !== 'compared' || !span || !ASKS_FOR_BOTH.test(turn.text)) return []
  if (span.first <= shape.with.last && shape.with.first <= span.last) return []
  const { total, other } = await run(turn.at, { filter, shape })
  return [{ reply: `Together: ${Money.usdc(total + (other?.total ?? 0n))}.` }]
}

/** What the answers for two payees, or several topics, come to. */
async function together(turn: Turn, filters: Filter[]): Promise<Outcome[]> {
  if (!filters[1]) return []
  const parts = []
  for (const filter of filters) parts.push({ filter, total: await totalOf(turn, filter) })
  const [first, second] = parts.toSorted((a, b) => descending(a.total, b.total))
  if (!first || !second || first.total === 0n) return []
  const all = await totalOfAll(turn, filters)
  const { party, category, words } = first.filter
  const name = party && second.filter.party && party !== second.filter.party ? party : (category ?? words)
  const lead = first.total > second.total ? `The most is ${name}, by ${Money.display(first.total - second.total)}.` : ''
  return [{ reply: `${all ? `Together: ${Money.usdc(all)}. ` : ''}${lead}`.trim() }]
}

/** What came in less what went out, for each day, week, month or year that had either. */
async function netsBy(turn: Turn, filter: Filter, shape: Shape & { type: 'groups' }): Promise<Outcome> {
  const came = await run(turn.at, { filter: { ...filter, direction: 'in' }, shape })
  const went = await run(turn.at, { filter, shape })
  const nets = new Map(came.groups.map(({ label, total }) => [label, total]))
  for (const { label, total } of went.groups) nets.set(label, (nets.get(label) ?? 0n) - total)
  const latest = [...nets].sort(([a], [b]) => descending(b, a)).slice(-shape.limit)
  const lines = latest.map(([label, net]) => `• ${labelOf({ label }, shape.by, todayOf(turn))}: ${upOrDown(net)}`)
  const subject = `${describeFilter(filter).replace(/^Spent|^Paid/, 'Net')} ${describeSpan(filter.span, todayOf(turn))}`
  return { reply: [`${subject}: ${upOrDown(came.total - went.total)} USDC.`, ...lines].join('\n') }
}

async function answerOne(turn: Turn, filter: Filter, asked: Asked, payee: Party | undefined): Promise<Outcome[]> {
  const { shape = { type: 'total' }, measure } = asked
  const today = todayOf(turn)
  const drafts = turn.memoryOff ? [] : await Drafted.fitting(turn.at, filter, today)
  const waiting = shape.type === 'any' ? await unpaid(turn, filter, payee) : []
  const widened = !drafts[0] && !asked.both && (await withoutWords(turn, filter, today))
  if (widened) return [widened, ...waiting]
  // The lowest month is among the months.
  if (measure && !(shape.type === 'groups' && /^(?:smallest|share)$/.test(measure) && shape.by !== 'party'))
    return [await tellMeasure(turn, filter, measure, today)]
  // A yes about the whole day would be taken for one about the last few minutes.
  if (shape.type === 'any' && !/\bjust now\b/i.test(turn.text))
    return [
      await yesOrNo(turn, filter, asked),
      ...waiting,
      ...(drafts[0] ? await notYetCounted(turn, filter, payee, drafts) : []),
    ]
  const isAlone = !drafts[0] && !asked.both && shape.type !== 'compared'
  const earlier = isAlone && (await latestBefore(turn, filter, today))
  const beside = isAlone && !earlier && (await besideNothing(turn, filter, today))
  return [
    ...(earlier ? [earlier] : await inShape(turn, filter, shape.type === 'any' ? { type: 'total' } : shape)),
    ...(await bothSpans(turn, filter, shape)),
    ...(await notYetCounted(turn, filter, payee, drafts)),
    ...(beside ? [beside] : []),
    ...(isAlone ? await lessSpent(turn, filter) : []),
  ]
}

/** The answer for the days since money last came in, from anyone or from one payer. */
async function answerSince(turn: Turn, asked: Asked, party: string | undefined): Promise<Outcome> {
  assertMemoryOn(turn)
  const last = todayOf(turn)
  const filter = { direction: 'in', party, span: { first: EARLIEST, last } } as const
  const [latest] = (await run(turn.at, { filter, shape: { type: 'any' } })).items
  if (!latest) return { reply: `${describeFilter(filter)} so far: nothing. Since which day do you mean?` }
  const since = { ...asked, sinceIncome: undefined, presumed: undefined, span: { first: latest.date, last } }
  return merge([{ reply: `That last came in as ${describeItem(latest)}.` }, await answer(turn, since)])
}

/** Answers a question about the past. With memory off, it tells only what the vault paid. */
export async function answer(turn: Turn, asked: Asked): Promise<Outcome> {
  const { payee, otherPayee, morePayees = [], included = [], expected, sinceIncome, ...others } = asked
  const { about, shape, ever, both, net, measure, refers, presumed, ...rest } = others
  if (sinceIncome) return answerSince(turn, asked, sinceIncome.payer)
  const [, unit] = THAT_TIME.exec(turn.text.toLowerCase()) ?? []
  const days = rest.span ? Calendar.daysBetween(rest.span.first, rest.span.last) : Infinity
  if (unit && days > (MOST_DAYS[unit] ?? Number.MAX_VALUE)) rest.span = await spanAround(turn, unit)
  if (unit && !rest.span) return { reply: 'Which dates do you mean?' }
  const isNarrowed = (rest.span && !presumed) || payee || about || rest.agent || rest.amount
  if (refers && net && !isNarrowed) return { reply: NET_OF_WHAT }
  if (refers && !isNarrowed && !measure && shape?.type !== 'largest') return sumOfMentioned(turn)
  if (asked.direction === 'in') assertMemoryOn(turn)
  const incoming = both && asked.direction === 'out' && !turn.memoryOff && !rest.agent && !rest.source
  const outcomes: Outcome[] = []
  const isSecondHalf = both && asked.direction === 'in'
  if (HOURS.test(turn.text) && !isSecondHalf)
    outcomes.push({ reply: 'I count whole days, so this covers more than you asked for.' })
  if ((SUPPOSES.test(turn.text) || COUNTS_ON.test(turn.text)) && !expected && !isSecondHalf)
    outcomes.push({ reply: ONLY_THE_PAST })
  const [, split] = SPLIT.exec(turn.text.toLowerCase()) ?? []
  if (split && !isSecondHalf && (shape.type === 'compared' || (shape.type === 'groups' && DATED.includes(shape.by))))
    outcomes.push({ reply: `This is not split by ${split}. For that, ask about one span at a time.` })
  for (const word of await unknownAmong(turn, exceptionsIn(rest.except))) {
    const none = `I find nothing about “${word}” to leave out`
    // Rent or coffee would have been noted as that. Any other word may stand for money that is noted otherwise.
    if (!Categories.of(word)) return { reply: `${none}, so I give no figure. Name its payee, or a word of its note.` }
    if (!isSecondHalf) outcomes.push({ reply: `${none}.` })
  }
  const filters: Filter[] = []
  const figures: Outcome[] = []
  for (const whom of payee && otherPayee ? [payee, ...morePayees, otherPayee] : [payee ?? otherPayee]) {
    const party = whom && ('ens' in whom ? (await locate(turn, whom)).to : (whom.name ?? whom.address))
    const base: Filter = { ...rest, party, ...(turn.memoryOff && { source: 'vault' }) }
    for (const typed of about ? await unjoined(turn, base, about) : [undefined]) {
      const topic = typed && (await respelt(turn, base, typed))
      if (topic !== typed) outcomes.push({ reply: `I took “${typed}” for “${topic}”.` })
      const named = await unlessTotal(turn, { ...base, ...topicFilter(topic) })
      const isPresumed = presumed && shape?.type !== 'compared'
      const { filter, reply } = isPresumed ? await presuming(turn, named, todayOf(turn)) : { filter: named, reply: '' }
      filters.push(about?.[1] && !otherPayee ? await asShown(turn, filter) : filter)
      const told = await answerOne(turn, filter, { ...asked, ever: ever || Boolean(isPresumed) }, whom)
      figures.push(...told)
      outcomes.push(...told, { reply })
    }
  }
  outcomes.push(...(await together(turn, filters)))
  const extras = included.map(({ name, isPayee }) => ({ name, ...(isPayee ? { party: name } : topicFilter(name)) }))
  outcomes.push(
    ...(await withIncluded(turn, filters, extras)),
    ...(await withExpected(turn, filters, expected, todayOf(turn))),
  )
  if (!incoming) return merge(outcomes)
  const [only, another] = filters
  const isNet = net && only && !another && shape.type !== 'compared'
  if (isNet && shape.type === 'groups' && DATED.includes(shape.by))
    return merge([...outcomes.filter((one) => !figures.includes(one)), await netsBy(turn, only, shape)])
  const [spent, received] = [merge(outcomes), await answer(turn, { ...asked, direction: 'in' })]
  // One thing was looked for, so the way that it did not go is of no interest.
  const found = [spent, received].filter(({ mentioned }) => (rest.amount ?? about) && mentioned?.[0])
  const left = isNet && (await totalOf(turn, { ...only, direction: 'in' })) - (await totalOf(turn, only))
  const balance = typeof left === 'bigint' ? [{ reply: `Net, you are ${upOrDown(left)} USDC.` }] : []
  return merge([...(found[0] ? found : [spent, received]), ...balance])
}
