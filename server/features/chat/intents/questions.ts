import { z } from 'zod'
import { examples } from '../../intent/examples/index.ts'
import * as Slot from '../../intent/slot.ts'
import { define } from '../definition.ts'
import * as Afford from '../handlers/afford.ts'
import * as Balance from '../handlers/balance.ts'
import * as History from '../handlers/history.ts'
import * as Summary from '../handlers/summary.ts'
import * as Why from '../handlers/why.ts'
import { SHOW } from './phrases.ts'
import { current, SPAN, span } from './spans.ts'

const TELL = '[tell me|show me|know|see|check|do you know]'
const MONEY = '[money|usdc|cash|funds]'
const VAULT = '(in|on|of) (my|the) (vault|account|wallet)'
const DID_I = '((did|have) (i|we|you) [recently|lately]|i [have])'
const ON = '[[to] {payee:known}|(on|for|at) {about:phrase}]'
const CAN_I = '((can|could|should|may|shall) (i|we)|is it ok (to|if i)|would it be ok to)'
const STATUSES = {
  held: 'held|on hold|waiting|pending|hold|stuck|ask|not paid|not pay|not go through|not sent',
  denied: 'denied|refused|declined|blocked|rejected|deny|refuse|decline|block',
  failed: 'failed|fail',
  paid: 'paid|sent|approved|allowed|pay|send|approve|allow|go through',
}
const STATUS = Object.entries(STATUSES)
  .map(([status, words]) => `(${status}: ${words})`)
  .join('|')
const PAYMENT = `(that|it|this|[that|this|the|my] [last] (payment|transfer|one) [to {payee:known}]|[paying] {payee:known} ['s payment])`

export const balance = define({
  kind: 'balance',
  name: 'balance',
  help: { group: 'Questions', label: 'Check my balance', say: 'what’s my balance?' },
  examples: examples.balance,
  slots: {},
  patterns: [
    `[${SHOW}|know] [my|the] [current|vault|account|usdc|wallet] (balance|funds) [${VAULT}]`,
    `${TELL} how much ${MONEY} (do (i|we) have|have i got|i have|is [there]) [left|available] [${VAULT}]`,
    `what is [left] ${VAULT}|what is left`,
    `how much ${MONEY} (can|may) (i|you) [still] spend`,
    '(how much|what) (of my budget is left|is left (of|in) my budget|budget (is|do i have) left)',
    '(unsure: will|does) my (account|vault|balance) cover {phrase}',
    'i am [so|totally|almost] (broke|skint|out of (money|cash)|(low|short) on (money|cash))',
  ],
  ...Balance.balance,
})

export const history = define({
  kind: 'history',
  name: 'history',
  help: { group: 'Questions', label: 'See what I spent', say: 'how much did I pay Alice last month?' },
  examples: examples.history,
  slots: { span, payee: Slot.payee(), about: Slot.text(['(on|for) {@:name}']) },
  patterns: [
    `[${SPAN}] ${TELL} (how much ${MONEY}|what|who|whom) ${DID_I} (pay|paid|spend|spent|send|sent|been spending) ${ON} [${SPAN}]`,
    `[when] (did|have) (i|we|you) [last|already|ever] (pay|paid) {payee:known} [yet|already] [${SPAN}]`,
    `how much on {about:phrase} [${SPAN}]`,
    `[${SHOW}] [my|the|all] [recent|latest|last|past] (history|payments|transactions|spending|expenses|payment history|activity) ${ON} [${SPAN}]`,
  ],
  resolve: (slots) => ({ ...slots, direction: 'out' as const }),
  ...History.history,
})

export const income = define({
  kind: 'history',
  name: 'income',
  help: { group: 'Questions', label: 'See what came in', say: 'how much came in this month?' },
  examples: examples.income,
  slots: { span, payee: Slot.payee(), about: Slot.text(['(on|for) {@:name}']) },
  patterns: [
    `${TELL} (how much ${MONEY}|what) (${DID_I} (earn|earned|make|made|get|receive|received|get paid|been paid)|came in) [from ({payee:known}|{about:phrase})] [${SPAN}]`,
    `[how much] (did|has) {payee:known} (pay|paid|send|sent) me [yet] [${SPAN}]`,
    `[${SHOW}] [my] (income|earnings) [${SPAN}]`,
  ],
  resolve: (slots) => ({ ...slots, direction: 'in' as const }),
  ...History.history,
})

const STATUS_NAMES = ['held', 'denied', 'failed', 'paid'] as const

export const why = define({
  kind: 'why',
  name: 'why',
  help: { group: 'Questions', label: 'Explain a payment', say: 'why was that held?' },
  examples: examples.why,
  slots: {
    payee: Slot.payee(),
    status: Slot.custom({
      schema: z.enum(STATUS_NAMES),
      read: (said) => STATUS_NAMES.find((name) => said.has(name)),
      find: [`(held: ${STATUSES.held})|(denied: ${STATUSES.denied})|(failed: ${STATUSES.failed})`],
    }),
  },
  patterns: [
    `why [is|was|did|has] ${PAYMENT} [get|been|still] (${STATUS})`,
    `why [did|do|are] [you] (${STATUS}) [me [about]] [${PAYMENT}]`,
    `why (did|was|is|has) (held: not) [you (pay|send)] ${PAYMENT} [go through|paid|sent]`,
    `why [not]|what happened [(to|with) ${PAYMENT}]|explain [${PAYMENT}]|how come`,
    `(did ${PAYMENT} (go through|arrive|work)|did {payee:known} get (it|the money)|(is|was) ${PAYMENT} (paid|sent)) [yet]`,
  ],
  ...Why.why,
})

export const afford = define({
  kind: 'afford',
  name: 'afford',
  help: { group: 'Questions', label: 'See if I can afford something', say: 'can I afford 80?' },
  examples: examples.afford,
  slots: { payee: Slot.payee(), amount: Slot.amount({ find: ['{@:amount}'] }), what: Slot.goal() },
  patterns: [
    `(${CAN_I} (afford [to (spend|buy|get)]|spend|buy)|do (i|we) have enough ${MONEY} (for|to (buy|spend))) ([a|an] {amount} [[on|for] {what:phrase}]|{what:phrase} [(for|at) {amount}])`,
    `(${CAN_I} [afford to]|do (i|we) have enough ${MONEY} to|what if i|what (happens|would happen) if i) (pay|send|transfer|give) ({payee:known} {amount}|{amount} [to {payee:known}]) [for {what:phrase}]`,
  ],
  ...Afford.afford,
})

export const summary = define({
  kind: 'summary',
  name: 'summary',
  help: { group: 'Questions', label: 'Sum up my month', say: 'weekly summary' },
  examples: examples.summary,
  slots: { span, every: Slot.choice({ day: 'daily', week: 'weekly', month: 'monthly', year: 'yearly' }) },
  patterns: [
    `[${SHOW}] [a|my|the] [(every: daily|weekly|monthly|yearly)] [spending] (summary|recap|report|overview) [[of] ${SPAN}]`,
    `(summarize|summarise|recap|sum up|review) [my spending] [${SPAN}]`,
    `(how (am i doing|did i do|are (things|my finances))|where did (my|the) money go) [${SPAN}]`,
    `(what (do|did) i spend [the] most on|am i (overspending|spending too much)|where does (my|the) money go) [${SPAN}]`,
    `how (was|is|did) ${SPAN} [go|going|looking]`,
    `${SPAN} ['s] (summary|recap|report)`,
  ],
  resolve: ({ span, every = 'month' }, scene) => ({ span: span ?? current(scene, every) }),
  ...Summary.summary,
})
