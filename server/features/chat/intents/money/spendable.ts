import { z } from 'zod'
import { FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import { DAY, PERIODS, type Period } from '../../../../../shared/time.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { DAYS } from '../../../advice/figures.ts'
import { total } from '../../../forecast/project.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { present } from '../../../query/present.ts'
import { run } from '../../../query/run.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { describeCategoryBudgets } from '../books/categories.ts'
import { lookAhead } from '../coming/ahead.ts'
import { CLAIMS, describeOutlook, dueOrScheduled, LEFT_OUT, outgoing } from '../coming/words.ts'
import { tell, todayOf, topicFilter } from '../past/answer.ts'
import { deadline } from '../personal/deadline.ts'
import { describeAllowance, type Finances, financesOf } from './finances.ts'
import { describeFlow, type Flow, going, waitingFlows, within } from './flows.ts'
import { flowsOf } from './price.ts'
import { failing, stating, supposing } from './supposing.ts'

const periods = Slot.choice({ day: 'day|daily|today|tonight', week: 'week|weekly|weekend', month: 'month|monthly' })
const period = { ...periods, find: periods.find.map((pattern) => `[in|for] [this|the] ${pattern}`) }

function daysIn(name: string): number {
  return PERIODS[name as Period] / DAY
}

/** The days that money must last, and the period to give a rate for besides the daily one. */
type Spread = { days: number; per?: Period | undefined; flows?: Flow[] }

/** Says what is free of some funds, once what is set aside and what falls due are taken out. */
function describeFree(
  funds: bigint,
  where: string,
  claims: [bigint, string][],
  { days, per }: Spread,
  hoped: bigint,
): string {
  const taken = claims.filter(([amount]) => amount > 0n)
  const free = funds + hoped - Money.sum(taken.map(([amount]) => amount))
  const less = list(taken.map(([amount, what]) => `${Money.display(amount)} ${what}`))
  const sum = `${Money.display(funds)} ${where}${hoped ? `, plus ${Money.display(hoped)} if that comes in` : ''}${less && `, less ${less}`}`
  if (free <= 0n)
    return `Nothing is free: ${sum}${free < 0n && less ? `, leaves you ${Money.display(-free)} short` : ''}.`
  const rate = (period: string): string =>
    `${Money.display(((free * BigInt(daysIn(period))) / BigInt(days) / Money.CENT) * Money.CENT)} a ${period}`
  const longer = per && per !== 'day' && daysIn(per) < days ? `, or ${rate(per)}` : ''
  return `Safe to spend: ${Money.usdc(free)} (${sum}). Over ${counted(days, 'day')} that is ${rate('day')}${longer}.`
}

export async function describeSpendable(
  turn: Turn,
  finances: Finances,
  spread: Spread = { days: DAYS },
): Promise<Outcome> {
  const { vault, ledger, stale } = finances
  // Money that is due next week is not free this week.
  const horizon = Math.min(Math.max(spread.days, FORECAST_DAYS), MAX_FORECAST_DAYS)
  const { flows = [] } = spread
  const ahead = await lookAhead(turn, horizon, flows)
  const [stretch, costs] = [{ today: ahead.today, days: spread.days }, going('out', flows)]
  const hoped = within(going('in', flows), stretch)
  const owed = outgoing(ahead)
  const claims: [bigint, string][] = [
    [Money.from(ahead.reserve) + Money.from(ahead.setAside), 'set aside'],
    [Money.from(ahead.due.saving), 'in weekly set-asides'],
    [total(owed), `${dueOrScheduled(owed)} in the next ${counted(horizon, 'day')}`],
    [
      within(
        costs.map((cost) => ({ ...cost, date: undefined })),
        stretch,
      ),
      `that you spoke of${costs[1] ? ` (${list(costs.map(describeFlow))})` : ''}`,
    ],
  ]
  const lines = [
    vault && ahead.funds && describeFree(Money.from(ahead.funds.amount), 'in your vault', claims, spread, hoped),
    vault && describeAllowance(finances),
    ledger !== undefined &&
      `${vault ? 'Going by your ledger instead. ' : ''}${describeFree(ledger, 'in your ledger', claims, spread, hoped)}`,
    ahead.funds && ahead.drafted,
    ...(ahead.funds ? describeOutlook(turn, ahead) : []),
    ...stale,
  ].filter(Boolean)
  return {
    reply:
      lines.join('\n') || 'I don’t know what you have yet. Tell me, as in “I have 300 to start”, or create a vault.',
  }
}

/** The slots that say how long money must last: "till Friday", "for 10 weeks". */
export const lasting = {
  until: {
    ...deadline,
    find: [
      '(until|till|til|before|by|for) [the] (end|rest) of ([the|this|(next: next)] (ending: week|month|year)|{date})',
      '(until|till|til|before|by) ({date}|the {day:ordinal})',
      '(a|per|each) (period: day|week) [for] this (ending: month|year)',
    ],
  },
  length: Slot.custom({
    schema: z.int().min(1).max(3660),
    read: (said) =>
      said.has('length') ? said.count('length') * daysIn(said.word('unit').replace(/s$/, '')) : undefined,
    find: ['[for|over|in] [the next] {length:count} [more] (unit: days|weeks|months)'],
  }),
}

export const safeToSpend = define({
  kind: 'balance',
  name: 'safeToSpend',
  help: { group: 'Questions', label: 'See what is safe to spend', say: 'what’s safe to spend?' },
  examples: examples.safeToSpend,
  method: `Safe to spend is what is in your vault, less ${CLAIMS}. ${LEFT_OUT}`,
  slots: {
    ...lasting,
    ...supposing(),
    period,
    after: Slot.flag('(after|with|given) (that|this|it)|(that|it) (leave|leaves)'),
  },
  sequels: [
    stating(['safeToSpend']),
    failing(['safeToSpend']),
    {
      after: ['safeToSpend'],
      pattern: '(how much|what) (is that|can i spend) (a|per|each) (period: day|week|month)',
      carry: (slots) => slots,
    },
  ],
  patterns: [
    '(what|how much) is safe to spend',
    '(it|this|[this|my|the] money) (has to|needs to|must) last [me] [for] {length:count} [more] (unit: days|weeks|months)',
    '(how much [money|usdc|cash]|what) (can|may) (i|you) [still|safely] spend',
  ],
  resolve: ({ after, ...said }, scene) => ({
    ...(after && waitingFlows(scene)[0] && { supposed: waitingFlows(scene) }),
    ...said,
  }),
  async answer(turn, { until, length = DAYS, period, ...supposed }) {
    const days = until ? Math.max(1, Calendar.daysBetween(todayOf(turn), until)) : length
    const { flows, source = '' } = await flowsOf(turn, supposed)
    const spread = { flows, days, per: period ?? (days > DAYS ? 'week' : undefined) }
    return merge([{ reply: source }, await describeSpendable(turn, await financesOf(turn), spread)])
  },
})

/** A budget holds back only what Bursar pays unasked, so the owner's whole spending is told beside it. */
async function describeBudget(turn: Turn, { period, amount, spent }: Finances['budgets'][number]): Promise<string> {
  const budget = Money.from(amount)
  const rest = (used: bigint): string =>
    used > budget ? `${Money.display(used - budget)} over` : `${Money.display(budget - used)} left`
  const head = `Your budget is ${Money.usdc(amount)} a ${period}.`
  const last = todayOf(turn)
  const span = { first: Calendar.addDays(last, 1 - daysIn(period)), last }
  const all = turn.memoryOff
    ? undefined
    : await run(turn.at, { filter: { direction: 'out', span }, shape: { type: 'total' } })
  const within = `in the last ${period === 'day' ? '24 hours' : `${daysIn(period)} days`}`
  if (!all || all.total <= Money.from(spent))
    return `${head} I paid ${Money.display(spent)} of it ${within}: ${rest(Money.from(spent))}.`
  return [
    head,
    `In all you spent ${Money.display(all.total)} ${period === 'day' ? 'today' : within}: ${rest(all.total)}.`,
    `The budget holds back only what I pay from your vault without your signature. That was ${Money.display(spent)}: ${rest(Money.from(spent))}.`,
  ].join(' ')
}

export const budgetLeft = define({
  kind: 'balance',
  name: 'budgetLeft',
  help: { group: 'Questions', label: 'See what is left of my budget', say: 'how much of my budget is left?' },
  examples: examples.budgetLeft,
  method:
    'A budget counts what I paid from your vault without your signature, in the last 24 hours, 7 days or 30 days. Schedules, payments that you signed and expenses that you only told me of don’t use it up. A category’s budget counts all its spending in this calendar week or month.',
  slots: {
    period,
    about: Slot.text([
      '(my|the) {@:topic} budget',
      'budget for {@:topic}',
      '(much|of) {@:topic} budget|{@:purpose} budget',
    ]),
  },
  sequels: [
    {
      after: ['setBudget', 'setCategoryBudget', 'budgetLeft'],
      pattern: '(how much|what) [of (it|that)] (is|do i have|have i got) left [now]',
      carry: ({ period, about, category }) => ({ period, about: about ?? category }),
    },
  ],
  patterns: [
    '(how much|what) (of my budget is left|is left (of|in) my budget|budget (is|do i have) left)',
    'how close am i to my budget',
    '(how much|what) is left (of|in) my {about:word} budget',
  ],
  changedBy: ({ period, about }) =>
    about ? new HandOver('setCategoryBudget', { category: about }) : new HandOver('setBudget', { period }),
  async answer(turn, { period, about }) {
    const categories = await describeCategoryBudgets(turn, about)
    if (about && categories[0]) return { reply: categories.join('\n') }
    const finances = await financesOf(turn)
    const named = finances.budgets.filter((budget) => budget.period === period)
    const outcomes: Outcome[] = categories.map((reply) => ({ reply }))
    if (about && !turn.memoryOff) {
      const filter = { direction: 'out', span: present(todayOf(turn), 'month'), ...topicFilter(about) } as const
      outcomes.push(
        { reply: `You have no budget for ${about} alone.` },
        await tell(turn, { filter, shape: { type: 'total' } }),
      )
    }
    if (finances.budgets.length === 0)
      outcomes.push({
        reply: `You have no budget${categories[0] ? ' for all payments' : ''}. To set one, say “spend at most 100 a week”.`,
      })
    else if (period && !named[0]) outcomes.push({ reply: `You have no budget per ${period}.` })
    for (const budget of named[0] ? named : finances.budgets)
      outcomes.push({ reply: await describeBudget(turn, budget) })
    return merge([...outcomes, { reply: finances.vault ? describeAllowance(finances) : '' }])
  },
})
