import type { When } from '../../../../../shared/api/when.ts'
import { moment, rhythm, seriesIn } from '../../../../../shared/kinds/schedule.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import type { Request } from '../../../../actions/order.ts'
import { checkOrder } from '../../../intent/checks.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver, type Intent } from '../../../intent/intent.ts'
import { nameOf } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { locate } from '../../../names/request.ts'
import { draw, propose, warningsFor } from '../../../schedules/propose.ts'
import { define, type Turn } from '../../definition.ts'
import { day, who } from '../../words.ts'
import { type Order, orderSlots, toOrder } from '../order.ts'
import { TAIL, TO } from '../pay.ts'
import { WHEN } from '../when.ts'

/** Whether a request is for a payment on a later date. */
export function isScheduling({ check }: Intent, { when = 'now' }: Record<string, unknown>): boolean {
  return check !== undefined && when !== 'now'
}

type Scheduled = Order & { when: When }

async function requestOf(turn: Turn, { to, amount, memo, goal }: Scheduled): Promise<Request> {
  if (goal) throw new Question('A schedule can’t be paid from a goal. Say it again without the goal, or pay it now.')
  return { kind: 'payment', ...(await locate(turn, to)), amount: Money.from(amount), memo }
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
  correct: ({ payee }, { amount, when }) => new HandOver('changeSchedule', { payee, amount, when }),
  resolve: (slots): Scheduled | HandOver =>
    slots.when === 'now' || slots.instalment ? new HandOver('pay', slots) : { ...toOrder(slots), when: slots.when },

  async describe(turn, args) {
    const { to, amount, memo, when } = args
    const dues = seriesIn([await draw(turn.at, await requestOf(turn, args), when)])?.dueTimes ?? []
    const first = moment(dues[0] ?? 0, turn.timeZone)
    const total = `${counted(dues.length, 'payment')}, ${Money.usdc(Money.from(amount) * BigInt(dues.length))} in all`
    const signedFor = when.times && when.times > dues.length ? `, of ${when.times}` : ''
    const end = when.until || when.times ? `, to ${day(dues.at(-1) ?? 0, turn.timeZone)} (${total}${signedFor})` : ''
    const what = `${Money.usdc(amount)} to ${nameOf(to)}${memo ? ` for ${memo}` : ''}`
    return { summary: `Schedule ${what} ${when.every ? `${rhythm(when)}, starting` : 'on'} ${first}${end}?` }
  },

  async act(turn, args) {
    const { context, caller, text } = turn
    const { when, to } = args
    const request = await requestOf(turn, args)
    const warnings = await warningsFor(context, caller, request)
    const what = `${Money.usdc(request.amount)} to ${who({ ...request, name: 'ens' in to ? to.ens : to.name })}`
    return turn.once(async (tx) => {
      const { id, changes } = await propose(context, tx, request, when, { via: 'chat', words: text })
      const first = moment(seriesIn(changes)?.dueTimes[0] ?? 0, turn.timeZone)
      const lead = `Sign, and I’ll pay ${what} ${when.every ? `${rhythm(when)}, starting` : 'on'} ${first}.`
      return { reply: [lead, ...warnings].join('\n'), proposals: [id] }
    })
  },
})
