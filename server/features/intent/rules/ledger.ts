import { Temporal } from 'temporal-polyfill'
import { Question } from '../grammar/question.ts'
import { ask, type Meaning, rule } from '../grammar/rule.ts'
import type { Said } from '../grammar/said.ts'

const I = '[i|we] [have] [just|also|finally]'
export const DAY = '[[on] {date:past}]'
const SUM = '[about|around|another] {amount}'
const FROM = '(from|for|by|at|on|in|as|doing|selling) {about:phrase}'
/** What is money when one gets it, as a bill or a gig is not. */
export const PAY = `[a|an|my|the] (about: [{name}] (salary|paycheck|paycheque|pay|wages|stipend|allowance|bonus|refund|payment|payout|tip
  |gift|commission|royalties|(unsure: grant|scholarship|prize)))`
const CLIENT = '[a|my|the] (about: client|customer|[{name}] gig) [just|finally] paid [me|out]'
const ENTRY = '(entry|expense|income|record|purchase)'

export function record(type: 'opening' | 'income' | 'expense'): (said: Said) => Meaning {
  return (said) => {
    const date = said.moment('date', 'back')?.date
    if (date && Temporal.PlainDate.compare(date, said.today) > 0)
      throw new Question('That date is still to come. Tell me once it has happened.')
    return {
      kind: 'record',
      type,
      amount: said.amount('amount', { zero: type === 'opening' }),
      note: [said.text('who'), said.thing('about')].filter(Boolean).join(': ') || undefined,
      date: date && !date.equals(said.today) ? date.toString() : undefined,
    }
  }
}

function entry(said: Said): { which?: string; was?: string } {
  return { which: said.thing('about'), was: said.amountIfAny('was') }
}

export const ledger = [
  rule(
    [
      '(i|we) have [got] {amount} (to (start|begin) [with]|to my name|in (total|cash|savings|the bank))',
      '[i am] (starting|start) [out|off] with {amount}',
      '[set] [my] (starting|opening) balance [is|to|of|:] {amount}',
      '(unsure: i [currently] have [got]) [about|around] {amount} [left]',
    ],
    record('opening'),
  ),
  rule(
    [
      `${DAY} ${I} ((got|was|been) paid|earned|made|received|got|won) ${SUM} ${DAY} [${FROM}|(unsure: {about:name})] ${DAY}`,
      `${DAY} [a] {who:payee} [just|finally] (paid|sent|gave|refunded|tipped) me [back] ${SUM} [back] ${DAY} [for {about:phrase}] ${DAY}`,
      `${DAY} ${I} (sold {about:phrase} for|(got|received) ${PAY} (of|worth|,|:)) ${SUM} ${DAY}`,
      `${CLIENT} [,|:] ${SUM} ${DAY}`,
      `${PAY} [just] (came in|arrived|landed) ${DAY} [,|:] ${SUM}`,
      `${SUM} [just] (came in|arrived|landed) ${DAY} [${FROM}] ${DAY}`,
      `[add|log|record] income [of|:] ${SUM} [${FROM}] ${DAY}`,
    ],
    record('income'),
  ),
  rule(
    [
      `${DAY} ${I} (spent|paid|blew|dropped|lost) ${SUM} ${DAY} [(on|for|at|in) {about:phrase}|to {who:payee}|{about:name}] ${DAY}`,
      `(unsure: {amount} on {about:phrase}) ${DAY}`,
      `${DAY} (i|we) [have] [just|already] (paid|sent|gave|lent) {who:payee} ${SUM} ${DAY} [for {about:phrase}] ${DAY}`,
      `${DAY} (i|we) [have] [just|already] (sent|gave|lent|transferred) ${SUM} to {who:payee} ${DAY}`,
      `${DAY} ${I} (bought|ordered|got|had) {about:phrase} ${DAY} for ${SUM} ${DAY}`,
      `(unsure: ${I} paid {about:name} {amount}) ${DAY}`,
      `${DAY} {about:name} cost [me] ${SUM} ${DAY}`,
      `[add|log|record] [an] expense [of|:] ${SUM} [[on|for] {about:phrase}] ${DAY}`,
    ],
    record('expense'),
  ),
  rule(`${I} got paid [today]`, ask('Good news! How much came in?', 'got paid')),
  rule(CLIENT, (said) => ask('Good news! How much came in?', `${said.text('about')} paid`)),
  rule('i [just|finally] bought (about: [a|an|the|my|some] [new] {name})', (said) =>
    ask('How much did it cost?', `bought ${said.text('about')} for`),
  ),
  rule('(add|log|record) an expense', ask('How much did you spend?', 'spent')),
  rule(
    [
      `(change|correct|fix|update|edit) (the|that|my) [last] [{was:amount}] [{about:phrase}] [${ENTRY}] [from {was:amount}] to {amount}`,
      '[actually|sorry] [that|it|{about:phrase}] was [actually|really] {amount} [,] not {was:amount}',
      '[no|actually|sorry|oops] (it|that) was {amount}',
      '((actually|oops) [,] {about:phrase} was|{about:phrase} was (actually|really)) {amount}',
    ],
    (said) => ({ kind: 'correct', amount: said.amount(), ...entry(said) }),
  ),
  rule(
    [
      `(delete|remove|erase) [the|that|my] [last] [{was:amount}] [{about:phrase}] ${ENTRY}`,
      `(delete|remove|erase) (the|that) ({was:amount}|${ENTRY}) [i spent] [(for|on|from) {about:phrase}]`,
      '(delete|remove) (that|the last one)',
    ],
    (said) => ({ kind: 'delete', ...entry(said) }),
  ),
  rule(`undo [it|that|[the|my] last [one|${ENTRY}]]`, { kind: 'undo' }),
]
