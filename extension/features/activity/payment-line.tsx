import type { ReactElement } from 'react'
import * as Address from '../../../shared/address.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import { Amount } from '../../ui/amount.tsx'
import { Avatar } from '../../ui/avatar.tsx'
import { Line } from '../../ui/line.tsx'
import { cardOf } from '../actions/cards.ts'
import { StatusBadge } from '../payments/status.tsx'

const UNPAID: Payment['status'][] = ['failed', 'denied', 'rejected', 'expired', 'cancelled']

type PaymentLineProps = { payment: Payment; when: string; onOpen: (payment: Payment) => void }

export function PaymentLine({ payment, when, onOpen }: PaymentLineProps): ReactElement {
  const { to, name, memo, amount, status, kind, actor, actorName } = payment
  const by = actorName ?? (actor === 'schedule' ? 'Scheduled' : undefined)
  const said = [memo, cardOf(payment).mark?.row, by].filter(Boolean).join(' · ')
  return (
    <Line
      leading={<Avatar address={to} name={name} />}
      trailing={
        <span className="flex flex-col items-end gap-0.5 @2xl:w-72 @2xl:flex-row-reverse @2xl:items-center @2xl:justify-between">
          <Amount value={amount} className={UNPAID.includes(status) ? 'text-muted line-through' : ''} />
          <StatusBadge status={status} kind={kind} stopping={payment.stopping} />
        </span>
      }
      onClick={() => onOpen(payment)}
    >
      <span className="block truncate font-medium">
        <bdi>{name ?? Address.shorten(to)}</bdi>
      </span>
      <span className="block truncate text-[13px] text-muted">
        <bdi>{said}</bdi>
        {said && ' · '}
        {when}
      </span>
    </Line>
  )
}
