import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { ASKING } from '../../../intent/grammar/asking.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { set } from '../../../intent/grammar/tokens.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { define } from '../../definition.ts'
import { ON_ENTRIES } from '../ledger/which.ts'
import { SHOW, TELL } from '../phrases.ts'
import { type Asked, answer } from './answer.ts'
import { beside, related } from './carried.ts'
import { largestOf, type Prior, WHY_SO, whichHad } from './comparisons.ts'
import { direction, isUndirected } from './direction.ts'
import { expected } from './expected.ts'
import { bothWays, filterSlots, follow } from './filter.ts'
import { included } from './included.ts'
import { measure } from './measure.ts'
import { oneAmount } from './payments.ts'
import { rescoping } from './rescoping.ts'
import { BY_GROUP, goingOn, itemised, otherWay, TOTAL_OF_THAT } from './sequels.ts'
import { shape } from './shape.ts'
import { sinceIncome, spansOf } from './time.ts'

const MONEY = '[money|usdc|cash|funds]'
const DID_I = '((did|have) (i|we|you)|i [have])'
const GROUPED = `[${BY_GROUP}] [,]`
const ON = '[[to] ({payee:known}|{payee:pronoun})|(on|for|at) [my|the] {about:topic}]'

const DO_THAT = '(do|done|pay|paid|send|sent) (that|it|this|him|her|them) [address|one]'

const ORDINARY = new Set([
  ...ASKING,
  ...set(
    `tx txs txn txns timestamps whens wheres usually typically normally dropping hm avg breakdown incomes says said claims other others clients customers people
    hiya heya howdy hola ciao bonjour sup oi greetings buddy pal bruh man folks ta ty tia cheers honest truth truthfully frankly curiously
    w abt bout hw wat wut wht mch ya ye yep yup k kk er erm uh umm ahh argh oof phew gosh geez ffs wtf smh pfft eh huh
    run ran whole entire full grand complete exact precise through thru sunk sink chucked thrown threw coughed handed lost
    raked banked netted grossed invest gross takings turnover outlay outlays worth managed gonna wanna gotta lemme gimme
    tally tallied tot totted crunch remember recall forgot forget guessing reckon suppose`,
  ),
])

const A_TOTAL = /\d (?:\w+ ){0,3}(?:total|altogether|overall|so far|in all)\b/i

const { payee, otherPayee, morePayees, about, source, ...narrowing } = filterSlots

/** In this order, "the last 5 days" is a span before "the last 5" can be a list, and any figure left is an amount. */
export const slots = {
  direction,
  bothWays,
  /** Set where "that" stands for the money itself, as in "what does that come to?". */
  refers: Slot.flag(
    '(was|is|does|did|were|are|do|will|would) (that|those|these)|(to|was) it|did (it|that) [really|actually|all] cost|({start} [so|ok|and] what is the total|(on|for|to|from) both) {end}|total (of|on|for) (that|those|these|them|it)|(add|total) (them|those|that|it) up|they [all] (come|add up) to',
  ),
  net: Slot.flag('net'),
  sinceIncome,
  ...narrowing,
  included,
  beside,
  measure,
  shape,
  both: Slot.custom({
    schema: z.literal(true),
    // The words for an order may stand apart from what is listed: "transactions over 100, newest first".
    read: (said) =>
      said.has('both') ||
      isUndirected(said) ||
      ((said.has('byDate') || said.has('bySize')) && /\btransactions\b/i.test(said.line.text)) ||
      undefined,
  }),
  otherPayee,
  payee,
  morePayees,
  about,
  source,
  amount: Slot.custom({
    schema: f.amount,
    read(said) {
      if (said.has('inexact'))
        throw new Question('I can look for amounts over, under or of exactly a figure. Say “over 50”, for instance.')
      // "The two payments" counts them.
      if (said.has('counted')) return undefined
      // In "so he has had 53 in total?", the figure is the answer that is expected, and no one payment.
      return A_TOTAL.test(said.line.text) && !said.has('as_any') && !said.has('each')
        ? undefined
        : oneAmount(said, 'amount')
    },
    find: [
      '(counted: (the|those|these|all) (two|three|four|five))|[(each: of|the)|(inexact: up to|at least|at most|from|between|about|around|roughly)] {amount:figure}',
    ],
  }),
  expected,
  related: related(),
}

/** What a follow-up or a summary leaves among the slots, and narrows nothing. */
type Noted = { prior?: Prior; sameTime?: true }

export function asked(
  usual: Asked['direction'],
): (values: Slot.Values<typeof slots>, scene: Scene) => Asked | HandOver {
  return (values, scene) => {
    const { spans, against, bothWays, net, beside: _, related, ...others } = values
    const { direction = usual, shape = { type: 'total' }, prior, sameTime, ...rest } = others as typeof others & Noted
    const { span, other } = spansOf(values, scene)
    // "Compare November and December" names neither spending nor income.
    const isOverall = bothWays || net || (other && usual === 'out' && !values.direction && !values.shape)
    if (isOverall && shape.type !== 'groups' && Object.keys(rest).length === 0)
      return new HandOver('summary', { spans, against, net })
    // "What was the 80?" does not say which way it went.
    const eitherWay = bothWays || net || (rest.amount && !values.direction && !rest.payee && !rest.agent && !rest.about)
    return {
      ...rest,
      ...(eitherWay ? { direction: 'out', both: true } : { direction }),
      net,
      span,
      shape: other ? { type: 'compared', with: other } : shape,
      ever: spans?.length === 0,
    }
  }
}

export const history = define({
  kind: 'history',
  name: 'history',
  help: { group: 'Questions', label: 'See what I spent', say: 'how much did I pay Alice last month?' },
  examples: examples.history,
  slots,
  sequels: [
    otherWay(
      'out',
      'spending|spend|costs|outflows|expenditure|expenses|outgoing|outgoings|[how much] [have i|did i] (spent|spend)|[[what] went|money|[money|what is] going] out',
    ),
    whichHad('out', 'spending|expenses|costs|spend'),
    {
      after: ['history', 'income'],
      pattern:
        '(was|is|did) (that|it) [come|happen] (measure_order: (before|after) [or (before|after)]) [i paid [for]] [my|the] ({about:topic}|{payee:known}) [payment|one]',
      carry: () => ({}),
    },
    {
      after: ['summary', 'statement'],
      pattern: WHY_SO,
      carry: (slots, said) => ({ ...largestOf(slots, said), both: true }),
    },
    {
      after: ['income'],
      pattern:
        'how does (that|it) compare (to|with) (measure_ofIncome: what i (spend|spent)|my spending) on {about:topic}',
      carry: ({ spans, payee, about }) => (payee || about ? undefined : { spans }),
    },
    {
      after: ['pay'],
      pattern: `[hang on|hold on] [,] (did|have) i (already [${DO_THAT}]|[${DO_THAT}] (already|before))|is (that|this) (an address|someone) i have paid before`,
      carry: ({ payee }) => (payee ? { payee, spans: [], shape: { type: 'any' } } : undefined),
    },
    ...goingOn('history'),
    ...rescoping('history'),
    {
      after: [...ON_ENTRIES, 'pay', 'paymentStatus'],
      ofList: true,
      pattern: `${TOTAL_OF_THAT}|(what|how much) (is|was) (that|all that|it) (in total|altogether|all together)
        |what is the damage [in total|altogether]|[show me|list] what [did|have] i just (add|added|log|logged|enter|entered)`,
      carry: ({ when = 'now' }) => (when === 'now' ? { refers: true } : undefined),
    },
    {
      after: ['history', 'paymentStatus'],
      pattern: '(list: anything [else]) to ({payee:known}|{payee:pronoun}) [{span}]',
      carry: () => ({}),
    },
    {
      after: ['history'],
      pattern: '((list: what)|(as_total: how much)) (did|has) it (pay|paid|spend|spent|buy|bought) [for|on] [{span}]',
      carry: ({ agent, spans }) => (agent ? { agent, spans } : undefined),
    },
  ],
  patterns: [
    `[{span}] ${TELL} (how much ${MONEY}|what|(by_party: who|whom)) ${DID_I} (pay|paid|spend|spent|send|sent|been spending) ${ON} [{span}]`,
    `((latest: when) did|(as_any: did|have)) (i|we|you) [last|already|(ever: ever)] (pay|paid) {payee:known} [for [the|my] {about:topic}] [yet|already] [{span}]`,
    `(as_count: how (many times|often)) (did|have) (i|we) (pay|paid) {payee:known} [{span}]`,
    '(latest: who|whom|what) did (i|we|you) ((just|last) (pay|send)|pay last)',
    '(as_any: did|has) [my|the] {about:topic} (go|gone) out [yet|already] [{span}]',
    '(as_any: has|have|is|was|did) ((my|the|our) {payee:known}|[my|the|our] ({about:purpose}|{about:topic} (bill|bills))) [already] [been|get] paid [yet|already] [{span}]',
    `(list: (both: search|look (in|through)|grep)) [my|the] (ledger|history|transactions|entries|payments) for ({about:topic}|{payee:known}) [{span}]`,
    `(unsure: [${SHOW}] (list: (all: everything) ((over|above) {over:figure}|(under|below) {under:figure})|[the|my] {payee:known} ['s] history)) [{span}]`,
    "(unsure: (as_any: did|have) i [actually|really|already] (pay|paid) {span} 's [yet])",
    `how much on {about:topic} [{span}]`,
    '(do|did|have) i (spend|spent) more on {about:topic} (or|than) [on] {about:topic} [{span}]',
    `${SHOW} (list: (all: every|all|each) [my|the] (payment|payments|expense|expenses)) ((over|above) {over:figure}|(under|below) {under:figure}) [{span}]`,
    '(unsure: (latest: how much was) [my|the] {about:purpose} [last time] [again])',
    '(list: (did|have) (i|we) (pay|paid) (anyone|anybody) [else]) [{span}]',
    `(list: what (have i [got|put|filed]|do i have|is) under) {about:topic} [{span}]`,
    '(list: what (is|was) (the|that|this)) {amount:number} [one|payment|charge|expense|thing] [for|about] [again]',
    `(how much|what|(by_party: who|whom)) (has|did) {agent} (spent|spend|paid|pay) [{span}]`,
    `[${SHOW}] [my|the|(all: all)] [recent|latest|past] (list: history|payments|expenses|payment history|(both: transactions|activity)) ${ON} [[,] ${BY_GROUP}] [{span}]`,
    `(unsure: [${SHOW}] (list: (all: everything|all [the] payments)) [i [have] (sent|paid)] [to] {payee:known} [{span}] [with [the] (dates|timestamps|times)])`,
    `[${SHOW}] [my] spending ${ON} ${GROUPED} [{span}]`,
  ],
  ordinary: ORDINARY,
  method: (slots) => itemised('history', slots),
  resolve: asked('out'),
  follow,
  answer,
})

export const income = define({
  kind: 'history',
  name: 'income',
  help: { group: 'Questions', label: 'See what came in', say: 'how much came in this month?' },
  examples: examples.income,
  slots,
  sequels: [
    otherWay(
      'in',
      'income|revenue|inflows|takings|incoming|earnings|[how much] [have i|did i] (earned|earn|made|received)|(money|what came|[money|what is] coming) in|in {end}',
    ),
    whichHad('in', 'income|earnings|revenue|earn|make'),
    ...goingOn('income'),
    ...rescoping('income'),
  ],
  patterns: [
    `${TELL} (how much ${MONEY}|what) (${DID_I} (earn|earned|make|made|get|receive|received|get paid|been paid)|came in) [from ({payee:known}|{about:topic})] [{span}]`,
    `(how much (did|has)|(as_any: did|has)) ({payee:known}|{payee:person}) [(ever: ever)] (pay|paid|send|sent) me [yet] [{span}]`,
    `(by_party: who) [has] (paid|sent) me ${MONEY} [{span}]`,
    `[${SHOW}] [my] (income|earnings) ${GROUPED} [{span}]`,
  ],
  ordinary: new Set([...ORDINARY, 'take', 'home']),
  method: (slots) => itemised('income', slots),
  resolve: asked('in'),
  follow,
  answer,
})
