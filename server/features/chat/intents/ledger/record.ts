import * as Money from '../../../../../shared/money.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Balance from '../../../ledger/balance.ts'
import * as Edits from '../../../ledger/edits.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define } from '../../definition.ts'
import { date, isToCome, roughDate } from './days.ts'
import { edit } from './outcome.ts'
import {
  about,
  category,
  combine,
  correct,
  entryOf,
  follow,
  forAnother,
  record,
  resolver,
  restates,
  THING,
  who,
} from './recording.ts'
import { isThatEntry } from './which.ts'
import { cost, earned, rate, units } from './worked.ts'

const I = '[i|we] [have] [just|also|finally]'
const DAY = '[[back] [on] {date:past}]'
const ROUGHLY = '[about|around|roughly|like|maybe]'
const SUM = `${ROUGHLY} [another] {amount}`
const FROM = '(from|for|by|at|on|in|as|doing|selling) {about:phrase}'
/** These are money when one gets them, which a bill or a gig is not. */
const PAY = `[a|an|my|the] (about: [{name}] (salary|paycheck|paycheque|pay|wages|stipend|allowance|bonus|refund|payment|payout|tip
  |gift|commission|royalties|(unsure: grant|scholarship|prize)))`
const CLIENT = '[a|my|the] (about: client|customer|[{name}] gig) [just|finally] paid [me|out]'
const SIDE = '[its|(it|that) (is|was)] [a|for] (category: business|work|personal) [expense|cost]'
const THAT_DAY = '[,|.] (unsure: (that|it|this|which) was) [on|from] {date:past} [btw|though|actually]'

/** After a new entry, "that was on Tuesday" gives its day, and corrects no earlier entry. */
function dated(patterns: string[]): string[] {
  return [`(${patterns.join('|')}) [${THAT_DAY}]`]
}

const REFUND = /\b(?:refund|money back|returned)/i

/** The expense that was just told of, if the message says that its money came back. */
function refunded(said: Said): Record<string, unknown> | undefined {
  const { change } = said.scene
  const points = !said.has('amount') || said.line.tokens.some(({ word }) => /^(?:it|that|them)$/.test(word))
  const isBack = points && REFUND.test(said.line.text)
  return isBack && change?.intent === 'recordExpense' ? change.frames.at(-1)?.slots : undefined
}

export const recordIncome = define({
  kind: 'record',
  name: 'recordIncome',
  help: { group: 'Ledger and goals', label: 'Record income', say: 'got paid 450 from a gig' },
  examples: examples.recordIncome,
  shownBy: 'summary',
  slots: {
    isOpposite: Slot.flag('(came|went|got taken) out|(charged|billed|cost) me'),
    units,
    restates,
    date,
    roughDate,
    isToCome,
    rate,
    amount: Slot.required(
      {
        ...Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
        read: (said, name) => earned(said, name) ?? (refunded(said)?.amount as string | undefined),
      },
      ({ units }) => (units ? 'How much did that come to?' : 'Good news! How much came in?'),
    ),
    category,
    who,
    about: {
      ...about,
      read(said: Said, name: string) {
        const what = refunded(said)?.about ?? about.read(said, name)
        const isBack = what && said.has('found') && REFUND.test(said.line.text) && !REFUND.test(String(what))
        return isBack || refunded(said)?.about ? `refund of ${what}` : (what as string | undefined)
      },
    },
  },
  sequels: [forAnother(['recordIncome'], '{who:known}')],
  patterns: dated([
    `${DAY} ${I} ((got|was|been) paid|earned|made|received|got|won) ${SUM} ${DAY} [from {who:known} [for {about:phrase}]|${FROM}|(unsure: {about:name})] ${DAY}`,
    `${DAY} [a] {who:payee} [just|finally|only|also|already] (paid|sent|gave|refunded|tipped) me [back] ${SUM} [back] ${DAY} [for {about:phrase}] ${DAY}`,
    `${DAY} ${I} (sold {about:phrase} for|(got|received) ${PAY} ${DAY} (of|worth|,|:)) ${SUM} ${DAY}`,
    `${I} (unsure: (got|was) (reimbursed|refunded)) ${SUM} [by [my|the] {who:name}] [for {about:phrase}] ${DAY}`,
    `${CLIENT} ${DAY} [,|:] ${SUM} ${DAY}`,
    `${PAY} [just] (came in|arrived|landed) ${DAY} [,|:] ${SUM}`,
    `${SUM} [just] (came in|arrived|landed) ${DAY} [${FROM}] ${DAY}`,
    `[add|log|record] income [of|:] ${SUM} [${FROM}] ${DAY}`,
    `${I} got paid [today]|${CLIENT}`,
    `(unsure: {start}) ((${PAY}|(about: [{name}] (gig|income))) [:] {amount}|{amount} ${PAY}) ${DAY}`,
  ]),
  continuations: [`${SUM} (from {who:known}|from {about:phrase}) ${DAY}`],
  follow: (before, said) => ({
    ...follow(before, said),
    ...(said.amount && !said.units && !said.rate && { units: undefined, rate: undefined }),
  }),
  resolve: resolver('income'),
  combine,
  correct,
  ...record,
})

export const recordExpense = define({
  kind: 'record',
  name: 'recordExpense',
  help: { group: 'Ledger and goals', label: 'Record an expense', say: 'spent 12 on lunch yesterday' },
  examples: examples.recordExpense,
  shownBy: 'summary',
  slots: {
    isOpposite: Slot.flag(
      '(refunded|reimbursed|tipped) me|(got|was) (refunded|reimbursed)|{start} [i] [just] (sold|earned)',
    ),
    restates,
    date,
    roughDate,
    isToCome,
    amount: Slot.required({ ...Slot.amount({ find: ['{@:money}', '{@:number}'] }), read: cost }, ({ about }) =>
      about ? 'How much did it cost?' : 'How much did you spend?',
    ),
    category,
    who,
    about,
  },
  sequels: [
    {
      after: ['afford'],
      pattern: `[i] [just] (went|(bought|got|did|booked|ordered) (it|them)|caved) [anyway|in the end] [[,|and] [it was|it came to|it cost|cost me|spent|paid|for] ${SUM}]`,
      carry: ({ amount, what }) => ({ amount, about: what }),
    },
    forAnother(['recordExpense'], '{who:known}'),
    forAnother(['correctEntry', 'categorise'], '{about:purpose}'),
  ],
  patterns: dated([
    `${DAY} ${I} (spent|paid|blew|dropped|lost) ${SUM} ${DAY} [(on|for|at|in) {about:phrase}|to {who:payee} [for {about:phrase}]|{about:name}] ${DAY}`,
    `${DAY} (i|we) [have] [just|already] (paid|sent|gave|lent) {who:payee} ${SUM} ${DAY} [for {about:phrase}] ${DAY}`,
    `${DAY} (i|we) [have] [just|already] (sent|gave|lent|transferred) ${SUM} to {who:payee} ${DAY}`,
    `${DAY} ${I} (bought|ordered|got|had|grabbed|picked up) {about:phrase} ${DAY} for ${SUM} ${DAY}`,
    `(unsure: ${I} paid {about:name} {amount}) ${DAY}`,
    `${DAY} {about:name} cost [me] ${SUM} ${DAY}`,
    `{about:noun} (unsure: took|kept) ${SUM} in fees [{words}]`,
    `{about:noun} [just] (unsure: charged|billed) me ${SUM} ${DAY} [because {words}]`,
    `(unsure: (log|record) a payment of) ${SUM} to {who:payee} [for {about:phrase}] [[that] i made] ${DAY}`,
    `(log|record) ${SUM} (on|for) {about:phrase} ${DAY}`,
    `[add|log|record] [an] expense [of|:] ${SUM} [[on|for] {about:phrase}] ${DAY}`,
    'i [just|finally] bought (about: [a|an|the|my|some] [new] {name})|(add|log|record) an expense',
    `(unsure: {start}) ([a|an] {about:word} [:] {amount:number}|{amount} {about:word}|(about: {count} {word}) [for] {amount}|${SUM} on {about:phrase}) ${DAY}`,
    `{start} ${THING} [:] {amount:number} ${THAT_DAY}`,
  ]),
  continuations: [
    `${DAY} (${SUM} (on|for) {about:phrase}|${THING} [for|was|:] ${SUM}|${SUM} {about:topic}) ${DAY}`,
    SIDE,
    `(unsure: ${SUM}) [on] {date:past}`,
  ],
  follow,
  // "Parking was 9", straight after a draft for parking, is no second one.
  redrafts: ({ restates, amount, about }, other, slots) =>
    restates && amount && about && other.name === 'recordExpense' && isThatEntry({ which: about }, other, slots)
      ? { amount }
      : undefined,
  resolve: resolver('expense'),
  combine,
  correct,
  ...record,
})

export const setOpening = define({
  kind: 'record',
  name: 'setOpening',
  help: { group: 'Ledger and goals', label: 'Give my starting balance', say: 'I have 300 to start' },
  examples: examples.setOpening,
  shownBy: 'balance',
  slots: { amount: Slot.required(Slot.amount({ zero: true }), 'How much do you have to start with?') },
  patterns: [
    '(i|we) have [got] {amount} to (start|begin) [with]',
    '(i am starting|(unsure: starting|start)) [out|off] with {amount}',
    '[set] [my] (starting|opening) balance [is|to|of|:] {amount}',
  ],
  resolve: entryOf('opening'),
  correct: (_, { amount }) => new HandOver('setOpening', { amount }),
  ...record,
})

export const adjustBalance = define({
  kind: 'record',
  name: 'adjustBalance',
  help: { group: 'Ledger and goals', label: 'Correct my balance', say: 'I have 40 left' },
  examples: examples.adjustBalance,
  shownBy: 'balance',
  slots: { amount: Slot.required(Slot.amount({ zero: true }), 'How much do you have now?') },
  patterns: [
    `(i|we) [only|now] have [only] [got] ${ROUGHLY} {amount} (left [(till|until) {phrase}]|to my name|in (total|cash|savings|the bank))`,
    '(unsure: set|change|correct|update|fix) my (balance|ledger) to {amount}',
    `(unsure: i [currently|now|only] have [got]) ${ROUGHLY} {amount}`,
  ],
  /** "I have 300 in cash as well" gives a part of the balance, and not all of it. */
  needsTap: async ({ text }) => /\b(?:as well|also|too|and|plus)\b/i.test(text),
  correct: (_, { amount }) => new HandOver('adjustBalance', { amount }),
  async describe(turn, { amount }) {
    assertMemoryOn(turn)
    const now = await Balance.known(turn.at)
    const from = now === undefined ? '' : ` from ${Money.display(now)}`
    return { summary: `Bring your ledger${from} to ${Money.usdc(amount)}? Nothing is paid.` }
  },
  act: (turn, { amount }) => edit(turn, (tx) => Edits.adjust(tx, `chat:${turn.key}`, Money.from(amount))),
})
