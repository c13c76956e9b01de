import { checkOrder } from '../../../intent/checks.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver, type Intent } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { define } from '../../definition.ts'
import { orderSlots, toOrder } from '../order.ts'
import { TAIL, TO } from '../pay.ts'
import { assertOwnDate } from '../sums.ts'
import { WHEN } from '../when.ts'
import { describeSchedule, offerSchedule, type Scheduled } from './offer.ts'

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
  slots: { ...orderSlots, when: Slot.required(orderSlots.when, 'When should I pay it?') },
  sequels: [
    {
      after: ['pay'],
      pattern: `(do|repeat) (it|that|this|the same) [again] ${WHEN} [from now on]`,
      carry: ({ payee, amount, memo }) => (payee && amount ? { payee, amount, memo } : undefined),
    },
  ],
  // Most schedules are said as a payment with a date, which `pay` reads and hands over.
  patterns: [
    `(schedule|(schedule|set up|create) [a|another] [recurring] (payment|transfer|standing order) [of|for]|make a recurring (payment|transfer) [of|for])
      [{amount} [${TO}]|${TO} [[of|for] {amount}]] ${TAIL}`,
  ],
  check: checkOrder,
  revises: isScheduling,
  correct: ({ payee, instalment }, wanted) =>
    instalment
      ? new HandOver('pay', { ...wanted, instalment: { closed: true } })
      : new HandOver('changeSchedule', { payee, amount: wanted.amount, when: wanted.when }),
  resolve(slots, scene): Scheduled | HandOver {
    if (slots.when === 'now' || slots.instalment) return new HandOver('pay', slots)
    assertOwnDate(slots.when, scene)
    return { ...toOrder(slots), when: slots.when }
  },

  describe: async (turn, args) => ({ summary: `Schedule ${await describeSchedule(turn, args)}?` }),
  act: offerSchedule,
})
