import type { ReactElement } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { PaymentCard } from './card.tsx'
import { useLatestPayment } from './follow.ts'

type LivePaymentProps = { payment: Payment; onChange?: (payment: Payment) => unknown }

/** A payment's card that stays current for as long as the payment can change. */
export function LivePayment({ payment, onChange }: LivePaymentProps): ReactElement {
  return <PaymentCard payment={useLatestPayment(payment, onChange)} />
}
