import * as Kinds from '../../../../../shared/kinds/index.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import { Party, subjectOf } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { type Changes, change } from '../../changes.ts'
import { define } from '../../definition.ts'
import { REMOVE } from '../phrases.ts'
import { isOnlyDrafted, lastAskedFor } from './drafted.ts'
import { changingByName } from './named.ts'
import { period } from './periods.ts'
import { noException, payee } from './slots.ts'
import { ASK, BUDGET, LIMIT, NEVER, PER, SPEND, UNASKED } from './wording.ts'

const rule = Slot.choice({
  frequency: 'number of payments|payment count|frequency',
  cooldown: 'cooldown|cool-down|cool down|waiting|wait|delay',
  reserve: 'reserve|buffer|cushion|minimum balance|floor',
  budget: 'budget|budgets',
  limit: 'limit|limits|cap|max|maximum|threshold|allowance|ask|check|confirm|approval|my ok|asking',
})

const SCRAP = '(scrap|bin|ditch|kill|take off)'
const DROP = `(${REMOVE}|${SCRAP})`

/** Whether the message names no rule, and says "it" or "that". */
function points(said: Said): boolean {
  const isNamed = ['rule', 'unasked', 'payee', 'period', 'category'].some((name) => said.has(name))
  return !isNamed && said.line.tokens.some(({ word }) => /^(?:it|that|this)$/.test(word))
}

/** The rule that a message means without naming its kind. */
function implied(said: Said): string | undefined {
  const { kind: asked, subject } = lastAskedFor(said.scene) ?? {}
  const per = period.read(said, 'period')
  if (said.has('payee')) return 'limit'
  if (per) return per === 'hour' || (asked === 'frequency' && subject === per) ? 'frequency' : 'budget'
  if (said.has('category')) return 'budget'
  if (!points(said)) return undefined
  if (said.scene.last?.intent === 'budgetLeft') return 'budget'
  return asked === 'payeeLimit' ? 'limit' : asked
}

export const removeRule = define({
  ...changingByName,
  name: 'removeRule',
  help: { group: 'Rules', label: 'Remove a rule', say: 'remove my budget' },
  examples: examples.removeRule,
  shownBy: 'listRules',
  slots: {
    noException,
    /** Takes the words of a rule that is to stay, so that no other slot does. */
    kept: {
      ...Slot.flag('(keep|keeping|leave|not|except|apart from) (the|my) {word} [limit|cap|budget|rule|one]'),
      scattered: true,
    },
    payee: {
      ...payee,
      read: (said, name) =>
        points(said)
          ? Party.safeParse(
              said.scene.last?.frames.at(-1)?.slots.payee ?? said.scene.change?.frames.at(-1)?.slots.payee,
            ).data
          : payee.read(said, name),
    } satisfies typeof payee,
    period,
    category: Slot.text(['budget (for|on) [my|the] {@:topic}', '(my|the) {@:topic} budget']),
    rule: Slot.required(
      {
        ...rule,
        read: (said, name) =>
          said.has('unasked') ? 'limit' : (rule.read(said, name) ?? rule.schema.safeParse(implied(said)).data),
      },
      'Which rule: the limit, a budget, the reserve, the cooldown or the number of payments?',
    ),
    pointed: Slot.custom({ ...Slot.flag(), read: (said) => points(said) || undefined }),
  },
  sequels: [
    {
      after: ['setLimit', 'setReserve', 'setBudget', 'setPace', 'budgetLeft'],
      pattern: '((remove|delete|lift|get rid of) (it|that) [rule]|take (it|that) off) [again]',
      carry: ({ period, about }) => ({ period, category: about }),
    },
    {
      after: ['setLimit', 'setBudget', 'setReserve', 'setPace', 'listRules'],
      pattern: `((actually|wait) no|${SCRAP} the) (rule: reserve|buffer|cushion|budget|cooldown|wait) [after all]
        |${DROP} the ((period: hourly|daily|weekly|monthly) [one]|{payee:known} one)`,
      carry: () => ({}),
    },
    {
      after: ['listRules'],
      pattern: `${DROP} (it|that)`,
      carry: ({ payee, kinds }) => (payee && String(kinds).includes('payeeLimit') ? { rule: 'limit' } : undefined),
    },
    { after: ['setCategoryBudget', 'budgetLeft'], pattern: `${DROP} the {category:topic} one`, carry: () => ({}) },
  ],
  patterns: [
    `(${REMOVE}|(unsure: undo)) (unasked: ${LIMIT} [for {payee}]|{payee} 's (limit|allowance|cap))`,
    `(unasked: ${ASK} (before|for|about) ((every|each|any) payment|everything|paying [anyone|anything])|always ask [me] [first])`,
    `(unasked: ${NEVER} ${SPEND} [anything|anyone] ${UNASKED})`,
    `(${REMOVE}|(unsure: undo)|no) ((rule: budget|budgets)|[all] [my|the] [(period: daily|weekly|monthly) [spending]] (rule: budget|budgets)|(unasked: ${BUDGET}))`,
    `${REMOVE} [the|my] (limit on the (rule: number of payments)|(rule: payment count) [limit]|(rule: frequency) [limit|rule]) [${PER}]`,
    `allow any (rule: number of payments) [${PER}]`,
    `(${REMOVE}|no) [a|the|my] (rule: cooldown|cool-down|cool down)|(stop (rule: waiting)|do not (rule: wait)) between payments`,
    `(${REMOVE}|(unsure: undo)|release|[keep] no) [my|the|a] (rule: reserve|buffer|cushion|minimum balance|floor)`,
  ],
  resolve({ rule, period, payee, category, pointed }, scene): Changes | HandOver {
    const { memories } = scene
    const named = memories.find(
      ({ kind, subject }) => kind === 'categoryBudget' && Categories.isSame(subject, category ?? ''),
    )
    if (named) return change('categoryBudget', named.subject, null)
    if (category && (Categories.of(category) || scene.last?.intent === 'setCategoryBudget'))
      throw new Question(`You have no budget for ${category}.`)
    const kind = rule === 'limit' && period && !payee ? 'budget' : rule
    const meant = payee ? { kind: 'payeeLimit', subject: subjectOf(payee) } : { kind, subject: period }
    if (isOnlyDrafted(scene, meant, Boolean(pointed))) return new HandOver('cancel', { rule: meant })
    if (payee) return change('payeeLimit', subjectOf(payee), null)
    if (kind !== 'budget' && kind !== 'frequency') return change(kind, '', null)
    const periods = period ? [period] : memories.filter((memory) => memory.kind === kind).map(({ subject }) => subject)
    if (!periods[0]) throw new Question('You have no such rule.')
    return { changes: periods.map((subject) => Kinds.change(kind, subject, null)) }
  },
})
