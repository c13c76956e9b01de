import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { HandOver } from '../../intent/intent.ts'
import * as Slot from '../../intent/slot.ts'
import { define } from '../definition.ts'
import * as Ledger from '../handlers/ledger.ts'

const I = '[i|we] [have] [just|also|finally]'
const DAY = '[[on] {date:past}]'
const SUM = '[about|around|another] {amount}'
const FROM = '(from|for|by|at|on|in|as|doing|selling) {about:phrase}'
/** What is money when one gets it, as a bill or a gig is not. */
const PAY = `[a|an|my|the] (about: [{name}] (salary|paycheck|paycheque|pay|wages|stipend|allowance|bonus|refund|payment|payout|tip
  |gift|commission|royalties|(unsure: grant|scholarship|prize)))`
const CLIENT = '[a|my|the] (about: client|customer|[{name}] gig) [just|finally] paid [me|out]'
const ENTRY = '(entry|expense|income|record|purchase)'

function dateOf(said: Said): string | undefined {
  const date = said.moment('date', 'back')?.date
  if (date && Temporal.PlainDate.compare(date, said.today) > 0)
    throw new Question('That date is still to come. Tell me once it has happened.')
  return date && !date.equals(said.today) ? date.toString() : undefined
}

const date = Slot.custom({ schema: z.iso.date(), read: dateOf, find: ['[on] {date:past}'], shared: 'trailing' })
const note = Slot.custom({
  schema: f.text(500),
  read: (said) => [said.text('who'), said.thing('about')].filter(Boolean).join(': ') || undefined,
  find: ['(on|for|from) [a|an|the|my] {about:name}', '{about:noun}'],
})
const entry = { was: Slot.amount({ find: [] }), which: Slot.text(['{@:noun}']) }

function corrected(done: { amount: string }, wanted: { amount: string }): HandOver {
  return new HandOver('correctEntry', { was: done.amount, amount: wanted.amount })
}

export const setOpening = define({
  kind: 'record',
  name: 'setOpening',
  help: { group: 'Ledger and goals', label: 'Give my starting balance', say: 'I have 300 to start' },
  examples: examples.setOpening,
  slots: { amount: Slot.required(Slot.amount({ zero: true }), 'How much do you have to start with?') },
  patterns: [
    '(i|we) have [got] {amount} (to (start|begin) [with]|to my name|in (total|cash|savings|the bank))',
    '[i am] (starting|start) [out|off] with {amount}',
    '[set] [my] (starting|opening) balance [is|to|of|:] {amount}',
    '(unsure: i [currently] have [got]) [about|around] {amount} [left]',
  ],
  resolve: (slots) => ({ ...slots, type: 'opening' as const }),
  correct: corrected,
  ...Ledger.record,
})

export const recordIncome = define({
  kind: 'record',
  name: 'recordIncome',
  help: { group: 'Ledger and goals', label: 'Record income', say: 'got paid 450 from a gig' },
  examples: examples.recordIncome,
  slots: { date, amount: Slot.required(Slot.amount(), 'Good news! How much came in?'), note },
  patterns: [
    `${DAY} ${I} ((got|was|been) paid|earned|made|received|got|won) ${SUM} ${DAY} [${FROM}|(unsure: {about:name})] ${DAY}`,
    `${DAY} [a] {who:payee} [just|finally] (paid|sent|gave|refunded|tipped) me [back] ${SUM} [back] ${DAY} [for {about:phrase}] ${DAY}`,
    `${DAY} ${I} (sold {about:phrase} for|(got|received) ${PAY} (of|worth|,|:)) ${SUM} ${DAY}`,
    `${CLIENT} [,|:] ${SUM} ${DAY}`,
    `${PAY} [just] (came in|arrived|landed) ${DAY} [,|:] ${SUM}`,
    `${SUM} [just] (came in|arrived|landed) ${DAY} [${FROM}] ${DAY}`,
    `[add|log|record] income [of|:] ${SUM} [${FROM}] ${DAY}`,
    `${I} got paid [today]|${CLIENT}`,
    `(unsure: {start}) ((${PAY}|(about: [{name}] (gig|income))) [:] {amount}|{amount} ${PAY}) ${DAY}`,
  ],
  resolve: (slots) => ({ ...slots, type: 'income' as const }),
  correct: corrected,
  ...Ledger.record,
})

export const recordExpense = define({
  kind: 'record',
  name: 'recordExpense',
  help: { group: 'Ledger and goals', label: 'Record an expense', say: 'spent 12 on lunch yesterday' },
  examples: examples.recordExpense,
  slots: {
    date,
    amount: Slot.required(Slot.amount(), ({ note }) => (note ? 'How much did it cost?' : 'How much did you spend?')),
    note,
  },
  patterns: [
    `${DAY} ${I} (spent|paid|blew|dropped|lost) ${SUM} ${DAY} [(on|for|at|in) {about:phrase}|to {who:payee}|{about:name}] ${DAY}`,
    `(unsure: {amount} on {about:phrase}) ${DAY}`,
    `${DAY} (i|we) [have] [just|already] (paid|sent|gave|lent) {who:payee} ${SUM} ${DAY} [for {about:phrase}] ${DAY}`,
    `${DAY} (i|we) [have] [just|already] (sent|gave|lent|transferred) ${SUM} to {who:payee} ${DAY}`,
    `${DAY} ${I} (bought|ordered|got|had) {about:phrase} ${DAY} for ${SUM} ${DAY}`,
    `(unsure: ${I} paid {about:name} {amount}) ${DAY}`,
    `${DAY} {about:name} cost [me] ${SUM} ${DAY}`,
    `[add|log|record] [an] expense [of|:] ${SUM} [[on|for] {about:phrase}] ${DAY}`,
    'i [just|finally] bought (about: [a|an|the|my|some] [new] {name})|(add|log|record) an expense',
    `(unsure: {start}) ({about:word} [:] {amount}|{amount} {about:word}) ${DAY}`,
  ],
  resolve: (slots) => ({ ...slots, type: 'expense' as const }),
  correct: corrected,
  ...Ledger.record,
})

export const correctEntry = define({
  kind: 'correct',
  name: 'correctEntry',
  help: { group: 'Ledger and goals', label: 'Correct an entry', say: 'lunch was 15, not 12' },
  examples: examples.correctEntry,
  slots: { amount: Slot.required(Slot.amount(), 'What should the amount be?'), ...entry },
  patterns: [
    `(change|correct|fix|update|edit) (the|that|my) [last] [{was:amount}] [{which:phrase}] [${ENTRY}] [from {was:amount}] to {amount}`,
    '[actually|sorry] [that|it|{which:phrase}] was [actually|really] {amount} [,] not {was:amount}',
    '[no|actually|sorry|oops] (it|that) was {amount}',
    '((actually|oops) [,] {which:phrase} was|{which:phrase} was (actually|really)) {amount}',
  ],
  ...Ledger.correct,
})

export const deleteEntry = define({
  kind: 'delete',
  name: 'deleteEntry',
  help: { group: 'Ledger and goals', label: 'Delete an entry', say: 'delete the lunch expense' },
  examples: examples.deleteEntry,
  slots: { ...entry },
  patterns: [
    `(delete|remove|erase) [the|that|my] [last] [{was:amount}] [{which:phrase}] ${ENTRY}`,
    `(delete|remove|erase) (the|that) ({was:amount}|${ENTRY}) [i spent] [(for|on|from) {which:phrase}]`,
    '(delete|remove) (that|the last one)',
  ],
  ...Ledger.remove,
})

export const undo = define({
  kind: 'undo',
  name: 'undo',
  help: { group: 'Ledger and goals', label: 'Undo my last entry', say: 'undo' },
  examples: examples.undo,
  slots: {},
  patterns: [`undo [it|that|[the|my] last [one|${ENTRY}]]`],
  ...Ledger.undo,
})
