import { Table } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Payee from '../../../shared/reading/payee.ts'
import { useAccount } from '../../api/account.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { TextField } from '../../ui/field.tsx'
import { usePayee } from '../../ui/money-fields.tsx'
import { Screen } from '../../ui/screen.tsx'
import { LivePayment } from '../payments/live.tsx'
import { PayForm } from './pay-form.tsx'

/** The screen for paying by form instead of by chat. */
export function Pay({ to }: { to?: string }): ReactElement {
  const { config } = useAccount()
  const payee = usePayee(to)
  const [key, setKey] = useState(() => crypto.randomUUID())
  const [payment, setPayment] = useState<Payment>()
  const asked = payee.value ? Payee.findAll(payee.text, config).payees[0]?.amount : undefined
  function again(): void {
    setKey(crypto.randomUUID())
    setPayment(undefined)
    payee.set('')
  }
  return (
    <Screen
      title="Pay"
      actions={
        <LinkButton to="/sheets" size="sm" variant="soft" icon={Table}>
          Pay a sheet
        </LinkButton>
      }
    >
      <div className="flex max-w-md flex-col gap-3">
        {payment ? (
          <>
            <LivePayment payment={payment} />
            <Button onClick={again}>Make another payment</Button>
          </>
        ) : (
          <Card>
            <PayForm key={`${asked}`} idempotencyKey={key} to={payee} amount={asked} onPaid={setPayment}>
              <TextField
                label="To"
                field={payee}
                spellCheck={false}
                placeholder="An address, a contact or a payment link"
              />
            </PayForm>
          </Card>
        )}
      </div>
    </Screen>
  )
}
