import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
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

const SHARES: Record<string, bigint> = { half: 2n, third: 3n, quarter: 4n }

/** An amount that must be worked out: "20 hours at 35", "my half of the 24", "15% of 80". */
export const SUM = `(sum: {units:amount} [hours|hour|hrs|hr|h|days|day|sessions|lessons] (at|x|×|@|times) {rate:amount} [each|(an|a|per|/) (hour|hr|h|day|session|lesson)]
  |[my|his|her|their|a|one] (share: half|third|quarter) (of [the|that|our]|the) {whole:amount}|{percent} of [the] {whole:amount})`

function workOut(said: Said): { amount: string; words: string } {
  const of = (name: string): bigint => Money.from(said.amount(name))
  const shown = (name: string): string => Money.display(of(name))
  const one = Money.from('1')
  const percent = said.has('percent') ? Money.parse(said.word('percent').replace('%', '')) : 0n
  const [top, bottom, words] = said.has('rate')
    ? [of('units') * of('rate'), one, `${said.amount('units')} × ${shown('rate')}`]
    : said.has('share')
      ? [of('whole'), SHARES[said.word('share')] ?? 1n, `${shown('whole')} ÷ ${SHARES[said.word('share')]}`]
      : [of('whole') * percent, 100n * one, `${said.text('percent')} of ${shown('whole')}`]
  if (top % bottom !== 0n)
    throw new Question(`${words} does not come out even, and I never round. How much should I pay?`)
  return { amount: Money.format(top / bottom), words }
}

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
  said.unsure ||= said.has('sum') || runsTogether(said)
  const typed = said.has('sum') ? workOut(said).amount : said.amountIfAny()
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
  sum: Slot.custom({
    schema: z.object({ amount: f.amount, words: z.string() }),
    read: (said) => (said.has('sum') ? Slot.orNothing(() => workOut(said)) : undefined),
    find: [SUM],
  }),
  when: Slot.custom({
    ...when,
    read(said, name) {
      if (saysWhen(said) && !said.has('when')) throw new Question(UNCLEAR_TIME.message)
      return when.read(said, name)
    },
  }),
  amount: Slot.required(
    { ...Slot.amount(), read: amountOf },
    ({ payee }) => `How much should I pay ${nameOf(payee as Party)}?`,
  ),
  memo,
}

export function toOrder({ payee, amount, memo, sum, goal }: Slot.Values<typeof orderSlots>): Order {
  return { to: payee, amount, memo, goal, sum: sum?.amount === amount ? sum.words : undefined }
}
