import type { Change } from '../../../../../shared/api/changes.ts'
import { Correction } from '../../../../../shared/api/ledger.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import * as Schema from '../../../../../shared/schema.ts'
import { list } from '../../../../../shared/words.ts'
import * as Budgets from '../../../budgets/budgets.ts'
import type { Drafted } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { change, changing } from '../../changes.ts'
import { type AfterTurn, define, type Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { findEntry, isAboutOther, isThatEntry } from '../ledger/edit.ts'
import { edit } from '../ledger/outcome.ts'

const PER = '((a|per|each|every|/) (period: week|month)|(period: weekly|monthly))'
const SET = '(set|make|change|raise|increase|lower|reduce|give me|i want) [up]'
/** Only these are exact, since "my total budget" or "a new budget" names no category. */
const BUILT_IN = `(category: ${Categories.NAMES.filter((name) => name !== Categories.OTHER).join('|')}|groceries|coffee)`

export const setCategoryBudget = define({
  ...changing,
  name: 'setCategoryBudget',
  help: { group: 'Ledger and goals', label: 'Budget for a category', say: 'set a food budget of 150 a month' },
  examples: examples.setCategoryBudget,
  shownBy: 'budgetLeft',
  slots: {
    amount: Slot.required(
      Slot.amount({ find: ['to {@:number}', '{@:money}', '{@:number}'] }),
      ({ category }) => `How much should the budget${category ? ` for ${category}` : ''} be?`,
    ),
    period: Slot.choice({ day: 'day|daily', week: 'week|weekly', month: 'month|monthly', year: 'year|yearly' }),
    category: Slot.required(
      Slot.text([
        '(@: eating out|going out)',
        BUILT_IN,
        '(on|for|cap|limit|keep) [my|the] (@: {thing} [stuff])',
        '{@:topic} (budget|spending)',
        '{@:noun}',
      ]),
      'For which category? For example food, transport or entertainment.',
    ),
  },
  patterns: [
    `[${SET}] [a|my|the] [(period: weekly|monthly)] (${BUILT_IN} budget|budget for ${BUILT_IN}) [of|to|at|is|:] {amount} [${PER}]`,
    `[${SET} a] budget [of] {amount} [${PER}] (for|on) ${BUILT_IN} [${PER}]`,
  ],
  resolve({ amount, period, category }, scene) {
    if (/^(?:all|everything|total|overall|spending|payments)$/i.test(category))
      return new HandOver('setBudget', { amount, period })
    if (fitting(scene, ['agent', 'contact'], category)[0])
      return new HandOver('setBudget', { amount, period, only: category })
    if (period === 'day' || period === 'year')
      throw new Question('A category’s budget is for a week or a month. Which would you like?')
    const subject = Name.key(Categories.normalise(category))
    const before = scene.memories.find((memory) => memory.kind === 'categoryBudget' && memory.subject === subject)
    return change('categoryBudget', subject, {
      amount,
      period: period ?? (before?.value.period === 'week' ? 'week' : 'month'),
    })
  },
  correct: (_, wanted) => new HandOver('setCategoryBudget', wanted),
})

const MOVE = '(put|file|move|count|tag|mark|categorise|categorize|recategorise|recategorize)'

export const categorise = define({
  kind: 'correct',
  name: 'categorise',
  help: { group: 'Ledger and goals', label: 'Change a category', say: 'file the lunch under business' },
  examples: examples.categorise,
  slots: {
    was: Slot.amount({ find: ['(the|that) {@:amount}', '{@:money}'] }),
    category: Slot.required(
      Slot.text([
        '(under|as|in|into|to|category is|should be) [a|an|the|my] (@: {topic} [stuff]) [category] [[,] not {topic}] {end}',
        '(under|as|into|is|its|was|are) [a|an|the|my] {@:topic} [category] [[,] not {topic}]',
      ]),
      'Which category should it be in?',
    ),
    which: Slot.text([
      '{@:known}',
      `(${MOVE}|the|that|my) [the|my] [last] {@:thing}`,
      '{start} {@:thing} (is|was|are|were|should|goes|counts|belongs|under)',
    ]),
  },
  patterns: [
    `((file|categorise|categorize|recategorise|recategorize) (it|that|[the|that|my] {which:name}) (under|as)|put (it|that|[the|that|my] {which:name}) under) {category:name}`,
  ],
  redrafts: ({ category, ...which }, other, slots) =>
    category && isThatEntry(which, other, slots) ? { category } : undefined,
  needsTap: (turn, { which, was }, last) => isAboutOther(turn, { which, was }, last),
  correct: (_, wanted) => new HandOver('categorise', wanted),
  async describe(turn, { category, ...which }) {
    const entry = await findEntry(turn, turn.at, which, { fromChain: true })
    return { summary: `Put ${Entries.describe(entry)} under ${Categories.normalise(category)}?` }
  },
  act: (turn, { category, ...which }) =>
    edit(turn, async (tx) => {
      const { id } = await findEntry(turn, tx, which, { fromChain: true })
      const edited = await Edits.correct(tx, id, Schema.parse(Correction, { category }))
      return [{ ...edited, summary: `${edited.summary}. I’ll do the same next time` }]
    }),
})

export const aboutCategories = define({
  kind: 'help',
  name: 'aboutCategories',
  help: { group: 'Ledger and goals', label: 'List or add categories', say: 'what categories do I have?' },
  examples: examples.aboutCategories,
  slots: { category: Slot.text(['(called|named|for|to) (@: {topic} [stuff])', '(a|an) [new] {@:thing} category']) },
  patterns: ['what categories do (i|you) have'],
  answer: (_, { category = 'pets' }) => ({
    reply: [
      `These categories are built in: ${list(Categories.NAMES)}.`,
      `Any other name is a category as soon as you use it, so there is none to make first: say “file that under ${category}” after an entry, or “budget 50 a month for ${category}”.`,
      'A category can’t be renamed or deleted, but its entries can be filed under another.',
    ].join(' '),
  }),
})

/** How the categories' budgets stand: all of them, or the one that these words name. */
export async function describeCategoryBudgets({ at, memoryOff }: Turn, about?: string): Promise<string[]> {
  if (memoryOff) return []
  const drafted = (await Drafts.remembering(at, ['categoryBudget'])) as (Drafted & Budgets.Budget)[]
  const budgets = new Map((await Budgets.list(at)).map((budget) => [budget.category, { ...budget, isDraft: false }]))
  for (const one of drafted) budgets.set(one.subject, { ...(await Budgets.measure(at, one)), isDraft: true })
  return [...budgets.values()]
    .filter(({ category }) => !about || Categories.isSame(category, about))
    .map(({ category, amount, period, spent, isDraft }) => {
      const left = Money.from(amount) - Money.from(spent)
      const rest = left < 0n ? `are ${Money.display(-left)} over` : `have ${Money.display(left)} left`
      return `${isDraft ? 'Once you confirm its draft, your' : 'Your'} ${category} budget is ${Money.usdc(amount)} a ${period}. You have spent ${Money.display(spent)} this ${period}, so you ${rest}.`
    })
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
