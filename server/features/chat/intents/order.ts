import { z } from 'zod'
import { BursarError } from '../../../../shared/errors.ts'
import * as Money from '../../../../shared/money.ts'
import { NOT_AN_ORDER, UNCLEAR_TIME } from '../../intent/checks.ts'
import { isNumber } from '../../intent/grammar/amounts.ts'
import * as Contacts from '../../intent/grammar/contacts.ts'
import * as Line from '../../intent/grammar/line.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { nameOf, type Party } from '../../intent/party.ts'
import { theOne } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { instalment, isOnlyPart } from './instalments.ts'
import { EACH, ITEMS, withOwnAmount, wordsAfter } from './items.ts'
import { lastShown } from './last-paid.ts'
import { bareMemoOf, chain, markedMemo, memo, saysWhen } from './memo.ts'
import { withOwnDates } from './own-dates.ts'
import { sumSlots, workingOf } from './sums.ts'
import { afterToday, when } from './when.ts'

// The slots that a payment and a schedule share.

const Goal = z.object({ subject: z.string(), name: z.string() })
type Goal = z.infer<typeof Goal>

export const FROM_GOAL = '(from|out of) [my|the] {goal} [goal|fund|pot|savings|money]'

/** The goal that a payment is made from. */
const goal = Slot.custom({
  schema: Goal,
  read(said) {
    if (!said.has('goal')) return undefined
    const { subject, value } = theOne(said.scene, ['goal'], said.text('goal'), 'I don’t know that goal.')
    return { subject, name: String(value.name) }
  },
  find: [FROM_GOAL],
  shared: 'trailing',
})

/** `sum` is how the amount was worked out, such as "20 × 35". */
export type Order = {
  to: Party
  amount: string
  memo?: string | undefined
  sum?: string | undefined
  goal?: Goal | undefined
}

const sums = sumSlots()

/** The 2 of "add 2 more hours" is no sum of money. */
const MORE_WORK = /^(?:more|extra|fewer|less) (?:hours?|hrs?|days?|sessions?|lessons?)$/

/** "60 100" may be 60,100 or two figures, and "Studio 54 600" is 600 for one contact or 54,600 for another. */
function runsTogether(said: Said): boolean {
  const { start = 0 } = said.range('amount') ?? {}
  const afterNumber = isNumber(said.line.tokens[start]) && isNumber(said.line.tokens[start - 1])
  return afterNumber || /\d \d{3}(?![.,]\d| \d)/.test(said.text('amount'))
}

/** Whether a figure may number or count something: "invoice 104", "0042", "2 rent", "tuition 2026". */
function mayBeNoSum(said: Said): boolean {
  const { start = 0, end = 0 } = said.range('amount') ?? {}
  const counts = said.range('memo')?.start === end && /^(?:\d|two|three|four|five|six)$/.test(said.word('amount'))
  const numbers = /^(?:invoice|bill)$/.test(said.line.tokens[start - 1]?.word ?? '')
  const isYear = said.range('memo')?.end === start && /^20\d\d$/.test(said.word('amount'))
  return counts || numbers || isYear || /^(?:0\d+|\d*\.\d+ cents?)$/.test(said.word('amount'))
}

/** The amount that was typed, worked out or given by a payment link. */
function amountOf(all: Said): string | undefined {
  const said = withOwnAmount(all)
  if (said.has('token') && !said.word('token').includes(said.scene.token.toLowerCase()))
    throw new BursarError('INVALID_AMOUNT', 'That address is another token, and Bursar pays only in USDC.')
  const { end = 0 } = said.range('amount') ?? {}
  if (end && MORE_WORK.test(Line.words(said.line, { start: end, end: end + 2 })))
    throw new Question('I couldn’t work that amount out. How much is it, in USDC?')
  said.unsure ||= runsTogether(said) || mayBeNoSum(said)
  const typed = isOnlyPart(said) ? said.amount('second') : sums.amount.read(said, 'amount')
  all.unsure ||= said.unsure || said !== all
  const linked = /uint256=/i.test(said.text('payee')) ? said.payee().amount : undefined
  if (typed && linked && typed !== linked)
    throw new Question(`The link asks for ${Money.usdc(linked)}, but you said ${Money.usdc(typed)}. How much?`)
  const pointed = (typed ?? linked) ? undefined : lastShown(said)
  all.unsure ||= pointed !== undefined
  return typed ?? linked ?? pointed
}

/** Takes no value: it is there to turn down "don't pay Alice". */
const negated = Slot.custom({
  schema: z.never(),
  read(said) {
    if (said.has('negated')) throw new BursarError(NOT_AN_ORDER.code, NOT_AN_ORDER.message)
    return undefined
  },
})

/** Words that stand where a name would, and name nobody. */
export const PEOPLE =
  '(people|ppl|folks|guys|everyone|everybody|team|crew|contractors|freelancers|friends|contributors)'
const NOBODY = new RegExp(`^(?:(?:the|my|our) )?(?:few |couple |other )?${PEOPLE}$`)

const payee = Slot.payee([
  ITEMS,
  EACH,
  '(not|instead of) [to] {other:known} [,] [but|it is|i meant] [to] {@:known}|{@:known} [,] (not|instead of) [to] {other:known}',
  "(pay|settle) {@:known} 's [latest|last] (memo: invoice|bill|fee|share|wages|salary|retainer)",
  // The payee of "Bob's is 95" is Bob, though "Bob's mother" is not.
  "[to|for] ({@:known} 's (is|was|one|yet|too|should|comes|came|now|today)|{@:mention})",
  '[to] {@:pronoun}',
  '(@: she|he) (gets|needs|wants|can have|have)',
])

/** The memo that was marked or, failing that, the plain words after the amount: "pay Bob 60 code review". */
function memoOf(all: Said, name: string): string | undefined {
  const isLoose = all.captures.findLast((one) => one.name === name)?.term === 'purpose' && !all.has('regular')
  const isList = all.each('item').length > 1
  if (all.has(name) && !isLoose && !isList) return memo.read(all, name)
  const said = Slot.orNothing(() => withOwnAmount(withOwnDates(all)))
  const words = said && !said.scene.amended ? wordsAfter(said) : undefined
  const bare = words && bareMemoOf(all, words)
  all.unsure ||= bare !== undefined
  // A "for" in the heading of a list holds for all of it, but one after an item is that item's.
  const isHeading = (all.range(name)?.end ?? Infinity) <= (all.captures.find((one) => one.name === 'item')?.start ?? 0)
  return bare ?? (isHeading || !isList ? memo.read(all, name) : undefined)
}

export const orderSlots = {
  negated,
  payee: Slot.required(
    {
      ...payee,
      read(said: Said, name: string) {
        Contacts.assertNamed(said.line, said.range(name))
        const isNobody = NOBODY.test(said.word(name)) && !Contacts.find(said.text(name), said.scene.memories).sure
        return isNobody ? undefined : payee.read(said, name)
      },
      several: true,
    },
    ({ amount }) => (amount ? `Who should get the ${Money.usdc(String(amount))}?` : 'Who should I pay, and how much?'),
  ),
  markedMemo,
  goal,
  chain,
  instalment,
  sum: sums.sum,
  when: Slot.custom({
    ...when,
    read(all, name) {
      const said = withOwnDates(all)
      if (saysWhen(said) && !said.has('when')) throw new Question(UNCLEAR_TIME.message)
      const value = when.read(said, name)
      all.unsure ||= said.unsure || said !== all
      return value && value !== 'now' ? afterToday(said, value) : value
    },
  }),
  amount: Slot.required(
    { ...sums.amount, read: amountOf },
    ({ payee }) => `How much should I pay ${nameOf(payee as Party)}?`,
  ),
  memo: { ...memo, read: memoOf },
}

export function toOrder({ payee, amount, memo, sum, goal }: Slot.Values<typeof orderSlots>): Order {
  return { to: payee, amount, memo, goal, sum: workingOf({ amount, sum }) }
}
