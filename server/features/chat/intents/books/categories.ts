import type { Change } from '../../../../../shared/api/changes.ts'
import { Correction } from '../../../../../shared/api/ledger.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Schema from '../../../../../shared/schema.ts'
import { list } from '../../../../../shared/words.ts'
import { localDate } from '../../../../memory/local-time.ts'
import * as Budgets from '../../../budgets/budgets.ts'
import type { Drafted, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { present } from '../../../query/present.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { type AfterTurn, define, type Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { dated } from '../ledger/days.ts'
import * as DraftedEntries from '../ledger/drafted.ts'
import { editing } from '../ledger/editing.ts'
import { entryIn, ifNamed, naming, pointing } from '../ledger/pointing.ts'
import { isThatEntry, isVague, ON_ENTRIES, type Which } from '../ledger/which.ts'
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

const MOVE = '(put|file|move|count|tag|mark|log|label|categorise|categorize|recategorise|recategorize)'
const SIDE = '(category: business|personal|work)'

function filing(entry: string): string {
  return `((file|categorise|categorize|recategorise|recategorize) ${entry} (under|as)|put ${entry} under) {category:name}`
}

export const categorise = define({
  kind: 'correct',
  name: 'categorise',
  help: { group: 'Ledger and goals', label: 'Change a category', say: 'file the lunch under business' },
  examples: examples.categorise,
  slots: {
    ...dated(),
    was: Slot.amount({ find: ['(the|that) {@:amount}', '{@:money}'] }),
    category: Slot.required(
      Slot.text([
        '(under|as|in|into|to|category is|should be) [a|an|the|my] (@: {topic} [stuff]) [category] [[,] not {topic}] {end}',
        '(under|as) [a|an|the|my] (@: {known} {topic})',
        '(under|as|into|should be) [a|an|the|my] {@:topic} [category] [[,] not {topic}]',
        `${MOVE} ((one: it)|that|(all: them|those|both)) {@:topic}`,
        '(is|was|are|were) [actually|really|(all: all|both)] [for] [a|an|the|my] {@:topic} [category] [[,] not {topic}]',
        SIDE,
      ]),
      'Which category should it be in?',
    ),
    ...pointing,
    /** "It" is one entry of a list, where "that" may be all of it. */
    one: Slot.flag('it|its'),
    also: Slot.text(['and (the|that|my) {@:thing}']),
    which: naming([
      '{@:known}',
      `(${MOVE}|the|that|my) [the|my] [last] {@:thing}`,
      '{start} {@:thing} (is|was|are|were|should|goes|counts|belongs|under)',
      '{@:purpose}',
      `{start} (${MOVE}|stick|make|change|{@:thing})`,
    ]),
  },
  sequels: [
    {
      after: [...ON_ENTRIES, 'history'],
      pattern:
        '[the] {which:thing} [one] (should (be [under|in]|go (under|in))|(goes|go|belongs) (under|in)) [a|an] {category:topic} [expense|cost]',
      carry: ifNamed,
    },
    {
      after: ['categorise'],
      pattern: `[the] {which:thing} [one] (was|were|is|are) ${SIDE}`,
      carry: ifNamed,
    },
    {
      after: ['categorise'],
      pattern: 'same (for|with) [the] {which:thing} [one]|[the] {which:thing} [one] (too|as well)',
      carry: ({ category }, { which }) => (which ? { category } : undefined),
    },
  ],
  patterns: [
    filing('((all: those|them|both)|[the|that|my] {which:name})'),
    // Later in a message, "put it under software" is about what the message itself tells of.
    `{start} (ok|oh|and|also|now|just|please|actually|(can|could) you|,)* ${filing('(it|that)')}`,
    `(unsure: [the|that|my] ({which:known}|{which:thing} [(with|to|for) {known}]) [one|payment] (was|were|is|are)) [actually] [a|for] ${SIDE} [expense|cost] [actually|btw|though]`,
  ],
  redrafts({ category, one, ...which }, other, slots) {
    if (other.name === 'categorise') return category && isVague(which) && !which.all ? { category } : undefined
    // An update with an amount goes to one item of a list only.
    const only = one && !which.all && isVague(which) ? { amount: slots.amount } : {}
    return category && isThatEntry(which, other, slots) ? { category, ...only } : undefined
  },
  follow: ({ category, ...before }, said) => ({ category, ...(said.all || said.which ? {} : before), ...said }),
  correct: (_, wanted) => new HandOver('categorise', wanted),
  resolve(said, { last }) {
    const corrected = last?.intent === 'correctEntry' && last.stage !== 'done' ? last.frames[0] : undefined
    const entry = corrected && isVague(said) ? entryIn(corrected.slots) : {}
    return isVague(entry) ? said : new HandOver('categorise', { ...said, ...entry })
  },
  ...editing<Which & { category: string }>({
    fromChain: () => true,
    redraft: (entry, { category }) => ({ ...entry, category }),
    ask: (entries, { category }) =>
      `Put ${list(entries.map(Entries.describe))} under ${Categories.normalise(category)}?`,
    async apply(tx, { id }, { category, all }) {
      const edited = await Edits.correct(tx, id, Schema.parse(Correction, { category }))
      return all ? edited : { ...edited, summary: `${edited.summary}. I’ll do the same next time` }
    },
  }),
})

/** Whether something counts in a category, by the same test that budgets and totals use. */
function tellIfCounted(item: string, category: string | undefined): string {
  const usual = Categories.of(item)?.category ?? Categories.OTHER
  if (!category) return `I count “${item}” as ${usual}.`
  const name = Categories.normalise(category)
  if (Categories.matcher(name)({ note: item })) return `“${item}” counts toward ${name}.`
  const rule = Categories.named(name) ? `I count it as ${usual}` : `I go by the words of each note`
  return `“${item}” does not count toward ${name}. ${rule}, unless you say “file that under ${name}” after an entry.`
}

const TOWARD = '(toward|towards|against|in|under)'
const ITEM = "[the|my|that|(today|tonight|yesterday) 's] {item:thing} [with {known}]"

export const aboutCategories = define({
  kind: 'help',
  name: 'aboutCategories',
  help: { group: 'Ledger and goals', label: 'List or add categories', say: 'what categories do I have?' },
  examples: examples.aboutCategories,
  slots: {
    counts: Slot.flag('count|counts|counted|included|go against|come (off|out of)'),
    category: Slot.text([
      `${TOWARD} [my|the] (@: eating out|going out|{purpose})`,
      '(called|named|for|to) (@: {topic} [stuff])',
      '(a|an) [new] {@:thing} category',
    ]),
    item: Slot.text(["(does|do|will|would|is) [the|my|that|{word} 's] {@:thing}"]),
  },
  patterns: [
    'what categories do (i|you) have',
    `((does|do|will|would) ${ITEM} count|${ITEM} (does|do|will) [not] count) ${TOWARD}
      (that|it|[my|the|that] (budget|(category: {topic} [out]) [budget])) [[,] right]`,
    '(what|which) category (is|are|does|do) {item:thing} [in|under|(go|come|fall) (in|under)]',
  ],
  resolve({ category, item: named, counts }, { memories, change }) {
    const entry = counts && change?.intent === 'recordExpense' ? change.frames.at(-1)?.slots : undefined
    const item = named ?? ((entry?.category ?? entry?.about) as string | undefined)
    const budgets = memories.flatMap(({ kind, subject }) => (item && kind === 'categoryBudget' ? subject : []))
    const fitting = budgets.findLast((name) => Categories.matcher(name)({ note: item ?? '' }))
    return { item, category: category ?? fitting ?? budgets.at(-1) }
  },
  answer: (_, { item, category: named }) => {
    if (item) return { reply: tellIfCounted(item, named) }
    const category = named ?? 'pets'
    return {
      reply: [
        `These categories are built in: ${list(Categories.NAMES)}.`,
        `Any other name is a category as soon as you use it, so there is none to make first: say “file that under ${category}” after an entry, or “budget 50 a month for ${category}”.`,
        'A category can’t be renamed or deleted, but its entries can be filed under another.',
      ].join(' '),
    }
  },
})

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
  for (const { category, amount, period, spent, isDraft } of budgets.values()) {
    if (about && !Categories.isSame(category, about)) continue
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
      `${isDraft ? 'Once you confirm its draft, your' : 'Your'} ${category} budget is ${Money.usdc(amount)} a ${period}. You have spent ${Money.display(spent)} this ${period}, so you ${left < 0n ? 'are' : 'have'} ${rest(left)}.${after}`,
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
