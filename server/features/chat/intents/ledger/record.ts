import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import { EntryRequest } from '../../../../../shared/api/ledger.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { localDate } from '../../../../memory/local-time.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Balance from '../../../ledger/balance.ts'
import * as Categories from '../../../ledger/categories.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Handler } from '../../definition.ts'
import { edit } from './outcome.ts'
import { earned, rate, units } from './worked.ts'

const I = '[i|we] [have] [just|also|finally]'
const DAY = '[[on] {date:past}]'
const ROUGHLY = '[about|around|roughly|like|maybe]'
const SUM = `${ROUGHLY} [another] {amount}`
const FROM = '(from|for|by|at|on|in|as|doing|selling) {about:phrase}'
/** These are money when one gets them, which a bill or a gig is not. */
const PAY = `[a|an|my|the] (about: [{name}] (salary|paycheck|paycheque|pay|wages|stipend|allowance|bonus|refund|payment|payout|tip
  |gift|commission|royalties|(unsure: grant|scholarship|prize)))`
const CLIENT = '[a|my|the] (about: client|customer|[{name}] gig) [just|finally] paid [me|out]'
const THING = '[a|an|the|some] {about:topic}'

/** One entry, and the others that the same message lists after it. */
type Recording = EntryRequest & { others?: EntryRequest[] | undefined }

/** Finds a day that has been. "On the 2nd" is the last such day. */
export const PAST = '[on] {date:past}|on the {day:ordinal}'

export function dateOf(said: Said, name: string): string | undefined {
  const day = said.has(name) ? 0 : Number.parseInt(said.word('day').replace('first', '1'), 10)
  if (day >= 1 && day <= 31)
    return said.today
      .subtract({ months: day > said.today.day ? 1 : 0 })
      .with({ day })
      .toString()
  const date = said.moment(name, 'back')?.date
  if (date && Temporal.PlainDate.compare(date, said.today) > 0)
    throw new Question('That date is still to come. Tell me once it has happened.')
  return date?.toString()
}

/** Who paid or was paid, in a contact's own spelling if it is one. */
export function nameIn(said: Said, name: string): string | undefined {
  const { fits, sure } = Contacts.find(said.text(name), said.scene.memories)
  return said.has(name) ? (sure && fits[0]?.name) || said.text(name) : undefined
}

const date = Slot.custom({ schema: z.iso.date(), read: dateOf, find: [PAST], shared: 'trailing' })
const who = Slot.custom({ schema: f.text(200), read: nameIn, find: ['[to|from] {who:mention}'] })

/** Within what one sum was for, another: "a burrito n 6.50 on boba". */
const SECOND_SUM = /\d[.,]\d\d\b|\d (?:on|for) /

/** What money was for, less an aside after it. */
export function purpose(find: string[]): Slot.Slot<string> {
  return {
    ...Slot.text(find),
    read(said, name) {
      said.unsure ||= SECOND_SUM.test(said.text(name))
      return said.thing(name)?.replace(/(?: (?:actually|lol|btw|too|though|instead|ugh|oops|sorry))+$/i, '')
    },
  }
}

const about = purpose([
  `(on|for|from|at|selling|sold|doing|bought|as) [my] [new|old] ${THING}`,
  '(a|an|the|some) [new] {about:thing}',
  '(@: tip|tips|refund|bonus|salary|paycheck)',
  '{about:noun}',
  '{about:purpose}',
  '{start} [my] {about:topic}',
])

const category = Slot.custom({
  schema: EntryRequest.shape.category.unwrap(),
  read: (said, name) => said.thing(name),
  find: ['(under|category [:]) {@:topic}'],
})

type Spoken = {
  amount: string
  category?: string | undefined
  date?: string | undefined
  who?: string | undefined
  about?: string | undefined
}

function entryOf(type: EntryRequest['type']): (spoken: Spoken) => Recording {
  return ({ amount, date, who, about, category }) => ({
    type,
    amount,
    date,
    category,
    note: [who, about].filter(Boolean).join(': ') || undefined,
  })
}

/** In "yesterday I spent 8 on coffee and 14 on books", the date holds for the entries after it too. */
function combine([first, ...rest]: Recording[]): Recording {
  let date = first?.date
  const others = rest.map((entry) => {
    date = entry.date ?? date
    return { ...entry, date }
  })
  return { ...(first as Recording), others: others[0] && others }
}

function correct(done: { amount: string }, { amount, date, who, about }: Spoken): HandOver {
  return new HandOver('correctEntry', { was: done.amount, amount, date, who, about })
}

const record: Handler<Recording> = {
  async describe(turn, { others = [], ...first }) {
    assertMemoryOn(turn)
    const today = await localDate(turn.at)
    const entries = [first, ...others].map(
      ({ type, amount, note = '', date = today, category }) =>
        Entries.describe({ type, amount: Money.from(amount), note, date }) +
        (category ? ` under ${Categories.normalise(category)}` : ''),
    )
    return { summary: `Record ${list(entries)} in your ledger? Nothing is paid.` }
  },
  act: (turn, { others = [], ...first }) =>
    edit(turn, async (tx) => {
      const edits = [await Edits.record(tx, `chat:${turn.key}`, first)]
      for (const [index, entry] of others.entries())
        edits.push(await Edits.record(tx, `chat:${turn.key}:${index}`, entry))
      return edits
    }),
}

/** The expense that was just told of, if the message says, with no sum, that its money came back. */
function refunded(said: Said): Record<string, unknown> | undefined {
  const { change } = said.scene
  const isBack = !said.has('amount') && /\b(?:refund|money back|returned)/i.test(said.line.text)
  return isBack && change?.intent === 'recordExpense' ? change.frames.at(-1)?.slots : undefined
}

export const recordIncome = define({
  kind: 'record',
  name: 'recordIncome',
  help: { group: 'Ledger and goals', label: 'Record income', say: 'got paid 450 from a gig' },
  examples: examples.recordIncome,
  shownBy: 'summary',
  slots: {
    units,
    date,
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
      read: (said: Said, name: string) =>
        refunded(said)?.about ? `refund of ${refunded(said)?.about}` : about.read(said, name),
    },
  },
  patterns: [
    `${DAY} ${I} ((got|was|been) paid|earned|made|received|got|won) ${SUM} ${DAY} [from {who:known} [for {about:phrase}]|${FROM}|(unsure: {about:name})] ${DAY}`,
    `${DAY} [a] {who:payee} [just|finally|only|also|already] (paid|sent|gave|refunded|tipped) me [back] ${SUM} [back] ${DAY} [for {about:phrase}] ${DAY}`,
    `${DAY} ${I} (sold {about:phrase} for|(got|received) ${PAY} ${DAY} (of|worth|,|:)) ${SUM} ${DAY}`,
    `${CLIENT} ${DAY} [,|:] ${SUM} ${DAY}`,
    `${PAY} [just] (came in|arrived|landed) ${DAY} [,|:] ${SUM}`,
    `${SUM} [just] (came in|arrived|landed) ${DAY} [${FROM}] ${DAY}`,
    `[add|log|record] income [of|:] ${SUM} [${FROM}] ${DAY}`,
    `${I} got paid [today]|${CLIENT}`,
    `(unsure: {start}) ((${PAY}|(about: [{name}] (gig|income))) [:] {amount}|{amount} ${PAY}) ${DAY}`,
  ],
  continuations: [`${SUM} (from {who:known}|from {about:phrase}) ${DAY}`],
  follow: (before, said) => ({
    ...before,
    ...(said.amount && !said.units && !said.rate && { units: undefined, rate: undefined }),
    ...said,
  }),
  resolve: entryOf('income'),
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
    date,
    amount: Slot.required(Slot.amount({ find: ['{@:money}', '{@:number}'] }), ({ about }) =>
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
  ],
  patterns: [
    `${DAY} ${I} (spent|paid|blew|dropped|lost) ${SUM} ${DAY} [(on|for|at|in) {about:phrase}|to {who:payee} [for {about:phrase}]|{about:name}] ${DAY}`,
    `${DAY} (i|we) [have] [just|already] (paid|sent|gave|lent) {who:payee} ${SUM} ${DAY} [for {about:phrase}] ${DAY}`,
    `${DAY} (i|we) [have] [just|already] (sent|gave|lent|transferred) ${SUM} to {who:payee} ${DAY}`,
    `${DAY} ${I} (bought|ordered|got|had|grabbed|picked up) {about:phrase} ${DAY} for ${SUM} ${DAY}`,
    `(unsure: ${I} paid {about:name} {amount}) ${DAY}`,
    `${DAY} {about:name} cost [me] ${SUM} ${DAY}`,
    `(log|record) ${SUM} (on|for) {about:phrase} ${DAY}`,
    `[add|log|record] [an] expense [of|:] ${SUM} [[on|for] {about:phrase}] ${DAY}`,
    'i [just|finally] bought (about: [a|an|the|my|some] [new] {name})|(add|log|record) an expense',
    `(unsure: {start}) ([a|an] {about:word} [:] {amount}|{amount} {about:word}|(about: {count} {word}) [for] {amount}|${SUM} on {about:phrase}) ${DAY}`,
  ],
  continuations: [`${DAY} (${SUM} (on|for) {about:phrase}|${THING} [for|was|:] ${SUM}|${SUM} {about:topic}) ${DAY}`],
  resolve: entryOf('expense'),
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
