import type { Change } from '../../../../../shared/api/changes.ts'
import * as Money from '../../../../../shared/money.ts'
import { localDate } from '../../../../memory/local-time.ts'
import * as Budgets from '../../../budgets/budgets.ts'
import type { Drafted, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { present } from '../../../query/present.ts'
import type { Span } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { type AfterTurn, define, type Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import * as DraftedEntries from '../ledger/drafted.ts'
import { noException } from '../rules/slots.ts'
import { remainder, remarkOn } from '../sums.ts'
import * as BudgetSlots from './budget-slots.ts'

const PER = '((a|per|each|every|/) (period: week|month)|(period: weekly|monthly))'
const SET = '(set|make|change|raise|increase|lower|reduce|give me|i want) [up]'
const { BUILT_IN, budgetFor, subjectOf } = BudgetSlots

const PERIOD = Slot.choice({ day: 'day|daily', week: 'week|weekly', month: 'month|monthly', year: 'year|yearly' })

/** The two budgets after an amount has gone from one to the other. */
function moved(scene: Scene, amount: string, source: string, target: string): Changes {
  const [from, to] = [budgetFor(scene, source), budgetFor(scene, target)]
  if (!from) throw new Question(`You have no budget for ${source}, so I changed nothing.`)
  if (subjectOf(source) === subjectOf(target)) throw new Question('Those are one budget, so I changed nothing.')
  if (to && to.period !== from.period)
    throw new Question('One of those budgets is for a week and one for a month. Tell me the new amount of each.')
  const raised = Money.format(Money.from(to?.amount ?? '0') + Money.from(amount))
  const both = [
    change('categoryBudget', subjectOf(source), { ...from, amount: remainder(from.amount, amount).amount }),
    change('categoryBudget', subjectOf(target), { ...from, amount: raised }),
  ]
  return { changes: both.flatMap(({ changes }) => changes), together: true }
}

export const setCategoryBudget = define({
  ...changing,
  name: 'setCategoryBudget',
  help: { group: 'Ledger and goals', label: 'Budget for a category', say: 'set a food budget of 150 a month' },
  examples: examples.setCategoryBudget,
  shownBy: 'budgetLeft',
  slots: {
    noException,
    source: BudgetSlots.source,
    sum: BudgetSlots.sum,
    amount: Slot.required(
      BudgetSlots.amount,
      ({ category }) => `How much should the budget${category ? ` for ${category}` : ''} be?`,
    ),
    period: {
      ...PERIOD,
      // The "year" of "new year, new me" is no period.
      find: [
        '(a|per|each|every|/) (@: day|week|month|year)|(@: daily|weekly|monthly|yearly)',
        '(this|the) (@: week|month)',
      ],
    },
    category: Slot.required(BudgetSlots.category, 'For which category? For example food, transport or entertainment.'),
  },
  sequels: [
    {
      after: ['setCategoryBudget', 'budgetLeft', 'recordExpense'],
      pattern: `(existing: drop|cut|lower|reduce|raise|increase|bump|up) [the|my] (category: ${BudgetSlots.ANY}) [one|budget] [up|down] to {amount} [${PER}]`,
      carry: (_, { category }) => (category ? {} : undefined),
    },
    {
      after: ['history'],
      pattern: `[let us] ((cap|limit|keep) (it|that) (at|to|under|below) {amount} [${PER}]|(set|give me) a budget (of {amount} [${PER}] for (it|that)|for (it|that) [of|at|,] {amount} [${PER}]))`,
      carry: ({ about, agent, payee }) =>
        Array.isArray(about) && !about[1] && !agent && !payee ? { category: about[0] } : undefined,
    },
  ],
  patterns: [
    `[${SET}] [a|my|the] [(period: weekly|monthly)] (${BUILT_IN} budget|budget for ${BUILT_IN}) [of|to|at|is|:] {amount} [${PER}]`,
    `[${SET} a] budget [of] {amount} [${PER}] (for|on) ${BUILT_IN} [${PER}]`,
  ],
  resolve({ amount, sum, period, category, source }, scene) {
    if (source) return moved(scene, amount, source, category)
    if (/^(?:all|everything|total|overall|spending|payments)$/i.test(category))
      return new HandOver('setBudget', { amount, period })
    if (fitting(scene, ['agent', 'contact'], category)[0])
      return new HandOver('setBudget', { amount, period, only: category })
    if (period === 'day' || period === 'year')
      throw new Question('A category’s budget is for a week or a month. Which would you like?')
    const kept = budgetFor(scene, category)?.period ?? 'month'
    return {
      ...change('categoryBudget', subjectOf(category), { amount, period: period ?? kept }),
      remark: remarkOn({ amount, sum }),
    }
  },
  // Saying a move again would move the amount twice.
  correct: ({ source }, wanted) => (source ? undefined : new HandOver('setCategoryBudget', wanted)),
})

/** Names the typed expenses that no budget counts for want of a category, since they may belong in one. */
async function describeUnfiled({ at }: Turn, span: Span, budgets: string[]): Promise<string> {
  const filter = { direction: 'out', category: Categories.OTHER, span } as const
  const { items } = await run(at, { filter, shape: { type: 'list', limit: 10 } })
  const isCounted = (note: string): boolean => budgets.some((name) => Categories.matcher(name)({ note }))
  const unfiled = items.filter(({ origin, note }) => origin === 'typed' && note && !isCounted(note))
  const named = DraftedEntries.brief(unfiled.map(({ amount, note }) => ({ amount: Money.format(amount), note })))
  return unfiled[0] ? ` That leaves out what has no category, such as ${named}. You can file it under one.` : ''
}

/** How the categories' budgets stand: all of them, or the one that these words name. */
export async function describeCategoryBudgets(turn: Turn, about?: string): Promise<string[]> {
  const { at, memoryOff } = turn
  if (memoryOff) return []
  const drafted = (await Drafts.remembering(at, ['categoryBudget'])) as (Drafted & Budgets.Budget)[]
  const budgets = new Map((await Budgets.list(at)).map((budget) => [budget.category, { ...budget, isDraft: false }]))
  for (const one of drafted) budgets.set(one.subject, { ...(await Budgets.measure(at, one)), isDraft: true })
  const today = await localDate(at)
  const rest = (left: bigint): string => (left < 0n ? `${Money.display(-left)} over` : `${Money.display(left)} left`)
  const lines = []
  const shown = [...budgets.values()].filter(({ category }) => !about || Categories.isSame(category, about))
  for (const { category, amount, period, spent, isDraft } of shown) {
    const isLast = category === shown.at(-1)?.category
    const unfiled = isLast ? await describeUnfiled(turn, present(today, period), [...budgets.keys()]) : ''
    const left = Money.from(amount) - Money.from(spent)
    const waiting = await DraftedEntries.fitting(
      at,
      { direction: 'out', category, span: present(today, period) },
      today,
    )
    const after = waiting[0]
      ? ` Drafts of ${DraftedEntries.brief(waiting)} would make that ${rest(left - DraftedEntries.total(waiting))}.`
      : ''
    lines.push(
      `${isDraft ? 'Once you confirm its draft, your' : 'Your'} ${category} budget is ${Money.usdc(amount)} a ${period}. You have spent ${Money.display(spent)} this ${period}, so you ${left < 0n ? 'are' : 'have'} ${rest(left)}.${after}${unfiled}`,
    )
  }
  return lines
}

/** Warns of the budgets that this turn's payments have nearly or wholly used, and says how one that was just set stands. */
export const budgetWarnings: AfterTurn = async (turn, done) => {
  const paid = done.flatMap(({ kind, outcome }) => (kind === 'pay' ? (outcome.payments ?? []) : []))
  const lines = turn.memoryOff ? [] : await Budgets.afterPayments(turn.at, paid)
  const changes = done.flatMap(({ kind, args }) => (kind === 'change' ? ((args.changes ?? []) as Change[]) : []))
  for (const { kind, subject, value } of changes)
    if (kind === 'categoryBudget' && value)
      lines.push(
        ...(await describeCategoryBudgets(turn, subject)),
        'It counts what you type in too, and stops no payment.',
      )
  return lines[0] ? { reply: lines.join(' ') } : undefined
}
