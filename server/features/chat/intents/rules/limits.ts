import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import { nameOf, type Party, subjectOf } from '../../../intent/party.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { remarkOn } from '../sums.ts'
import { changingByName } from './named.ts'
import { brief, period, periodBut, stays, within } from './periods.ts'
import {
  amountOf,
  categoryIn,
  disliked,
  followsOtherLimits,
  impliedAgent,
  impliedCategory,
  noException,
  payee,
  setsAgentLimits,
} from './slots.ts'
import { ASK, BUDGET, EACH, LIMIT, MAY, NEVER, OVER, PER, SET, SPEND, TO, UNASKED, UP_TO } from './wording.ts'

const { amount: limit, sum } = amountOf('limit')
const budget = amountOf('budget')
const budgetPeriod = periodBut(['hour', 'year'], 'A budget is for a day, a week or a month. Which would you like?')

const NO_HARD_CAP = 'No limit stops a payment that you sign for yourself.'
const TOTAL = '(total|altogether|overall|all in|combined)'
const SOMEONE = '({payee:known}|{payee:pronoun})'

function noBudgetFor(name: string, amount: string, period: string): Question {
  return new Question(
    `I can’t keep a budget for “${name}” alone, so I changed nothing. One payee can have a limit for each payment: say “${name}’s limit is ${amount}”. A budget covers all payments: say “spend at most ${amount} a ${period}”. To pay that much regularly, say “pay ${name} ${amount} every ${period}”.`,
  )
}

/** In "I pay my crew 200 a day, so raise it to 250", the day belongs to the reason and makes no budget. */
function isOfOtherFigure(said: Said): boolean {
  const at = (said.range('period')?.start ?? 0) - 2
  const { start = at, end = at + 1 } = said.range('amount') ?? {}
  return said.line.tokens[at]?.type === 'number' && (at < start || at >= end)
}

/** The payee whom a limit is for. In "75, but let Bob through", the figure is everybody else's. */
function limited(said: Said, name: string): Party | undefined {
  const [at, figure] = [said.range(name)?.start ?? 0, said.range('amount')?.start]
  // In "raise my limit, I am buying Raj's bike", Raj is only the reason.
  if (said.has('own') && !/^(?:for|on|with)$/.test(said.line.tokens[at - 1]?.word ?? '')) return undefined
  const party = payee.read(said, name)
  const between = Line.words(said.line, { start: Math.min(at, figure ?? at), end: Math.max(at, figure ?? at) })
  const isApart = /\b(?:but|and)\b/.test(between) && !/\b(?:only|just|his|her|him|their|s?he)\b/.test(between)
  if (!party || !isApart) return party
  throw new BursarError(
    'UNSUPPORTED',
    `I can’t tell which limit is for ${nameOf(party)} and which for everyone else, so I changed no rule. Give each its figure, as in “set my limit to 100, and ${nameOf(party)}’s limit to 500”.`,
  )
}

export const setLimit = define({
  ...changingByName,
  name: 'setLimit',
  help: { group: 'Rules', label: 'Set a limit', say: 'you can spend up to 150 without asking' },
  examples: examples.setLimit,
  shownBy: 'listRules',
  slots: {
    noException,
    brief,
    disliked,
    hard: Slot.flag('(hard|absolute) (cap|limit|ceiling|max|maximum|stop)|no matter what|even if i (sign|approve|ask)'),
    own: Slot.flag('my [own] limit'),
    payee: { ...payee, read: limited } satisfies typeof payee,
    agent: {
      ...Slot.agent(),
      read: (said, name) => said.thing(name) ?? impliedAgent(said),
    } satisfies Slot.Slot<string>,
    amount: Slot.required(
      {
        ...limit,
        find: [...limit.find, '(always: (every|each|any) [single] (payment|time|amount)|everything|anything|nothing)'],
        read: (said, name) => (said.has('always') ? '0' : limit.read(said, name)),
      },
      ({ payee }) => `Up to how much may I pay ${payee ? `${nameOf(payee as Party)} ` : ''}at a time without asking?`,
    ),
    sum,
    period: {
      ...period,
      // "50 in total tonight" is a budget, and "up to 300 just for today" is a limit.
      read: (said, name) =>
        isOfOtherFigure(said) ? undefined : (period.read(said, name) ?? (said.has('total') ? within(said) : undefined)),
    } satisfies typeof period,
    total: Slot.flag(TOTAL),
  },
  sequels: [
    { after: ['setLimit', 'setBudget'], pattern: `{amount} ${EACH} for ${SOMEONE}`, carry: () => ({}) },
    {
      after: ['setLimit'],
      pattern: `(except|but) [for] [the|my] {payee:known} [,] [he|she|they|who] [can (get|have|be paid)|gets] [${UP_TO}] {amount}`,
      carry: () => ({}),
    },
    {
      after: ['listRules'],
      pattern: `${SET} (it|that) [up|down] [to] {amount}`,
      carry: ({ kinds, payee }) => (Array.isArray(kinds) && kinds.includes('limit') ? { payee } : undefined),
    },
  ],
  patterns: [
    `(${MAY} ${SPEND} [anything] [${UP_TO}]|[only] spend [anything] ${UP_TO}|only spend) {amount} [${EACH}] [${UNASKED}]`,
    // With no word of a rule, "send only 40" may be about one payment.
    `[only] (pay|send|transfer) [anything] ${UP_TO} ({amount} (${EACH} [${UNASKED}]|${UNASKED})|(unsure: {amount}))`,
    `(auto-approve|auto approve|autopay|auto-pay|approve|allow) [anything|payments|everything] ${UP_TO} {amount} [${EACH}] [${UNASKED}]`,
    `${NEVER} ${SPEND} [anyone|anybody] ${OVER} {amount} [${EACH}] [${UNASKED}]`,
    `(${ASK} [before [you] [paying|spending|sending|pay|spend|send]|for|about|on]|hold) ${OVER} {amount}`,
    `${ASK} if (it|a payment) is ${OVER} {amount}`,
    `${OVER} {amount} (needs|need|requires|require) [my] (approval|ok|signature)`,
    `(do not ask [me]|no need to ask) [for|about] [anything|payments] ${UP_TO} {amount}`,
    `[${SET}] ${LIMIT} [${EACH}] ${TO} {amount} [${EACH}]`,
    `[${UP_TO}|(limit|cap) (me|payments|spending) (to|at)] {amount} (${EACH}|${UNASKED}|limit|max)`,
    `(${MAY} ${SPEND}|allow|let me pay) {payee} ${UP_TO} {amount} [${EACH}] [${UNASKED}]`,
    `${SPEND} {payee} ${UP_TO} {amount} (${EACH} [${UNASKED}]|${UNASKED})`,
    `${MAY} ${SPEND} ${UP_TO} {amount} (to|on) {payee:known} [${EACH}] [${UNASKED}]`,
    `(${NEVER} ${SPEND}|${ASK} before paying) {payee} ${OVER} {amount} [${EACH}] [${UNASKED}]`,
    `[${SET}] ({payee} 's (limit|allowance|cap)|${LIMIT} for {payee}) ${TO} {amount}`,
    `(limit|cap) [payments to] {payee:known} (to|at) {amount} [${EACH}]`,
    `[${SET}] ${LIMIT} ${TO} {amount} for {payee:known}`,
    `{payee:known} can (get|have|be paid) ${UP_TO} {amount} [${EACH}] [${UNASKED}]`,
    `[i] ${NEVER} [want to] ${SPEND} ${OVER} {amount} to {payee:known} [${EACH}] [${UNASKED}]`,
    `(unsure: ${UP_TO} {amount} ${EACH} (for|to) ${SOMEONE})`,
    `(unsure: (${SET}|can (i|you) ${SET}) ${LIMIT} [just|only] for ${SOMEONE} [only])`,
    `${SET} ${LIMIT}`,
    `(bump|put|take|bring|turn|move) ${LIMIT} (up|down) to {amount}`,
  ],
  resolve({ amount, sum, payee, agent, period, brief, hard }, { memories }): Changes | HandOver {
    if (agent && !period) return new HandOver('limitAgent', { agent, amount, sum, per: 'payment', brief })
    if (period === 'hour' || period === 'year') throw new Question('A budget is for a day, a week or a month.')
    if (period) return new HandOver('setBudget', { amount, sum, period, payee, only: agent, brief })
    const old = memories.find(({ kind, draft }) => kind === 'limit' && !draft)?.value.amount
    // Whoever asks for a hard cap wants less to go out, and a higher limit would let more.
    if (hard && !payee && old && Money.from(amount) >= Money.from(String(old)))
      throw new Question(
        `${NO_HARD_CAP} Anything over ${Money.usdc(String(old))} already waits for that, so I changed nothing.`,
      )
    const changes = payee ? change('payeeLimit', subjectOf(payee), { amount }) : change('limit', '', { amount })
    return { ...changes, remark: remarkOn({ amount, sum }, (brief && stays('limit')) || (hard && NO_HARD_CAP)) }
  },
  revises: setsAgentLimits,
  needsTap: followsOtherLimits,
  correct: (_, wanted) => new HandOver('setLimit', wanted),
})

export const setBudget = define({
  ...changing,
  name: 'setBudget',
  help: { group: 'Rules', label: 'Set a budget', say: 'spend at most 300 a week' },
  examples: examples.setBudget,
  shownBy: 'listRules',
  slots: {
    noException,
    brief,
    disliked,
    amount: Slot.required(
      budget.amount,
      ({ period }) => `How much ${period ? `a ${period}` : 'should the budget be'}?`,
    ),
    sum: budget.sum,
    period: Slot.required(
      { ...budgetPeriod, read: (said, name) => budgetPeriod.read(said, name) ?? within(said) } satisfies typeof period,
      'Is that for a day, a week or a month?',
    ),
    payee: Slot.payee(['{@:person}']),
    agent: Slot.custom({ schema: Slot.agent().schema, read: impliedAgent }),
    only: {
      ...Slot.text([
        '(on|for) [my|the] ({@:known}|{@:agent}|{@:noun}) {end}',
        '({@:known}|{@:agent}|{@:noun}) (budget|spending)',
        '{@:known}|{@:agent}',
        'my {@:thing} (spend|spending|costs|expenses)',
        `(on|for|cap|limit|keep) [my|the] (@: eating out|going out|${[...Categories.NAMES, ...Categories.KNOWN_WORDS].join('|')})`,
      ]),
      read: (said, name) => categoryIn(said, name) ?? impliedCategory(said),
    } satisfies Slot.Slot<string>,
  },
  sequels: [
    {
      after: ['listRules', 'budgetLeft'],
      pattern: `${SET} (it|that) [up|down] [to] {amount} [${PER}]`,
      carry: ({ kinds = ['budget'], period, payee }) => (String(kinds) === 'budget' && !payee ? { period } : undefined),
    },
  ],
  patterns: [
    `([${MAY}|i can|(unsure: i)] [only] ${SPEND} ${UP_TO}|(${MAY}|i can) [only] spend|[only] (spend|allow)|[allow] ${UP_TO}|[i] ${NEVER} [want to] ${SPEND} ${OVER}) {amount} [in total|total] ${PER} [${UNASKED}|max|at most]`,
    `(limit|cap|keep) [me|[my] spending] (to|at|under|below) {amount} ${PER}`,
    `[${SET}|i have] ([my|the|a] budget|${LIMIT}) ${TO} {amount} ${PER}`,
    `[${SET}|i have] (${BUDGET}|[my|the|a] (budget|limit) ${PER}) ${TO} {amount}`,
    `[${SET} a] {amount} ${PER} (budget|limit|cap|max|at most|tops)`,
    `[${SET}] [my|the|a] budget ${TO} {amount}`,
    `(unsure: (limit|cap) [what i (pay|send)|[my] (payments|spending) (to|on)] {payee:known} (to|at) {amount} ${PER})`,
    `${SET} ${BUDGET}`,
    '(unsure: (period: daily|weekly|monthly)) [:] {amount}',
  ],
  resolve(
    { amount, sum, period, payee, brief, agent, only: named = payee && nameOf(payee) },
    scene,
  ): Changes | HandOver {
    // What an agent is to buy makes no budget for that category.
    const only = named && fitting(scene, ['agent', 'contact'], named)[0] ? named : (agent ?? named)
    if (only && fitting(scene, ['agent'], only)[0]) {
      return new HandOver('limitAgent', { agent: only, amount, per: period, brief })
    }
    if (only && !payee && !fitting(scene, ['agent', 'contact'], only)[0])
      return new HandOver('setCategoryBudget', { amount, period, category: only })
    if (only) throw noBudgetFor(only, amount, period)
    return { ...change('budget', period, { amount }), remark: remarkOn({ amount, sum }, brief && stays('budget')) }
  },
  revises: setsAgentLimits,
  needsTap: followsOtherLimits,
  correct: (_, wanted) => new HandOver('setBudget', wanted),
})
