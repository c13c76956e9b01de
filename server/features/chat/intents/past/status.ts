import { agentId, CHAIN } from '../../../../../shared/actor.ts'
import type { Payment, Status } from '../../../../../shared/api/payments.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { DAY } from '../../../../../shared/time.ts'
import { kindOf } from '../../../../actions/kinds/index.ts'
import { presentOne } from '../../../../actions/present.ts'
import type { ActionRow } from '../../../../db/tables/core.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { day, readable, sentence, who } from '../../words.ts'
import { recentPayments } from './payments.ts'

// What became of a payment, in words.

export const GOING: Status[] = ['queued', 'submitted', 'confirmed']

const ENDINGS: Partial<Record<Status, string>> = {
  held: 'It is still waiting for you.',
  rejected: 'You rejected it.',
  failed: 'It failed on the chain.',
  confirmed: 'It was paid.',
  queued: 'It is on its way.',
  submitted: 'It is on its way.',
}

export function describeVerdict(payment: Payment, { timeZone }: Turn): string {
  const { verdict, reasons, used, status, note, approved } = payment
  const what = `${Money.usdc(payment.amount)} ${payment.kind === 'redemption' ? 'from' : 'to'} ${who(payment)}`
  const passed = approved ? 'had your signature' : 'was within your rules'
  const lead = { approve: passed, hold: 'was held', deny: 'was refused' }[verdict]
  return [
    `${what} ${lead}.`,
    ...reasons.map(({ message }) => message),
    used.length > 0 && sentence(`I went by: ${used.map(({ text }) => readable(text, timeZone)).join('; ')}`),
    verdict === 'hold' && approved && 'You approved it.',
    status === 'confirmed' && !kindOf(payment).isSpending ? 'It went through.' : ENDINGS[status],
    note,
  ]
    .filter(Boolean)
    .join(' ')
}

export function describePurpose(what: string, note: string | null): string {
  return note ? `${what}: ${sentence(note)}` : `${what} has no note, so I can’t tell what it was for.`
}

/** Who ordered a payment, at what time and what for. Of one that was found on the chain, none of this is known. */
function describeOrder({ timeZone }: Turn, { actor, actorName, createdAt, memo }: ActionRow): string {
  if (actor === CHAIN) return ''
  const by = actor === 'owner' ? 'You' : agentId(actor) ? (actorName ?? 'An agent') : 'A schedule'
  const time = Dates.format(createdAt, { style: 'dateTime', timeZone })
  return ` ${sentence(`${by} ordered it on ${time}${memo ? `, for ${memo}` : ''}`)}`
}

/** Whether the same amount went to the same address more than once that day. */
export async function tellIfOnce(turn: Turn, { to, amount, createdAt }: ActionRow): Promise<Outcome> {
  const same = (await recentPayments(turn, { payee: { address: to }, amount: Money.format(amount) })).filter(
    (one) => GOING.includes(one.status) && Math.abs(one.createdAt - createdAt) < DAY,
  )
  if (!same[0]) return { reply: '' }
  return {
    reply: same[1] ? `That amount went to them ${same.length} times within a day. The latest:` : 'It went only once.',
  }
}

export async function describeStatus(turn: Turn, action: ActionRow, purpose: true | undefined): Promise<Outcome> {
  const payment = await presentOne(turn.context, turn.caller, action)
  const what = `${Money.usdc(payment.amount)} to ${who(payment)}`
  const payments = [action.id]
  if (purpose) return { reply: describePurpose(`The ${what}`, action.memo), payments }
  if (!GOING.includes(action.status) || !kindOf(payment).isSpending)
    return { reply: describeVerdict(payment, turn), payments }
  if (action.status !== 'confirmed')
    return { reply: `${what} is on its way. ${action.note ?? 'That usually takes a few seconds.'}`, payments }
  const when = day(action.countedAt ?? action.updatedAt, turn.timeZone)
  return {
    reply: `${what} was paid on ${when}, and the chain has confirmed it.${describeOrder(turn, action)} Its card has the address and the transaction.`,
    payments,
  }
}
