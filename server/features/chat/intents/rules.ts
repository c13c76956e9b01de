import { z } from 'zod'
import * as Kinds from '../../../../shared/kinds/index.ts'
import { DAY, HOUR, MINUTE, SECOND } from '../../../../shared/time.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { HandOver, type Intent } from '../../intent/intent.ts'
import { nameOf, type Party, subjectOf } from '../../intent/party.ts'
import { fitting } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import * as Categories from '../../ledger/categories.ts'
import { type Changes, change, changing } from '../changes.ts'
import { define, type Turn } from '../definition.ts'
import { REMOVE } from './phrases.ts'
import { adjustable } from './sums.ts'

const SPEND = '(spend|pay|send|transfer)'
const MAY = '(you (can|may|are allowed to)|feel free to|i (allow|let|authorize|authorise) you [to]|it is (ok|fine) to)'
const UP_TO = '(up to|at most|no more than|[a] (max|maximum) [of]|under|below|less than|only)'
const OVER =
  '(more than|over|above|[anything|payments] (over|above|bigger than|larger than)|(any|a) payment (over|above))'
const NEVER = '(never|do not [ever]) [let me]'
const UNASKED =
  '(without (asking [me] [first]|checking [with me]|[my] (approval|permission|confirmation))|on your own|automatically|by yourself)'
const EACH =
  '(at a time|at once|in one go|each time|(per|a|each|on (a|any|one) [single]) (payment|transaction|transfer|tx))'
const ASK = '[always] (ask [me] [first]|check with me|confirm with me|get my (approval|ok)|require [my] approval)'
const SET = '(set|make|change|update|raise|increase|lower|reduce|drop|bump|put)'
const TO = '[from {old:amount}] [is [now]|to|at|of|should be|:|=]'
const LIMIT =
  '[my|the|a|your] [new] [spending|payment|per payment|per-payment|transaction|auto-pay|approval] (limit|cap|max|maximum|threshold)'
const PER =
  '((a|an|per|each|every|in (a|any|one)|/|for the|this) (period: hour|day|week|month|year)|(period: hourly|daily|weekly|monthly))'
const BUDGET = '[my|the|a] (period: daily|weekly|monthly) [spending] (budget|limit|cap|allowance)'
const RESERVE = '[my|the|a] (reserve|buffer|cushion|minimum balance|floor)'
const PAYMENTS = '(payment|payments|transactions|transfers|times)'
const PAUSE = '({length:count}|a|an) (unit: second|seconds|minute|minutes|min|mins|hour|hours|day|days)'
const COOLDOWN = '[a|the|my] (cooldown|cool-down|cool down)'
const NEWCOMER =
  '((anyone|anybody|someone|somebody) (new|i have (not|never) paid [before])|[a|any] (new|unknown) (payee|payees|people|person|address|addresses|recipient|recipients)|strangers)'

/** The figure after "to" is the new one, where a sentence also gives the old. */
const amount = Slot.amount({ zero: true, find: ['to {@:number}', '{@:money}', '{@:number}'] })

/** The amount of a rule, which may be given by the one that it has now. */
function amountOf(kind: Kinds.KindName): Slot.Slot<string> {
  return adjustable(amount, (said) => {
    const wanted = period.read(said, 'period') ?? said.scene.amended?.period
    const [only, another] = said.scene.memories.filter(
      (one) => one.kind === kind && (!wanted || one.subject === wanted),
    )
    return another || said.has('payee') || said.scene.amended?.payee ? undefined : only?.value.amount
  })
}

const payee = Slot.payee(['[to|for] {@:known}', '{@:person}'])

const PERIODS = {
  hour: 'hour|hourly',
  day: 'day|daily',
  week: 'week|weekly',
  month: 'month|monthly',
  year: 'year|yearly',
}
const period = Slot.choice(PERIODS)

/** A period that a rule cannot have is a fault of the slot, so that the answer can put it right. */
function periodBut(excluded: string[], message: string): typeof period {
  return {
    ...period,
    read(said, name) {
      const value = period.read(said, name)
      if (value && excluded.includes(value)) throw new Question(message)
      return value
    },
  }
}

/** After talk of an agent or of the vault's cap, a limit that names nobody may be meant for that. */
async function followsOtherLimits(_turn: Turn, _args: unknown, last: Intent | undefined): Promise<boolean> {
  return last?.help.group === 'Agents' || last?.name === 'setMandate'
}

function setsAgentLimits({ name }: Intent): boolean {
  return name === 'limitAgent' || name === 'connectAgent'
}

export const brief = Slot.flag('(just|only) [for] (today|tonight|this (once|one|time|week))|for today|temporarily')
export const STAYS = 'A limit can’t be set for a while only: it stays until you change it back.'

const limit = amountOf('limit')

export const setLimit = define({
  ...changing,
  name: 'setLimit',
  help: { group: 'Rules', label: 'Set a limit', say: 'you can spend up to 150 without asking' },
  examples: examples.setLimit,
  shownBy: 'listRules',
  slots: {
    brief,
    own: Slot.flag('my [own] limit'),
    payee: {
      ...payee,
      // In "raise my limit, I am buying Raj's bike", Raj is only the reason.
      read: (said, name) =>
        said.has('own') && !/^(?:for|on|with)$/.test(said.line.tokens[(said.range(name)?.start ?? 0) - 1]?.word ?? '')
          ? undefined
          : payee.read(said, name),
    } satisfies typeof payee,
    agent: Slot.agent(),
    amount: Slot.required(
      {
        ...limit,
        find: [...limit.find, '(always: (every|each|any) [single] (payment|time|amount)|everything|anything|nothing)'],
        read: (said, name) => (said.has('always') ? '0' : limit.read(said, name)),
      },
      ({ payee }) => `Up to how much may I pay ${payee ? `${nameOf(payee as Party)} ` : ''}at a time without asking?`,
    ),
    period,
  },
  sequels: [
    {
      after: ['listRules'],
      pattern: `${SET} (it|that) [up|down] [to] {amount}`,
      carry: ({ kinds, payee }) => (Array.isArray(kinds) && kinds.includes('limit') ? { payee } : undefined),
    },
  ],
  patterns: [
    `(${MAY} ${SPEND} [anything] [${UP_TO}]|[only] ${SPEND} [anything] ${UP_TO}|only spend) {amount} [${EACH}] [${UNASKED}]`,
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
    `${SET} ${LIMIT}`,
    `(bump|put|take|bring|turn|move) ${LIMIT} (up|down) to {amount}`,
  ],
  resolve({ amount, payee, agent, period, brief }): Changes | HandOver {
    if (agent)
      throw new Question(`${agent} is an agent, with limits of its own. Say “limit ${agent} to ${amount} a day”.`)
    if (period && payee)
      throw new Question(
        'A payee’s limit is for each payment, and a budget is for everyone. Say “Alice’s limit is 50”, or “spend at most 300 a week”.',
      )
    if (period) return new HandOver('setBudget', { amount, period })
    const changes = payee ? change('payeeLimit', subjectOf(payee), { amount }) : change('limit', '', { amount })
    return { ...changes, remark: brief && STAYS }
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
    amount: Slot.required(
      amountOf('budget'),
      ({ period }) => `How much ${period ? `a ${period}` : 'should the budget be'}?`,
    ),
    period: Slot.required(
      periodBut(['hour', 'year'], 'A budget is for a day, a week or a month. Which would you like?'),
      'Is that for a day, a week or a month?',
    ),
    payee: Slot.payee(['{@:person}']),
    only: Slot.text([
      '(on|for) [my|the] ({@:known}|{@:agent}|{@:noun}) {end}',
      '({@:known}|{@:agent}|{@:noun}) (budget|spending)',
      '{@:known}|{@:agent}',
      `(on|for) [my|the] (@: eating out|${Categories.KNOWN_WORDS.join('|')})`,
    ]),
  },
  sequels: [
    {
      after: ['listRules', 'budgetLeft'],
      pattern: `${SET} (it|that) [up|down] [to] {amount} [${PER}]`,
      carry: ({ kinds = ['budget'], period, payee }) => (String(kinds) === 'budget' && !payee ? { period } : undefined),
    },
  ],
  patterns: [
    `([${MAY}|i can|i] [only] ${SPEND} ${UP_TO}|(${MAY}|i can) [only] spend|[only] (spend|allow)|[allow] ${UP_TO}|[i] ${NEVER} [want to] ${SPEND} ${OVER}) {amount} [in total|total] ${PER} [${UNASKED}|max|at most]`,
    `(limit|cap|keep) [me|[my] spending] (to|at|under|below) {amount} ${PER}`,
    `[${SET}|i have] ([my|the|a] budget|${LIMIT}) ${TO} {amount} ${PER}`,
    `[${SET}|i have] (${BUDGET}|[my|the|a] (budget|limit) ${PER}) ${TO} {amount}`,
    `[${SET} a] {amount} ${PER} (budget|limit|cap|max|at most|tops)`,
    `[${SET}] [my|the|a] budget ${TO} {amount}`,
    `${SET} ${BUDGET}`,
    '(unsure: (period: daily|weekly|monthly)) [:] {amount}',
  ],
  resolve({ amount, period, payee, only = payee && nameOf(payee) }, scene): Changes | HandOver {
    if (only && fitting(scene, ['agent'], only)[0] && period !== 'week')
      return new HandOver('limitAgent', { agent: only, amount, per: period })
    if (only && !payee && !fitting(scene, ['agent', 'contact'], only)[0])
      return new HandOver('setCategoryBudget', { amount, period, category: only })
    if (only)
      throw new Question(
        `I can’t keep a budget for “${only}” alone, so I changed nothing. A budget covers all payments: say “spend at most ${amount} a ${period}”.`,
      )
    return change('budget', period, { amount })
  },
  revises: setsAgentLimits,
  needsTap: followsOtherLimits,
  correct: (_, wanted) => new HandOver('setBudget', wanted),
})

function secondsOf(said: Said): number | undefined {
  const unit = { s: SECOND, m: MINUTE, h: HOUR }[said.word('unit').charAt(0)] ?? DAY
  return said.has('unit') ? (said.count('length') * unit) / SECOND : undefined
}

export const setPace = define({
  ...changing,
  name: 'setPace',
  needsTap: followsOtherLimits,
  help: { group: 'Rules', label: 'Limit how often I pay', say: 'no more than 5 payments a day' },
  examples: examples.setPace,
  shownBy: 'listRules',
  slots: {
    count: Slot.count([`{@:count} ${PAYMENTS}`, '(@: once|twice)']),
    seconds: Slot.custom({ schema: z.int(), read: secondsOf, find: [PAUSE] }),
    period: periodBut(['year'], 'I can count payments per hour, day, week or month.'),
    hours: Slot.custom({
      ...Slot.flag('(between|after|before|from) {clock:date}'),
      read: (said) => (said.has('clock') && said.moment('clock', 'ahead')?.time ? true : undefined),
    }),
  },
  patterns: [
    `([make|allow|pay] ${UP_TO}|${NEVER} (make|pay|send) ${OVER}|limit [me|it] to|only make|[only] allow) {count} ${PAYMENTS} ${PER}`,
    `{count} ${PAYMENTS} ${PER} [max|at most]`,
    `(pay ${UP_TO}|only pay|${NEVER} pay ${OVER}) (count: once|twice) ${PER}`,
    `limit payments to {count} ${PER}`,
    `[always] [wait|leave|keep|pause] [at least] ${PAUSE} between [each|any two] ${PAYMENTS}`,
    `[${SET}|add] (${COOLDOWN} ${TO} ${PAUSE}|[a] ${PAUSE} ${COOLDOWN}) [between ${PAYMENTS}]`,
  ],
  resolve({ count, period, seconds, hours }): Changes | HandOver {
    if (hours) return new HandOver('unsupported', { about: 'hours' })
    // Amid other words, "a day" is found as a length of time.
    const per = period ?? { [HOUR]: 'hour', [DAY]: 'day' }[(seconds ?? 0) * SECOND]
    if (count !== undefined && per) return change('frequency', per, { count })
    if (count === undefined && seconds) return change('cooldown', '', { seconds })
    throw new Question(
      'How often may I pay? Say “no more than 5 payments a day”, or “wait 10 minutes between payments”.',
    )
  },
})

export const setReserve = define({
  ...changing,
  name: 'setReserve',
  help: { group: 'Rules', label: 'Keep a reserve', say: 'keep 200 in reserve' },
  examples: examples.setReserve,
  shownBy: 'listRules',
  slots: { amount: Slot.required(amountOf('reserve'), 'How much should I keep in reserve?') },
  patterns: [
    `[always] (keep|leave|hold|maintain) [at least|a minimum of|back] {amount} [(in|as) ${RESERVE}|in (the|my) (vault|account|wallet)|untouched|spare|for emergencies|aside] [at all times]`,
    `${NEVER} [let (my|the) (balance|vault)] (go|drop|fall|dip) (below|under) {amount}`,
    `[${SET}|keep] ${RESERVE} ${TO} {amount}`,
    `keep (my|the) balance (above|over) {amount}`,
    `keep a {amount} ${RESERVE}`,
    `${NEVER} (touch|spend) (the|my) last {amount}`,
    `(${SET}|keep) ${RESERVE}`,
  ],
  resolve: ({ amount }) => change('reserve', '', { amount }),
  correct: (_, wanted) => new HandOver('setReserve', wanted),
})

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

export const askForNewPayees = define({
  ...changing,
  name: 'askForNewPayees',
  help: { group: 'Rules', label: 'Ask before paying anyone new', say: 'ask me before paying anyone new' },
  examples: examples.askForNewPayees,
  shownBy: 'listRules',
  slots: {
    off: Slot.flag(
      '(stop|quit) (asking|holding|checking|confirming)|(do not|no need to|no longer) (ask|check|hold|need)|turn off',
    ),
  },
  patterns: [
    `(${ASK} (before [you] (paying|pay|sending to)|about|for)|hold [payments to]|confirm|${NEVER} pay) ${NEWCOMER} [${UNASKED}]`,
    `(off: stop (asking [me]|holding)|(do not|no need to) ask [me]) [before paying|about|for] ${NEWCOMER}`,
  ],
  resolve: ({ off }) => change('newPayees', '', off ? null : {}),
})
