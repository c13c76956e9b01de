import * as Kinds from '../../../../../shared/kinds/index.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { subjectOf } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { REMOVE } from '../phrases.ts'
import { payee, period } from './slots.ts'
import { ASK, BUDGET, LIMIT, NEVER, PER, SPEND, UNASKED } from './wording.ts'

const rule = Slot.choice({
  frequency: 'number of payments|payment count|frequency',
  cooldown: 'cooldown|cool-down|cool down|waiting|wait|delay',
  reserve: 'reserve|buffer|cushion|minimum balance|floor',
  budget: 'budget|budgets',
  limit: 'limit|limits|cap|max|maximum|threshold|allowance|ask|check|confirm|approval|ok|asking',
})

export const removeRule = define({
  ...changing,
  name: 'removeRule',
  help: { group: 'Rules', label: 'Remove a rule', say: 'remove my budget' },
  examples: examples.removeRule,
  shownBy: 'listRules',
  slots: {
    payee,
    period,
    category: Slot.text(['budget (for|on) [my|the] {@:topic}', '(my|the) {@:topic} budget']),
    rule: Slot.required(
      {
        ...rule,
        read: (said, name) =>
          said.has('unasked')
            ? 'limit'
            : (rule.read(said, name) ?? (said.has('period') || said.has('category') ? 'budget' : undefined)),
      },
      'Which rule: the limit, a budget, the reserve, the cooldown or the number of payments?',
    ),
  },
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
  resolve({ rule, period, payee, category }, { memories }): Changes {
    const named = memories.find(
      ({ kind, subject }) => kind === 'categoryBudget' && Categories.isSame(subject, category ?? ''),
    )
    if (named) return change('categoryBudget', named.subject, null)
    if (category && Categories.of(category)) throw new Question(`You have no budget for ${category}.`)
    if (payee) return change('payeeLimit', subjectOf(payee), null)
    const kind = rule === 'limit' && period ? 'budget' : rule
    if (kind !== 'budget' && kind !== 'frequency') return change(kind, '', null)
    const periods = period ? [period] : memories.filter((memory) => memory.kind === kind).map(({ subject }) => subject)
    if (!periods[0]) throw new Question('You have no such rule.')
    return { changes: periods.map((subject) => Kinds.change(kind, subject, null)) }
  },
})
