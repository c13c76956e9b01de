import { Temporal } from 'temporal-polyfill'
import type { CategoryBudget } from '../../../../../shared/api/ledger.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Budgets from '../../../budgets/budgets.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { present } from '../../../query/present.ts'
import { run } from '../../../query/run.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { describeCategoryBudgets } from '../books/categories.ts'
import { tell, todayOf, topicFilter } from '../past/answer.ts'
import { MONTHS } from '../personal/deadline.ts'
import { describeAllowance, type Finances, financesOf } from './finances.ts'
import { defineFigure } from './left-out.ts'
import { daysIn, period } from './spendable.ts'

const PER =
  '[and|(how much|what) (is (that|it|left)|(does|would) (that|it) (leave|give) [me]|(does|would) (that|it) (come to|work out (at|to|as))|can i spend)|how much] (a|per|each) (per: day|week)'
const REST = `((for|over|until|till|til|to) [the] (rest|end|remainder) of [the|this] (week|month|${MONTHS.join('|')})|from (now|here) [on])`

/** What one more expense would leave of each budget. */
function describeMore(more: string, budgets: { name: string; amount: string; spent: string }[]): Outcome[] {
  return budgets.map(({ name, amount, spent }) => {
    const left = Money.from(amount) - Money.from(spent) - Money.from(more)
    const result = left < 0n ? `put you ${Money.display(-left)} over` : `leave ${Money.display(left)} of`
    return { reply: `Another ${Money.usdc(more)} would ${result} your ${name}.` }
  })
}

/** What a price would leave of the budgets of its category or, if it has none, of the budget that was just spoken of. */
export async function describeAgainstBudgets(
  { at, memoryOff }: Turn,
  { what = '', budget }: { what?: string | undefined; budget?: string | undefined },
  priceIn: (period: CategoryBudget['period']) => bigint,
): Promise<string[]> {
  const all = memoryOff ? [] : await Budgets.list(at)
  const own = all.filter(({ category }) => Categories.matcher(category)({ note: what }))
  const meant =
    own[0] || Categories.of(what) ? own : all.filter(({ category }) => budget && Categories.isSame(category, budget))
  const named = meant.map((one) => ({ ...one, name: `${one.category} budget` }))
  return named.flatMap((one) => describeMore(Money.format(priceIn(one.period)), [one])).map(({ reply }) => reply)
}

/** What is left of a budget, spread over the rest of its week or month. */
function describeSpread(
  { period, amount, spent }: { period: string; amount: string; spent: string },
  per: 'day' | 'week',
  today: string,
): Outcome {
  const date = Temporal.PlainDate.from(today)
  const days = 1 + (period === 'week' ? 7 - date.dayOfWeek : date.daysInMonth - date.day)
  const each = (Money.left(Money.from(amount), Money.from(spent)) * BigInt(Math.min(days, daysIn(per)))) / BigInt(days)
  return { reply: `Until the end of the ${period}, that is ${Money.usdc(Money.downToCents(each))} a ${per}.` }
}

/** A budget holds back only what Bursar pays unasked, so the owner's whole spending is told beside it. */
async function describeBudget(
  turn: Turn,
  { period, amount, spent }: Finances['budgets'][number],
  per?: 'day' | 'week',
): Promise<string> {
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
  const used = all && all.total > Money.from(spent) ? Money.format(all.total) : spent
  const spread =
    per && period !== 'day' && per !== period ? [describeSpread({ period, amount, spent: used }, per, last).reply] : []
  if (!all || used === spent)
    return [`${head} I paid ${Money.display(spent)} of it ${within}: ${rest(Money.from(spent))}.`, ...spread].join(' ')
  return [
    head,
    `In all you spent ${Money.display(all.total)} ${period === 'day' ? 'today' : within}: ${rest(all.total)}.`,
    ...spread,
    `The budget holds back only what I pay from your vault without your signature. That was ${Money.display(spent)}: ${rest(Money.from(spent))}.`,
  ].join(' ')
}

export const budgetLeft = defineFigure({
  kind: 'balance',
  name: 'budgetLeft',
  help: { group: 'Questions', label: 'See what is left of my budget', say: 'how much of my budget is left?' },
  examples: examples.budgetLeft,
  method:
    'A budget counts what I paid from your vault without your signature, in the last 24 hours, 7 days or 30 days. Schedules, payments that you signed and expenses that you only told me of don’t use it up. A category’s budget counts all its spending in this calendar week or month.',
  slots: {
    per: { ...Slot.choice({ day: 'day', week: 'week' }), find: ['(a|per|each) (@: day|week)'] },
    past: { ...Slot.choice({ week: 'week', month: 'month' }), find: ['last (@: week|month)'] },
    period,
    about: Slot.text([
      '(my|the) {@:topic} budget',
      'budget for {@:topic}',
      '(much|of) {@:topic} budget|{@:purpose} budget',
    ]),
    /** "The 60" is the budget itself. */
    whole: Slot.flag('(the|my|that) {number}'),
    pointed: Slot.flag('it|its|that'),
    another: Slot.amount({ find: ['{@:number}'] }),
  },
  sequels: [
    {
      after: ['setBudget', 'setCategoryBudget', 'budgetLeft'],
      pattern:
        '(how much|what) [of (it|that)] (is|do i have|have i got) left [in (it|there|that)] [now]|how (close|near) am i [already]|am i (on (pace|track)|over|under) [it]',
      carry: ({ period, about, category }) => ({ period, about: about ?? category }),
    },
    { after: ['budgetLeft'], pattern: `${PER} [${REST}]`, carry: ({ period, about }) => ({ period, about }) },
    // While a budget is being set, a bare "a week" is its period.
    {
      after: ['setBudget', 'setCategoryBudget'],
      pattern: `${PER} ${REST}`,
      carry: ({ period, category }) => ({ period, about: category }),
    },
  ],
  patterns: [
    '(how much|what) (of my budget is left|is left (of|in) my budget|budget (is|do i have) left)',
    'how close am i to my budget',
    '(how much|what) is left (of|in) my {about:word} budget',
  ],
  changedBy: ({ period, about }) =>
    about ? new HandOver('setCategoryBudget', { category: about }) : new HandOver('setBudget', { period }),
  resolve(said, { last, subjects }) {
    const isOnAgent = /agent/i.test(last?.intent ?? '') && !said.about && !said.period
    return isOnAgent && (said.whole || said.pointed) ? new HandOver('listAgents', { agent: subjects?.agent }) : said
  },
  async answer(turn, { per, past, period = per, about, another: more }) {
    const all = turn.memoryOff ? [] : await Budgets.list(turn.at)
    const own = await describeCategoryBudgets(turn, about)
    const categories = own[0] ? own : await describeCategoryBudgets(turn)
    const meant = all.filter(({ category }) => !about || Categories.isSame(category, about))
    const tried = more ? meant.map((budget) => ({ ...budget, name: `${budget.category} budget` })) : []
    const outcomes = [...describeMore(more ?? '0', tried), ...categories.map((reply) => ({ reply }))]
    if (past) outcomes.unshift({ reply: `I can’t tell what was left last ${past}. This is how it stands now.` })
    if (per && meant[0] && !meant[1]) return merge([...outcomes, describeSpread(meant[0], per, todayOf(turn))])
    if (per && about && own[0]) outcomes.push({ reply: `Once you confirm it, I can tell what that leaves a ${per}.` })
    if (about && own[0]) return merge(outcomes)
    const finances = await financesOf(turn)
    const named = finances.budgets.filter((budget) => budget.period === period)
    if (about && !turn.memoryOff) {
      const filter = { direction: 'out', span: present(todayOf(turn), 'month'), ...topicFilter(about) } as const
      outcomes.push(
        { reply: `You have no budget for ${about} alone.` },
        await tell(turn, { filter, shape: { type: 'total' } }),
      )
    }
    if (categories[0] && !finances.budgets[0] && !period) return merge(outcomes)
    if (finances.budgets.length === 0)
      outcomes.push({
        reply: `You have no budget${categories[0] ? ' for all payments' : ''}. To set one, say “spend at most 100 a week”.`,
      })
    else if (period && period !== per && !named[0]) outcomes.push({ reply: `You have no budget per ${period}.` })
    for (const budget of named[0] ? named : finances.budgets) {
      if (more) outcomes.push(...describeMore(more, [{ ...budget, name: `budget for the ${budget.period}` }]))
      outcomes.push({ reply: await describeBudget(turn, budget, per) })
    }
    return merge([...outcomes, { reply: finances.vault ? describeAllowance(finances) : '' }])
  },
})
