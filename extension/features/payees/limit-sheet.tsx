import type { ReactElement } from 'react'
import { Payee } from '../../ui/address.tsx'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { payeeName } from '../../ui/payee-name.ts'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { useChange } from '../proposals/change.ts'
import type { ListedPayee } from './directory.ts'

export function LimitSheet({ payee, onClose }: { payee: ListedPayee; onClose: () => void }): ReactElement {
  const [change, removal] = [useChange(), useChange()]
  const amount = useAmount(payee.limit, { zero: true })
  const about = { kind: 'payeeLimit', subject: payee.address }
  const remove = (): void => removal.mutate([{ ...about, value: null }], { onSuccess: onClose })
  return (
    <Sheet
      title="Own limit"
      description="It replaces your general limit for this payee. Your budgets and the vault's caps still apply."
      onClose={onClose}
    >
      <Form
        submit="Save"
        onSubmit={() => change.mutateAsync([{ ...about, value: { amount: amount.read() } }]).then(onClose)}
        secondary={
          payee.limit && (
            <Button busy={removal.isPending} onClick={remove}>
              Remove
            </Button>
          )
        }
      >
        <Payee address={payee.address} name={payeeName(payee)} lastPaidAt={payee.lastPaidAt} />
        {payee.limitLapsed && (
          <Notice tone="warn" title="This limit has lapsed">
            It ended when you removed your general limit. Save it to sign it again.
          </Notice>
        )}
        <AmountField label="Pay without asking, up to" field={amount} />
        <Problem error={removal.error} />
      </Form>
    </Sheet>
  )
}
