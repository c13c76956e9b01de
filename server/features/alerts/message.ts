import type { Occasion } from '../../../shared/api/alerts.ts'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Chains from '../../../shared/chains.ts'
import * as Money from '../../../shared/money.ts'
import { kindOf } from '../../actions/kinds/index.ts'

const OCCASIONS: Record<string, Occasion> = {
  'action.confirmed': 'paid',
  'action.held': 'held',
  'action.failed': 'failed',
  'action.expired': 'failed',
}

const LEADS = { paid: 'Paid', held: 'Waiting for you', failed: 'Not paid' }
const TRADE_LEADS = { ...LEADS, paid: 'Moved', failed: 'Not moved' }

export function occasionOf({ type, data }: JournalEvent): Occasion | undefined {
  // Whoever else is denied hears it at once; nobody is there when a schedule is.
  return type === 'action.denied' && data.actor === 'schedule' ? 'failed' : OCCASIONS[type]
}

/** What an event says about a payment, in plain text. What people wrote stays on its own line, behind a label. */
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
  const text = lines.flatMap((line) => (line ? `${line}`.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ') : [])).join('\n')
  // Discord takes 2,000 characters, and escaping can double them.
  return [...text].slice(0, 900).join('')
}
