import { z } from 'zod'
import { BursarError } from '../../../../shared/errors.ts'
import * as Money from '../../../../shared/money.ts'
import { NOT_AN_ORDER, UNCLEAR_TIME } from '../../intent/checks.ts'
import { isNumber } from '../../intent/grammar/amounts.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { nameOf, type Party } from '../../intent/party.ts'
import { theOne } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { chain, markedMemo, memo, saysWhen } from './memo.ts'
import { instalment, sumSlots, workingOf } from './sums.ts'
import { when } from './when.ts'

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

/** "60 100" may be 60,100 or two figures, and "Studio 54 600" is 600 for one contact or 54,600 for another. */
function runsTogether(said: Said): boolean {
  const { start = 0 } = said.range('amount') ?? {}
  const afterNumber = isNumber(said.line.tokens[start]) && isNumber(said.line.tokens[start - 1])
  return afterNumber || /\d \d{3}(?![.,]\d| \d)/.test(said.text('amount'))
}

/** The amount that was typed, worked out or given by a payment link. */
function amountOf(said: Said): string | undefined {
  if (said.has('token') && !said.word('token').includes(said.scene.token.toLowerCase()))
    throw new BursarError('INVALID_AMOUNT', 'That address is another token, and Bursar pays only in USDC.')
  said.unsure ||= runsTogether(said)
  const typed = sums.amount.read(said, 'amount')
  const linked = /uint256=/i.test(said.text('payee')) ? said.payee().amount : undefined
  if (typed && linked && typed !== linked)
    throw new Question(`The link asks for ${Money.usdc(linked)}, but you said ${Money.usdc(typed)}. How much?`)
  return typed ?? linked
}

/** Takes no value: it is there to turn down "don't pay Alice". */
const negated = Slot.custom({
  schema: z.never(),
  read(said) {
    if (said.has('negated')) throw new BursarError(NOT_AN_ORDER.code, NOT_AN_ORDER.message)
    return undefined
  },
})

export const orderSlots = {
  negated,
  payee: Slot.required(
    {
      ...Slot.payee(['[to|for] {@:mention}', '[to] {@:pronoun}', '(@: she|he) (gets|needs|wants|can have|have)']),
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
    read(said, name) {
      if (saysWhen(said) && !said.has('when')) throw new Question(UNCLEAR_TIME.message)
      return when.read(said, name)
    },
  }),
  amount: Slot.required(
    { ...sums.amount, read: amountOf },
    ({ payee }) => `How much should I pay ${nameOf(payee as Party)}?`,
  ),
  memo,
}

export function toOrder({ payee, amount, memo, sum, goal }: Slot.Values<typeof orderSlots>): Order {
  return { to: payee, amount, memo, goal, sum: workingOf({ amount, sum }) }
}
