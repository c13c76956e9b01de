import { type Meaning, rule } from '../grammar/rule.ts'
import type { Said } from '../grammar/said.ts'
import { current, SPAN, spanOf } from './spans.ts'

export const SHOW = '(what (is|are)|show [me]|list|tell me|give me|check|see|view|get)'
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

export function history(direction: 'in' | 'out'): (said: Said) => Meaning {
  return (said) => ({
    kind: 'history',
    direction,
    payee: said.partyIfAny(),
    about: said.thing('about'),
    span: spanOf(said),
  })
}

export function afford(said: Said): Meaning {
  return { kind: 'afford', amount: said.amountIfAny(), what: said.thing('what'), payee: said.partyIfAny() }
}

export function summary(said: Said): Meaning {
  const unit = said.word('every').replace('daily', 'day').replace('ly', '') || 'month'
  return { kind: 'summary', span: spanOf(said) ?? current(said, unit) }
}

export const questions = [
  rule(
    [
      `[${SHOW}|know] [my|the] [current|vault|account|usdc|wallet] (balance|funds) [${VAULT}]`,
      `${TELL} how much ${MONEY} (do (i|we) have|have i got|i have|is [there]) [left|available] [${VAULT}]`,
      `what is [left] ${VAULT}|what is left`,
      `how much ${MONEY} (can|may) (i|you) [still] spend`,
      '(how much|what) (of my budget is left|is left (of|in) my budget|budget (is|do i have) left)',
      'i am [so|totally|almost] (broke|skint|out of (money|cash)|(low|short) on (money|cash))',
    ],
    { kind: 'balance' },
  ),
  rule(
    [
      '(what [payments] (is|are)|[is [there]] anything) [still] (waiting|pending|held|on hold) [for (me|[my] approval)]',
      '(what|[does] anything) (needs|need) (me|my (approval|signature))|(what do i|do i) (need|have) to (approve|sign) [anything]',
      `[${SHOW}|any] [my|the] ([pending] approvals|(held|pending|waiting) payments)`,
    ],
    { kind: 'waiting' },
  ),
  rule(
    [
      `[${SPAN}] ${TELL} (how much ${MONEY}|what|who|whom) ${DID_I} (pay|paid|spend|spent|send|sent|been spending) ${ON} [${SPAN}]`,
      `[when] (did|have) (i|we|you) [last|already|ever] (pay|paid) {payee:known} [yet|already] [${SPAN}]`,
      `how much on {about:phrase} [${SPAN}]`,
      `[${SHOW}] [my|the|all] [recent|latest|last|past] (history|payments|transactions|spending|expenses|payment history|activity) ${ON} [${SPAN}]`,
    ],
    history('out'),
  ),
  rule(
    [
      `${TELL} (how much ${MONEY}|what) (${DID_I} (earn|earned|make|made|get|receive|received|get paid|been paid)|came in) [from ({payee:known}|{about:phrase})] [${SPAN}]`,
      `[how much] (did|has) {payee:known} (pay|paid|send|sent) me [yet] [${SPAN}]`,
      `[${SHOW}] [my] (income|earnings) [${SPAN}]`,
    ],
    history('in'),
  ),
  rule(
    [
      `why [is|was|did|has] ${PAYMENT} [get|been|still] (${STATUS})`,
      `why [did|do|are] [you] (${STATUS}) [me [about]] [${PAYMENT}]`,
      `why (did|was|is|has) (held: not) [you (pay|send)] ${PAYMENT} [go through|paid|sent]`,
      `why [not]|what happened [(to|with) ${PAYMENT}]|explain [${PAYMENT}]|how come`,
      `(did ${PAYMENT} (go through|arrive|work)|did {payee:known} get (it|the money)|(is|was) ${PAYMENT} (paid|sent)) [yet]`,
    ],
    (said) => {
      const status = (['held', 'denied', 'failed', 'paid'] as const).find((name) => said.has(name))
      return { kind: 'why', status, payee: said.partyIfAny() }
    },
  ),
  rule(
    [
      `(${CAN_I} (afford [to (spend|buy|get)]|spend|buy)|do (i|we) have enough ${MONEY} (for|to (buy|spend))) ([a|an] {amount} [[on|for] {what:phrase}]|{what:phrase} [(for|at) {amount}])`,
      `(${CAN_I} [afford to]|do (i|we) have enough ${MONEY} to|what if i|what (happens|would happen) if i) (pay|send|transfer|give) ({payee:known} {amount}|{amount} [to {payee:known}]) [for {what:phrase}]`,
    ],
    afford,
  ),
  rule(
    [
      `[${SHOW}] [a|my|the] [(every: daily|weekly|monthly|yearly)] [spending] (summary|recap|report|overview) [[of] ${SPAN}]`,
      `(summarize|summarise|recap|sum up|review) [my spending] [${SPAN}]`,
      `(how (am i doing|did i do|are (things|my finances))|where did (my|the) money go) [${SPAN}]`,
      `(what (do|did) i spend [the] most on|am i (overspending|spending too much)|where does (my|the) money go) [${SPAN}]`,
      `how (was|is|did) ${SPAN} [go|going|looking]`,
      `${SPAN} ['s] (summary|recap|report)`,
    ],
    summary,
  ),
]
