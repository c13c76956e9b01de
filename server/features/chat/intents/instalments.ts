import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import * as Money from '../../../../shared/money.ts'
import type { Scene } from '../../intent/context.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { nameOf, Party } from '../../intent/party.ts'
import * as Slot from '../../intent/slot.ts'

import { remainder, type Sum, slotsBefore, workOut } from './sums.ts'

// A payment in two parts: "half now and the rest on Friday".

const IN_FULL = 'Tell me in full what is still to pay, with each amount and its date.'
const NO_REST = `I can’t tell what the rest comes to, so I paid nothing. ${IN_FULL}`
const CLOSED = `I can’t change the two parts now. Whatever was already paid stands. ${IN_FULL}`

/** Joins the two parts of "half now and the rest on Friday". */
export const INSTALMENT =
  '(instalment: (now|today|up front|upfront) [,] [and] [then] [pay|send] [{pronoun}] (the rest|the remainder|[the other] (even: half)|[the other] {second:amount}))'

/** The later part of a payment: its own `amount`, or else what the first part leaves of the `whole`. `closed` is set once no draft of it is open. */
const Instalment = z.object({
  amount: f.amount.optional(),
  whole: f.amountOrZero.optional(),
  closed: z.boolean().optional(),
})
type Instalment = z.infer<typeof Instalment>

/** Whether the amount that the conversation is on was already paid or split, or is for someone else. */
function isSpokenFor(said: Said): boolean {
  const before = slotsBefore(said.scene)
  const [old, payee] = [Party.safeParse(before.payee).data, Slot.orNothing(() => said.partyIfAny())]
  const isPaid = said.scene.last?.intent === 'pay' && said.scene.last.stage === 'done'
  return isPaid || Boolean(before.instalment) || Boolean(old && payee && nameOf(old) !== nameOf(payee))
}

/** Whether words that look like a later part are the whole order, as in "now the other 119". */
export function isOnlyPart(said: Said): boolean {
  return said.has('second') && !['amount', 'sum', 'when'].some((name) => said.has(name))
}

export const instalment = Slot.custom<Instalment>({
  schema: Instalment,
  read(said, name) {
    if (!said.has(name) || isOnlyPart(said)) return undefined
    said.unsure = true
    const total = said.amountIfAny('whole')
    if (said.has('second') && !total) return { amount: said.amount('second') }
    const part = Slot.orNothing(() => workOut(said))
    const isStated = said.has('whole') || said.has('vault')
    if (!isStated && (isSpokenFor(said) || part?.restUnknown)) throw new Question(NO_REST)
    const spoken = f.amount.safeParse(slotsBefore(said.scene).amount ?? said.scene.figure?.amount).data
    const [first, whole] = part ? [part.amount, part.whole] : [said.amountIfAny(), total ?? spoken]
    // "60 now and half on Friday" adds up only if 60 is the other half.
    const second = said.has('even') ? first : said.amountIfAny('second')
    if (!whole || (second && Money.from(first ?? '0') + Money.from(second) !== Money.from(whole)))
      throw new Question(NO_REST)
    return { whole }
  },
  find: [INSTALMENT],
})

/**
 * A correction drafts both parts again. That is safe only while their draft is open, or before there was one:
 * afterwards it would bring back a part that was paid.
 */
function assertUnconfirmed(later: Instalment, { last, change }: Scene): void {
  if (later.closed) throw new Question(CLOSED)
  // A follow-up carries the topic's own object over, where new words make a new one.
  const topic = [change, last].find((one) => one?.frames.some(({ slots }) => slots.instalment === later))
  if (!topic || (topic.stage === 'waiting' && topic.cards?.drafts[0])) return
  if (topic.stage === 'asked' && topic.frames.every(({ faults }) => !Object.keys(faults)[0])) return
  throw new Question(CLOSED)
}

/** "Same for Bob", after a payment in two parts, would join the amount of the first to the date of the second. */
export function assertOwnDate(when: unknown, { last, change }: Scene): void {
  const frames = [change, last].flatMap((topic) => topic?.frames ?? [])
  if (frames.some(({ slots }) => slots.instalment && slots.when === when))
    throw new Question(`I can’t tell which of the two parts you mean. ${IN_FULL}`)
}

/** What is left to pay later, once `first` is paid now. */
export function laterPart(later: Instalment, first: string, scene: Scene): { amount: string; sum?: Sum } {
  assertUnconfirmed(later, scene)
  if (later.amount) return { amount: later.amount }
  if (!later.whole || Money.from(later.whole) <= Money.from(first)) throw new Question(NO_REST)
  const sum = remainder(later.whole, first)
  return { amount: sum.amount, sum }
}
