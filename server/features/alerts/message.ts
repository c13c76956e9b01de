import type { Occasion as AnyOccasion } from '../../../shared/api/alerts.ts'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Chains from '../../../shared/chains.ts'
import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import { kindOf } from '../../actions/kinds/index.ts'
import type { ActionRow } from '../../db/tables/core.ts'

/** The occasions that are about a payment. */
type Occasion = Exclude<AnyOccasion, 'due'>

/** The occasion for an alert, by the type of the journal event. */
export const OCCASIONS: Record<string, Occasion> = {
  'action.confirmed': 'paid',
  'action.held': 'held',
  'action.failed': 'failed',
  'action.expired': 'failed',
}

/** So many lines of a grouped alert fit in one message. */
const MAX_LINES = 6

const LEADS = { paid: 'Paid', held: 'Waiting for you', failed: 'Not paid' }
const TRADE_LEADS = { ...LEADS, paid: 'Moved', failed: 'Not moved' }

export function occasionOf({ type, data }: Pick<JournalEvent, 'type' | 'data'>): Occasion | undefined {
  // A run has one alert for all its rows, when it ends. A row that is held again has left it.
  if (data.run && type !== 'action.held') return undefined
  // Other actors get a denial in the reply to their request. A scheduled run has nobody to reply to.
  return type === 'action.denied' && data.actor === 'schedule' ? 'failed' : OCCASIONS[type]
}

/** Joins lines into a message. A line break or control character inside a line becomes a space. */
function join(lines: unknown[]): string {
  const text = lines.flatMap((line) => (line ? `${line}`.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ') : [])).join('\n')
  // Discord takes 2,000 characters, and escaping can double them.
  return [...text].slice(0, 900).join('')
}

/** The alert for one payment, in plain text. A memo or an agent's name has its own line, after a label. */
export function message(event: JournalEvent, occasion: Occasion, payment: Payment, chainId: number): string {
  const { amount, to, name, memo, reasons, actor, actorName } = payment
  const { isSpending, direction } = kindOf(payment)
  const { note, txHash } = event.data
  const by = actorName ?? (actor === 'schedule' && 'a schedule')
  const why = event.type === 'action.held' || event.type === 'action.denied' ? reasons : []
  const lines = [
    `${(isSpending ? LEADS : TRADE_LEADS)[occasion]}: ${Money.usdc(amount)} ${direction === 'in' ? 'from' : 'to'} ${name ? `${name} (${to})` : to}`,
    ...why.map((reason) => reason.message),
    note,
    memo && `Memo: ${memo}`,
    by && `Asked by ${by}`,
    txHash && `Transaction on ${Chains.find(chainId)?.name}: ${txHash}`,
  ]
  return join(lines)
}

/** The alert for a run that has ended, if it is one of the wanted occasions. */
export function runMessage({ summary, data }: JournalEvent, wanted: AnyOccasion[]): string {
  const isWanted = (data.paid && wanted.includes('paid')) || (data.unpaid && wanted.includes('failed'))
  return isWanted ? join([summary]) : ''
}

type Grouped = Pick<ActionRow, 'actor' | 'actorName' | 'amount'> & { occasion: Occasion }

/** The alert for several payments by agents: one line for each agent and occasion. */
export function groupMessage(payments: Grouped[]): string {
  const groups = new Map<string, Grouped & { count: number }>()
  for (const payment of payments) {
    const key = `${payment.actor} ${payment.occasion}`
    const { amount, count } = groups.get(key) ?? { amount: 0n, count: 0 }
    groups.set(key, { ...payment, amount: amount + payment.amount, count: count + 1 })
  }
  const lines = [...groups.values()].map(
    ({ occasion, count, amount, actorName }) =>
      `${LEADS[occasion]}: ${counted(count, 'payment')}, ${Money.usdc(amount)} in all, asked by ${actorName ?? 'an agent'}`,
  )
  const hidden = lines.length - MAX_LINES
  return join([
    ...lines.slice(0, MAX_LINES),
    hidden > 0 && `And ${counted(hidden, 'more line')}. See Activity in Bursar.`,
  ])
}
