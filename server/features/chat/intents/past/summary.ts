import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import { snapshotOf } from '../../../../actions/snapshot.ts'
import * as Debts from '../../../debts/debts.ts'
import { openDebts } from '../../../debts/open.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Balance from '../../../ledger/balance.ts'
import * as Goals from '../../../ledger/goals.ts'
import { flow } from '../../../query/flow.ts'
import { present } from '../../../query/present.ts'
import { EARLIEST, type Span } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { describeItem, describeSpan, percent, upOrDown } from '../../../query/wording.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { ON_ENTRIES } from '../ledger/which.ts'
import { SHOW } from '../phrases.ts'
import { NET_OF_WHAT, tell, todayOf } from './answer.ts'
import { beside, related, SAME_TIME, THOSE_SPANS } from './carried.ts'
import { comparing, earlier, HOW_MUCH_MORE, type Prior, SIDE_BY_SIDE, sideBySide } from './comparisons.ts'
import { bothWays, filterSlots, follow } from './filter.ts'
import { sumOfEntryDrafts } from './mentioned.ts'
import { pointerIn } from './relating.ts'
import { itemised } from './sequels.ts'
import { BY_MONTH } from './shape.ts'
import { spansOf } from './time.ts'

const BREAKDOWN_DAYS = 30
const MAX_CATEGORIES = 8
const MAX_ITEMS = 3

const CAME_IN =
  '([what|how much [money]] came in|(what|how much) (did|have) i (earn|earned|make|made)|[what (is|was)] my income)'
const WENT_OUT =
  '([what|how much [money]] went out|(what|how much) (did|have) i (spend|spent)|[what (are|were)] my expenses)'

function isOnEntries({ last }: Scene): boolean {
  return ON_ENTRIES.some((name) => name === last?.intent)
}

async function describeNet(turn: Turn, span: Span): Promise<string> {
  const { income, spent } = await flow(turn.at, { span })
  return `${upOrDown(Money.from(income) - Money.from(spent))} ${describeSpan(span, todayOf(turn))}`
}

/** What the vault holds and what is owed, for a summary that runs up to today. */
async function describePresent({ at }: Turn): Promise<string[]> {
  const [vault, debts] = [await snapshotOf(at), await openDebts(at)]
  const [owed, owing] = [Debts.totalLeft(debts, 'in'), Debts.totalLeft(debts, 'out')]
  return [
    ...(vault ? [`Your vault holds ${Money.usdc(vault.balance)}.`] : []),
    ...(debts[0] ? [`You are owed ${Money.usdc(owed)}, and you owe ${Money.display(owing)}.`] : []),
  ]
}

async function sumUp(turn: Turn, span: Span, netFirst?: true): Promise<Outcome> {
  const { at } = turn
  const today = todayOf(turn)
  const income = await run(at, { filter: { direction: 'in', span }, shape: { type: 'total' } })
  const spent = await run(at, { filter: { direction: 'out', span }, shape: { type: 'largest', limit: MAX_ITEMS } })
  const net = income.total - spent.total
  const result = net === 0n ? 'even' : upOrDown(net)
  const when = describeSpan(span, today)
  const balance = await Balance.known(at)
  const lines = [
    ...(netFirst && net !== 0n
      ? [`Net ${when}: a ${net > 0n ? 'gain' : 'loss'} of ${Money.usdc(net > 0n ? net : -net)}.`]
      : []),
    income.count + spent.count === 0
      ? `No money came in or went out ${when}.`
      : `${Money.usdc(income.total)} came in and ${Money.usdc(spent.total)} went out ${when}, so you are ${result}.`,
    ...(net > 0n && spent.count > 0 ? [`You kept ${percent(net, income.total)} of what came in.`] : []),
    ...(spent.count > 0 ? ['The largest spending:', ...spent.items.map((item) => `• ${describeItem(item)}`)] : []),
    ...(span.last >= today ? await describePresent(turn) : []),
    ...(balance === undefined ? [] : [`Your ledger stands at ${Money.usdc(balance)}.`]),
    ...(await Goals.list(at, today)).slice(0, MAX_ITEMS).map(Goals.describe),
  ]
  return { reply: lines.join('\n'), mentioned: spent.items.map(({ id }) => id) }
}

export const summary = define({
  kind: 'summary',
  name: 'summary',
  help: { group: 'Questions', label: 'Sum up my month', say: 'where is my money going?' },
  examples: examples.summary,
  slots: {
    bothWays,
    /** Puts the difference first. */
    net: Slot.flag(
      `(is|was|has) (my|the|our) {about:topic} [been|even|actually] (profitable|making money|(breaking|broken) even)
        |(profit|net) (on|from|for|of) (my|the|our) {about:topic}|profit|profits|profitable|net|rundown|(savings|saving) rate|[in|as a] (percent|percentage|percentages|%)|(in the|in) (red|black|green)|break even|broke even|cash flow|p and l|did i [actually] (keep|clear)`,
    ),
    grouped: Slot.flag(`${BY_MONTH}|trend`),
    beside,
    sameTime: Slot.custom({ ...Slot.flag(), read: (said) => said.has('then') || undefined }),
    ...filterSlots,
    every: Slot.choice({ day: 'daily|day', week: 'weekly|week', month: 'monthly|month', year: 'yearly|year' }),
    breakdown: Slot.flag(
      'where (is|does|did|has|all|my|the|it|i (spend|spent))|where am i spending|most|breakdown|break [it] down|[by|top|biggest|largest|main] (category|categories)',
    ),
    // Straight after some entries, the answer takes "those" for their drafts, or asks.
    related: related((said) => (said.has('net') && isOnEntries(said.scene) ? undefined : pointerIn(said))),
  },
  sequels: [
    ...earlier('summary'),
    ...comparing('summary'),
    sideBySide('summary'),
    { after: ['summary'], pattern: 'the totals [only]', carry: ({ breakdown, ...slots }) => ({ ...slots, net: true }) },
    {
      after: ['summary'],
      pattern: `by how much [{span}]|[what is] [that|it] as a (%|percent|percentage|share) of [my|the] (revenue|income|earnings)
        |[what is] [my|the] [profit] margin|what margin is that`,
      carry: ({ breakdown, ...slots }) => (breakdown ? undefined : { ...slots, net: true }),
    },
    { after: ['statement'], pattern: HOW_MUCH_MORE, carry: ({ span }) => (span ? { spans: [span] } : undefined) },
    {
      after: ['statement'],
      pattern: SIDE_BY_SIDE,
      carry: ({ span, prior }) => (prior ? { spans: [span, ...((prior as Prior).spans ?? [])] } : undefined),
    },
    {
      after: ['history', 'income', 'statement', 'summary'],
      pattern: `[what is|what was] [my|the] (net|profit|net (income|profit)) ${THOSE_SPANS}`,
      carry: () => ({ net: true }),
    },
    {
      after: ['history', 'income', 'statement'],
      pattern: `[what is|what was] [my|the] (net|profit|difference|net (income|profit)|bottom line) [[,] not gross|${SAME_TIME}]|(after|minus|less|net of) [my] (expenses|costs|spending)|[so] what (is|was) left over|what did i [actually] (keep|clear)|am i up or down|is that (more|less) than [what] i (earned|made|spent|earn|make|spend)|[just] the totals [[,] not {words}]`,
      carry: ({ spans, span }) => ({ spans: spans ?? (span ? [span] : []), net: true }),
    },
  ],
  patterns: [
    `[${SHOW}] [a|my|the] [(every: daily|weekly|monthly|yearly)] [spending] (summary|recap|report|overview) [{span}]`,
    'how (did|does) {span} compare (to|with|against) {against:span}',
    '[my] income (net: minus|less) [my] (expenses|spending) {span}',
    '(summarize|summarise|recap|sum up|review) [my spending] [{span}]',
    '(how (am i doing|did i do|are my finances)|am i overspending) [{span}]|how are things {span}',
    '(breakdown: what (do|did) i spend [the] most on|where (did|does|is|has) [all] (my|the) money (go|going|gone)) [{span}]',
    'how (was|is|did) {span} [go|going|looking]|what (happened|did i do) {span}|(what|how|where) did {span} end [up] [at]',
    'what (is|was) my (net: net|profit) {span}|[total|money] in (and|vs|versus) out {span}',
    ...[
      [CAME_IN, WENT_OUT],
      [WENT_OUT, CAME_IN],
    ].map(([one, other]) => `(bothWays: ${one}) ({span} [,|?] and ${other}|[,] and ${other} [{span}])`),
    "{span} ['s] (summary|recap|report)",
  ],
  resolve(values, scene) {
    const { bothWays, net, beside, sameTime, prior, grouped, every, breakdown, spans, against, presumed, ...narrowed } =
      values as typeof values & { prior?: unknown }
    const groups = { type: 'groups', by: every ?? 'month', limit: 12 }
    if (grouped || (net && every && spans))
      return new HandOver('history', { ...narrowed, spans, net, both: true, shape: groups })
    if (sameTime && !spans) return new HandOver('history', { ...narrowed, net: true, both: true })
    const today = scene.today.toString()
    const lately = { first: Calendar.addDays(today, 1 - BREAKDOWN_DAYS), last: today }
    // A month that has only begun says little.
    const usual = !every && (breakdown || scene.today.day < 7) ? lately : present(today, every ?? 'month')
    if (Object.keys(narrowed).length > 0) {
      const shape = breakdown && { type: 'groups', by: 'category', limit: MAX_CATEGORIES }
      return new HandOver('history', { ...narrowed, spans: spans ?? [usual], against, shape, net, both: bothWays })
    }
    const { span = spans ? { first: EARLIEST, last: today } : usual, other } = spansOf(values, scene)
    // Straight after some takings and costs, "what is my profit?" is about those.
    const ofEntries = net && !spans && !every && isOnEntries(scene)
    return { span, other, breakdown, net, ...(ofEntries && { ofEntries }) }
  },
  method: (slots) => itemised('history', { ...slots, both: slots.breakdown ? undefined : true }),
  follow,
  async answer(turn, { span, other, breakdown, net, ofEntries }) {
    assertMemoryOn(turn)
    const drafted = ofEntries && (await sumOfEntryDrafts(turn))
    if (drafted) return { reply: drafted, suggestions: ['What is my profit this month?'] }
    if (ofEntries && /\b(?:those|these|them|that)\b/i.test(turn.text))
      return { reply: NET_OF_WHAT, suggestions: ['What is my profit today?'] }
    if (other) {
      const shape = { type: 'compared', with: other } as const
      const out = await tell(turn, { filter: { direction: 'out', span }, shape })
      const nets = { reply: `Net: ${await describeNet(turn, span)}, against ${await describeNet(turn, other)}.` }
      return merge([out, await tell(turn, { filter: { direction: 'in', span }, shape }), nets])
    }
    if (!breakdown) return sumUp(turn, span, net)
    const shape = { type: 'groups', by: 'category', limit: MAX_CATEGORIES } as const
    return tell(turn, { filter: { direction: 'out', span }, shape })
  },
})
