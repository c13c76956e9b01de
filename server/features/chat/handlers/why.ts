import type { Payment, Status } from '../../../../shared/api/payments.ts'
import * as Money from '../../../../shared/money.ts'
import { kindOf } from '../../../actions/kinds/index.ts'
import { presentOne } from '../../../actions/present.ts'
import type { Party } from '../../intent/party.ts'

import { locate } from '../../names/request.ts'
import type { Handler } from '../definition.ts'
import { sentence, who } from '../words.ts'

/** How many of the latest payments "that" can mean. */
const RECENT = 200

const GOING: Status[] = ['queued', 'submitted', 'confirmed']

const ENDINGS: Partial<Record<Status, string>> = {
  held: 'It is still waiting for you.',
  rejected: 'You rejected it.',
  failed: 'It failed on the chain.',
  confirmed: 'It was paid.',
  queued: 'It is on its way.',
  submitted: 'It is on its way.',
}

function describeVerdict(payment: Payment): string {
  const { verdict, reasons, used, status, note, approved } = payment
  const what = `${Money.usdc(payment.amount)} ${payment.kind === 'redemption' ? 'from' : 'to'} ${who(payment)}`
  const passed = approved ? 'had your signature' : 'was within your rules'
  const lead = { approve: passed, hold: 'was held', deny: 'was refused' }[verdict]
  return [
    `${what} ${lead}.`,
    ...reasons.map(({ message }) => message),
    used.length > 0 && sentence(`I went by: ${used.map(({ text }) => text).join('; ')}`),
    verdict === 'hold' && approved && 'You approved it.',
    status === 'confirmed' && !kindOf(payment).isSpending ? 'It went through.' : ENDINGS[status],
    note,
  ]
    .filter(Boolean)
    .join(' ')
}

export const why: Handler<{ status?: 'held' | 'denied' | 'failed' | 'paid' | undefined; payee?: Party | undefined }> = {
  async answer(turn, { status, payee }) {
    const { sql, owner } = turn.at
    const to = payee && (await locate(turn, payee)).to
    const recent = await sql
      .selectFrom('actions')
      .selectAll()
      .where((eb) => eb.and({ owner, ...(to && { to }) }))
      .orderBy('seq', 'desc')
      .limit(RECENT)
      .execute()
    const fitting = recent.find((action) => {
      if (status === 'held') return action.verdict === 'hold'
      if (status === 'paid') return GOING.includes(action.status)
      return action.status === (status ?? action.status)
    })
    // People say "failed" and "blocked" of anything that did not go through.
    const action = fitting ?? (status === 'paid' ? undefined : recent.find((one) => !GOING.includes(one.status)))
    if (!action)
      return {
        reply: `I find no recent payment${status ? ` that ${status === 'failed' ? '' : 'was '}${status}` : ''}.`,
      }
    return { reply: describeVerdict(await presentOne(turn.context, turn.caller, action)), payments: [action.id] }
  },
}
