import { When } from '../../../../../shared/api/when.ts'
import { checkOrder } from '../../../intent/checks.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver, type Intent } from '../../../intent/intent.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { define } from '../../definition.ts'
import { cautions } from '../cautions.ts'
import { assertOwnDate } from '../instalments.ts'
import { MEMO } from '../memo.ts'
import { toOrder } from '../order.ts'
import { BILL, TAIL, TO } from '../pay.ts'
import { toldSlots } from '../told-order.ts'
import { WHEN } from '../when.ts'
import { draftSchedule, offerSchedule, type Scheduled } from './offer.ts'

/** Whether a request is for a payment on a later date. */
export function isScheduling({ check }: Intent, { when = 'now' }: Record<string, unknown>): boolean {
  return check !== undefined && when !== 'now'
}

export const schedule = define({
  name: 'schedule',
  kind: 'schedule',
  help: {
    group: 'Schedules',
    label: 'Schedule a payment',
    say: 'pay Alice 800 on the 1st of every month',
    first: true,
  },
  examples: examples.schedule,
  shownBy: 'listSchedules',
  slots: {
    ...toldSlots,
    when: Slot.required(toldSlots.when, 'When should I pay it?'),
    moves: Slot.flag('instead|(schedule|move|send|pay|do) (it|that)'),
  },
  sequels: [
    {
      after: ['pay'],
      pattern: `(do|repeat) (it|that|this|the same) [again] ${WHEN} [from now on]|make (it|that|this) [a] (recurring|automatic|regular) [payment|thing] [[,] ${WHEN}]`,
      carry: ({ payee, amount, memo }) => (payee && amount ? { payee, amount, memo } : undefined),
    },
    {
      after: ['pay', 'schedule'],
      pattern: `(moves: (do not (pay|send) (it|that|him|her|them)|hold (it|that|off)|[can it|it can] wait) (until|till)
        |[(cancel|scrap|drop) (it|that [one]) [,|and]] (schedule|reschedule) (it|that) [for]) ${WHEN}`,
      carry: ({ payee, amount, memo, instalment }) =>
        payee && amount && !instalment ? { payee, amount, memo } : undefined,
    },
  ],
  // Most schedules are said as a payment with a date, which `pay` reads and hands over.
  patterns: [
    `(schedule|(schedule|set up|create) [a|another] [recurring] (payment|transfer|standing order) [of|for]|make a recurring (payment|transfer) [of|for])
      [{amount} [${TO}|for {payee:known}]|${TO} [[of|for] {amount}]] (${TAIL}|for ${WHEN} [${MEMO}])`,
    `(unsure: [can i] (schedule|set up|create) a) ${WHEN} (payment|transfer) [[of|for] {amount}] [${TO}] ${TAIL}`,
    `(unsure: schedule|automate) ${BILL} [payment|payments] [[of|,] {amount}] [${TO}] ${TAIL}`,
  ],
  continuations: [`[another] (unsure: {amount}) [${TO}] ${WHEN}`],
  check: checkOrder,
  revises: isScheduling,
  // One date puts off the payment that waits. A rhythm is for those to come, and leaves that one be.
  redrafts({ moves, payee, amount, when }, other, slots) {
    const old = Party.safeParse(slots.payee).data
    const isSame = old && payee && nameOf(old) === nameOf(payee) && amount === slots.amount
    return moves &&
      other.check &&
      isSame &&
      when &&
      when !== 'now' &&
      !when.every &&
      !When.safeParse(slots.when).data?.every
      ? { when }
      : undefined
  },
  correct: ({ payee, instalment }, wanted) =>
    instalment
      ? new HandOver('pay', { ...wanted, instalment: { closed: true } })
      : new HandOver('changeSchedule', { payee, amount: wanted.amount, when: wanted.when }),
  resolve(slots, scene): Scheduled | HandOver {
    if (slots.when === 'now' || slots.instalment) return new HandOver('pay', slots)
    assertOwnDate(slots.when, scene)
    return { ...toOrder(slots), when: slots.when }
  },

  needsTap: async ({ at }, { to }) => Boolean(await cautions(at, [to])),
  describe: draftSchedule,
  act: offerSchedule,
})
