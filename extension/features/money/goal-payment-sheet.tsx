import { type ReactElement, useState } from 'react'
import type { Goal } from '../../../shared/api/ledger.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import { Button } from '../../ui/button.tsx'
import { TextField } from '../../ui/field.tsx'
import { usePayee } from '../../ui/money-fields.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { PayForm } from '../pay/pay-form.tsx'
import { LivePayment } from '../payments/live.tsx'

export function GoalPaymentSheet({ goal, onClose }: { goal: Goal; onClose: () => void }): ReactElement {
  const payee = usePayee()
  const [key] = useState(() => crypto.randomUUID())
  const [payment, setPayment] = useState<Payment>()
  return (
    <Sheet
      title={`Pay from ${goal.name}`}
      description="Lowering the goal takes one signature: the payment’s own if it waits for you, or else one under Approvals once it is paid."
      onClose={onClose}
    >
      {payment ? (
        <>
          <LivePayment payment={payment} />
          <Button onClick={onClose}>Done</Button>
        </>
      ) : (
        <PayForm idempotencyKey={key} to={payee} goal={goal.subject} onPaid={setPayment}>
          <TextField label="To" field={payee} spellCheck={false} placeholder="An address or a contact" />
        </PayForm>
      )}
    </Sheet>
  )
}
