import { type ReactElement, useState } from 'react'
import type { Debt, Settlement } from '../../../shared/api/debts.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { Payee } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Fact, Facts } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Loaded } from '../../ui/states.tsx'
import { toast } from '../../ui/toast.tsx'
import { LivePayment } from '../payments/live.tsx'

function SettleForm({ settlement, onSubmit }: { settlement: Settlement; onSubmit: () => unknown }): ReactElement {
  const { name, to, lastPaidAt, youOwe, owedToYou, amount, caution } = settlement
  const pays = amount !== '0'
  return (
    <Form
      once
      submit={pays ? `Pay ${Money.usdc(amount)}` : 'Set off, and pay nothing'}
      disabled={youOwe === '0' || (pays && !to)}
      onSubmit={onSubmit}
    >
      <Facts>
        <Fact label="You owe">{Money.usdc(youOwe)}</Fact>
        {owedToYou !== '0' && <Fact label="Owed to you">{Money.usdc(owedToYou)}</Fact>}
        <Fact label="To pay">{Money.usdc(amount)}</Fact>
      </Facts>
      {pays && to && <Payee address={to} name={name} lastPaidAt={lastPaidAt} />}
      {pays && !to && (
        <Notice tone="warn">
          Bursar has no address for {name}. Add them under Payees, or mark the debt as paid in cash.
        </Notice>
      )}
      {caution && <Notice tone="warn">{caution}</Notice>}
    </Form>
  )
}

/** Pays the net of all that is owed between the owner and a debt's other side. */
export function SettleSheet({ debt, onClose }: { debt: Debt; onClose: () => void }): ReactElement {
  const { api } = useAccount()
  const param = { id: debt.id }
  const query = useGet('/v1/debts/:id/settlement', { param })
  const [ordered, setOrdered] = useState<Payment>()
  // Once a payment is shown it stays, so that the owner sees how it ends.
  const waiting = query.isFetchedAfterMount ? query.data?.waiting : undefined
  if (waiting && !ordered) setOrdered(waiting)

  async function settle({ to, amount }: Settlement): Promise<void> {
    const { summary, payment } = await api.post('/v1/debts/:id/settlement', { param, json: { to, amount } })
    if (payment) return setOrdered(payment)
    toast(summary)
    onClose()
  }
  return (
    <Sheet
      title={`Settle up with ${debt.name}`}
      description="A debt closes when its payment is confirmed."
      onClose={onClose}
    >
      {ordered ? (
        <>
          <LivePayment payment={ordered} />
          <Button onClick={onClose}>Done</Button>
        </>
      ) : (
        <Loaded query={query}>
          {(settlement) => <SettleForm settlement={settlement} onSubmit={() => settle(settlement)} />}
        </Loaded>
      )}
    </Sheet>
  )
}
