import { type ReactElement, useMemo, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Words } from '../../ui/words.tsx'
import { LivePayment } from '../payments/live.tsx'
import { clearHandoff, type Order } from '../toolbar/panel.ts'
import { readClick, written } from './clicked.ts'
import { PayForm } from './pay-form.tsx'

const MAX_CHOICES = 50

/** What "Pay this address" opens. Nothing is paid before a click, whatever the page's text says. */
export function OrderSheet({ order, onClose }: { order: Order; onClose: () => void }): ReactElement {
  const { config } = useAccount()
  const { payees, refusals, elsewhere } = useMemo(() => readClick(order, config), [order, config])
  const [payee, setPayee] = useState(payees.length === 1 ? payees[0] : undefined)
  const [payment, setPayment] = useState<Payment>()
  function paid(result: Payment): void {
    setPayment(result)
    void clearHandoff()
  }
  return (
    <Sheet title="Pay this address" description={`From ${order.site}`} onClose={onClose}>
      {!payment &&
        refusals.slice(0, 3).map(({ message }) => (
          <Notice key={message} tone={payees.length ? 'warn' : 'bad'} title={payees.length ? 'Left out' : undefined}>
            {message}
          </Notice>
        ))}
      {!payment && elsewhere && (
        <Notice tone="warn" title="The link names another address">
          <Words text={`This pays what you selected. The link behind it goes to ${elsewhere}.`} />
        </Notice>
      )}
      {payees.length + refusals.length === 0 && (
        <Notice tone="warn">There is no address in what you selected. Select a whole one, from its 0x.</Notice>
      )}
      {!payee && payees.length > 1 && (
        <>
          <p>
            You selected {payees.length} addresses. Which one?
            {payees.length > MAX_CHOICES && ` These are the first ${MAX_CHOICES}.`}
          </p>
          <List label="Addresses">
            {payees.slice(0, MAX_CHOICES).map((choice) => (
              <Row
                key={written(choice)}
                title={choice.address ? <WholeAddress address={choice.address} /> : choice.ens}
                onClick={() => setPayee(choice)}
              />
            ))}
          </List>
        </>
      )}
      {payee && !payment && (
        <PayForm
          idempotencyKey={order.key}
          to={{ value: written(payee), read: () => written(payee) }}
          amount={payee.amount}
          onPaid={paid}
        />
      )}
      {payment && <LivePayment payment={payment} />}
      {(payment || !payees.length) && <Button onClick={onClose}>Done</Button>}
    </Sheet>
  )
}
