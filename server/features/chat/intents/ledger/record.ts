import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import type { Sequel } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { define } from '../../definition.ts'
import { AFTERTHOUGHTS, ITS_DAY, THAT_CATEGORY } from './afterthoughts.ts'
import { date, isToCome, PAST, roughDate } from './days.ts'
import { directionOf, REFUND, refund, refunded, refundedSum, turnsOut } from './direction.ts'
import { estimates, isGoods, isRetold, isShared, namesNothing, repeats, restates, retells } from './doubts.ts'
import {
  about,
  category,
  combine,
  correct,
  follow,
  forAnother,
  payer,
  ROUGHLY,
  record,
  resolver,
  THING,
  underBudget,
  who,
} from './recording.ts'
import { isThatEntry } from './which.ts'
import { cost, earned, rate, units } from './worked.ts'

const I = '[i|we] [have] [just|also|finally]'
const DAY = '[[back] [on] {date:past}]'
/** Only at the end of a clause is "on the first" sure to be a day. */
const LAST_DAY = `[[back] (${PAST})]`
const SUM = `${ROUGHLY} [another] {amount}`
const FROM = '(from|for|by|at|on|in|as|doing|selling) {about:phrase}'
/** These are money when one gets them, which a bill or a gig is not. */
const PAY = `[a|an|my|the] (about: [{name}] (salary|paycheck|paycheque|pay|wages|stipend|allowance|bonus|refund|payment|payout|tip
  |gift|commission|royalties|(unsure: grant|scholarship|prize)))`
const CLIENT = '[a|my|the] (about: client|customer|[{name}] gig) [just|finally] paid [me|out]'
const SIDE = '[its|(it|that) (is|was)] [a|for] (category: business|work|personal) [expense|cost]'

/** Takes a figure that counts something, so that the amount does not: "1 semester of meals, 780". */
const counted = Slot.flag(
  '{count} (semester|semesters|term|terms|bag|bags|box|boxes|pack|packs|bottle|bottles|pair|pairs) of|for {count} (night|nights|people|guests|adults|kids|of (them|those|these|us))',
)

/** An answer to "how much?". */
const ANSWER = `[(it|that) (came to|was|cost)] [(unsure: about|around|like|maybe)] {@:amount}`

const NAMED = '[a|an|the|some] (about: ({noun}|{purpose}) [{noun}|{purpose}])'

/** A message that adds an item to the entry before it, as "and" does within one: "oh and stamps 11". */
function oneMore(after: Sequel['after'], item: string): Sequel {
  return {
    after,
    pattern: `(and|also|plus) (${item}) ${DAY} [[,|.] (${AFTERTHOUGHTS}|cash)]`,
    // After income, "and a taxi for 20" may as well have been spent.
    carry: (_, { who, about }) =>
      after.includes('recordIncome') && !who && Categories.of(String(about)) ? undefined : {},
  }
}

/** The same thing once more, at the same price unless it has its own: "got another today, 3.80", "yesterday was 52". */
function sameAgain(after: Sequel['after']): Sequel {
  return {
    after,
    pattern: `${I} (got|had|bought|grabbed|did) (another [one]|one more) ${DAY} ((,|for|:) ${SUM}|[,] [at|for] [the] same (price|amount|cost)) ${DAY}|{date:past} [it] was ${SUM}`,
    carry({ who, about, category, which, date, amount }, said) {
      // A correction does not say which way its entry went, so only a kind of spending is taken from one.
      const what = about ?? (Categories.of(String(which)) && which)
      return what && !(said.restates && said.date === date) ? { who, about: what, category, amount } : undefined
    },
  }
}

export const recordIncome = define({
  kind: 'record',
  name: 'recordIncome',
  help: { group: 'Ledger and goals', label: 'Record income', say: 'got paid 450 from a gig' },
  examples: examples.recordIncome,
  shownBy: 'summary',
  slots: {
    isOpposite: turnsOut(
      'expense',
      '(came|went|got taken) out|(charged|billed|cost) me|(took|kept|charged) {amount} in (about: fees)',
    ),
    counted,
    units,
    restates,
    retells,
    isGoods,
    repeats,
    date,
    roughDate,
    isToCome,
    rate,
    amount: Slot.required(
      {
        ...Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
        answer: ANSWER,
        read: (said, name) => earned(said, name) ?? refundedSum(said),
      },
      ({ units }) => (units ? 'How much did that come to?' : 'Good news! How much came in?'),
    ),
    category,
    who: payer,
    about: {
      ...about,
      read(said: Said, name: string) {
        const expense = refunded(said)?.about
        const what = expense ? String(expense) : about.read(said, name)
        if (!what && said.has('returned')) return 'refund'
        if (!what || directionOf(said) === 'expense') return what
        if (
          expense ||
          ((said.has('found') || said.has('returned')) && REFUND.test(said.line.text) && !REFUND.test(what))
        )
          return `refund of ${what}`
        return /^tips (?:from|for|at)\b/i.test(said.line.text) && !/\btips\b/i.test(what) ? `tips from ${what}` : what
      },
    },
  },
  sequels: [
    refund,
    sameAgain(['recordIncome']),
    {
      after: ['regularIncome'],
      pattern: `(it|that|the money|(owning: yesterday 's|yesterdays)|(today|this month) 's|todays|this months) [one] [has] [just|finally]
        (came [in|through]|arrived|landed|is in) ${DAY} [, ${SUM}] [[,|.|so] (log|record|add) (it|that)]`,
      carry: ({ amount, source }) => ({ amount, about: source }),
    },
    forAnother(['recordIncome'], '{who:known}'),
    oneMore(
      ['recordIncome'],
      `${SUM} [{about:thing}] from ({who:known}|[my|the] {who:thing})|(a|an) {about:thing} for ${SUM}`,
    ),
  ],
  patterns: [
    `${DAY} ${I} ((got|was|been) paid|earned|made|received|got|won) ${SUM} ${DAY} [from {who:known} [for {about:phrase}]|${FROM}|(unsure: {about:name})] ${LAST_DAY}`,
    `${DAY} [a] {who:payee} [just|finally|only|also|already] (paid|sent|gave|refunded|tipped) me [back] ${SUM} [back] ${DAY} [for {about:phrase}] ${LAST_DAY}`,
    `${DAY} ${I} (sold {about:phrase} for|(got|received) ${PAY} ${DAY} (of|worth|,|:)) ${SUM} ${LAST_DAY}`,
    `${I} (unsure: (got|was) (reimbursed|refunded)) ${SUM} [by [my|the] {who:name}] [for {about:phrase}] ${LAST_DAY}`,
    `{who:payee} [just|finally] (unsure: refunded) ${SUM} [(of|for) {about:phrase}] ${LAST_DAY}`,
    `${I} (unsure: got|received) [a|an] ${SUM} (returned: refund) ${DAY} [from [the] {who:name}] [(on|for) {about:phrase}] ${LAST_DAY}`,
    `${CLIENT} ${DAY} [,|:] ${SUM} ${LAST_DAY}`,
    `${PAY} [just] (came in|arrived|landed) ${DAY} [,|:] ${SUM}`,
    `${SUM} [just] (came in|arrived|landed) ${DAY} [${FROM}] ${LAST_DAY}`,
    `[add|log|record] income [of|:] ${SUM} [${FROM}] ${LAST_DAY}`,
    `${I} got paid [today]|${CLIENT}`,
    `(unsure: {start}) ((${PAY}|(about: [{name}] (gig|income))) [:] {amount}|{amount} ${PAY}) ${LAST_DAY}`,
  ],
  continuations: [`${SUM} (from {who:known}|from {about:phrase}) ${DAY}`, AFTERTHOUGHTS],
  follow: (before, said) => ({
    ...follow(before, said),
    ...(said.amount && !said.units && !said.rate && { units: undefined, rate: undefined }),
  }),
  redrafts: (own, other, slots) =>
    other.name === 'recordIncome' && isRetold(own, slots) ? { amount: own.amount } : undefined,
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
    isOpposite: turnsOut(
      'income',
      '(refunded|reimbursed|tipped) me|(got|was) (refunded|reimbursed)|{start} [i] [just] (sold|earned)|{start} (about: {noun}) [just|finally] paid out',
    ),
    restates,
    retells,
    isGoods,
    repeats,
    isShared,
    namesNothing,
    estimates,
    counted,
    date,
    roughDate,
    isToCome,
    amount: Slot.required(
      { ...Slot.amount({ find: ['{@:money}', '{@:number}'] }), answer: ANSWER, read: cost },
      ({ about }) => (about ? 'How much did it cost?' : 'How much did you spend?'),
    ),
    category: { ...category, read: (said: Said, name: string) => category.read(said, name) ?? underBudget(said) },
    who,
    about,
  },
  sequels: [
    {
      after: ['afford'],
      pattern: `[i] [just] (went|(bought|got|did|booked|ordered) (it|them)|caved) [anyway|in the end] [[,|and] [it was|it came to|it cost|cost me|spent|paid|for] ${SUM}]`,
      carry: ({ amount, what }) => ({ amount, about: what }),
    },
    {
      after: ['recordExpense'],
      pattern: `${THING} [:] {amount} [,] same [category|day|thing|again]`,
      carry: ({ category, date }) => ({ category, date }),
    },
    {
      after: ['addBill'],
      pattern: '(log|record) (it|that) (as (an expense|spent) [[for|on] {date:past}]|(for|on) {date:past})',
      carry: ({ amount, name }) => ({ amount, about: name }),
    },
    {
      after: ['aboutCategories', 'setCategoryBudget'],
      pattern: `(add|log|record|put) (${SUM} [for|on] ${THING}|${THING} ${SUM}) ${THAT_CATEGORY}`,
      carry: ({ category }) => (category ? { category } : undefined),
    },
    sameAgain(['recordExpense', 'correctEntry']),
    forAnother(['recordExpense'], '{who:known}'),
    oneMore(['recordExpense'], `${NAMED} [for|:] ${SUM}|${SUM} (on|for) ${NAMED}`),
    forAnother(['correctEntry', 'categorise'], '{about:purpose}'),
  ],
  patterns: [
    `${DAY} ${I} (spent|paid|blew|dropped|lost) ${SUM} ${DAY} [(on|for|at|in) {about:phrase}|to {who:payee} [for {about:phrase}]|{about:name}] ${LAST_DAY}`,
    `${DAY} (i|we) [have] [just|already] (paid|sent|gave|lent) {who:payee} ${SUM} ${DAY} [for {about:phrase}] ${LAST_DAY}`,
    `${DAY} (i|we) [have] [just|already] (sent|gave|lent|transferred) ${SUM} to {who:payee} ${LAST_DAY}`,
    `${DAY} ${I} (bought|ordered|got|had|grabbed|picked up) {about:phrase} ${DAY} for ${SUM} ${LAST_DAY}`,
    `(unsure: ${I} paid ({about:name}|(my|the) (about: {thing} bill)) {amount}) ${LAST_DAY}`,
    `${DAY} {about:name} cost [me] ${SUM} ${LAST_DAY}`,
    `{about:noun} (unsure: took|kept) ${SUM} in fees [{words}]`,
    `{about:noun} [just] (unsure: charged|billed) me ${SUM} ${DAY} [because {words}]`,
    `(unsure: (log|record) a payment of) ${SUM} to {who:payee} [for {about:phrase}] [[that] i made] ${LAST_DAY}`,
    `${I} ((unsure: took out|withdrew|got out) ${SUM} [cash] (from|at) (the|an) (about: atm)
      |(unsure: moved|transferred) ${SUM} from [my] (checking|bank) [account] (to|into) [my] (about: savings)) ${LAST_DAY}`,
    `(log|record) ${SUM} (on|for) {about:phrase} ${LAST_DAY}`,
    `[add|log|record] [an] expense [of|:] ${SUM} [[on|for] {about:phrase}] ${LAST_DAY}`,
    'i [just|finally] bought (about: [a|an|the|my|some] [new] {name})|(add|log|record) an expense',
    `(unsure: {start}) ([a|an] {about:word} [:] {amount:number}|{amount} {about:word}|(about: {count} {word}) [for] {amount}|${SUM} on {about:phrase}) ${LAST_DAY}`,
    `(unsure: {start}) ${THING} [:] {amount:number} [,|.] ${ITS_DAY}`,
  ],
  continuations: [
    `${DAY} (${SUM} (on|for) {about:phrase}|${THING} [for|was|:] ${SUM}|${SUM} {about:topic}) ${LAST_DAY}`,
    SIDE,
    AFTERTHOUGHTS,
    `(unsure: ${SUM}) [on] {date:past}`,
  ],
  follow,
  // "Parking was 9", straight after a draft for parking, is no second one.
  redrafts(own, other, slots) {
    const { restates, amount, about } = own
    if (own.estimates && other.slots.amount) return { amount }
    const isSameDay = !own.date || own.date === slots.date
    const isSame =
      isRetold(own, slots) || (restates && about && isSameDay && isThatEntry({ which: about }, other, slots))
    return amount && other.name === 'recordExpense' && isSame ? { amount } : undefined
  },
  resolve: resolver('expense'),
  combine,
  correct,
  ...record,
})
