import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import type { Debt, Repayment } from '../../../shared/api/debts.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { Amount } from '../../ui/amount.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Fact, Facts } from '../../ui/card.tsx'
import { ConfirmSheet } from '../../ui/confirm.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { InvoiceLink } from './invoice.tsx'
import { RecordSheet } from './record-sheet.tsx'
import { RepaymentSheet } from './repayment-sheet.tsx'
import { RequestSheet } from './request-sheet.tsx'
import { SettleSheet } from './settle-sheet.tsx'
import { isOpen, KINDS, STATUSES } from './words.ts'

const WAYS: Record<Repayment['how'], string> = {
  transfer: 'Paid',
  offset: 'Set off',
  cash: 'Paid in cash',
  forgiven: 'Forgiven',
}

function Repayments({ debt }: { debt: Debt }): ReactElement {
  const { api } = useAccount()
  const undo = useMutation({
    mutationFn: (repayment: string) =>
      api.delete('/v1/debts/:id/repayments/:repayment', { param: { id: debt.id, repayment } }),
    onSuccess: ({ summary }) => toast(summary),
  })
  return (
    <>
      <List label="Repayments">
        {debt.repayments.map(({ id, how, amount, date }) => (
          <Row
            key={id}
            title={Money.usdc(amount)}
            detail={`${WAYS[how]}, ${formatDate(date)}`}
            actions={
              <Button size="sm" variant="ghost" disabled={undo.isPending} onClick={() => undo.mutate(id)}>
                Undo
              </Button>
            }
          />
        ))}
      </List>
      <Problem error={undo.error} />
    </>
  )
}

type Step = 'request' | 'settle' | 'cash' | 'forgiven' | 'edit' | 'delete'

/** One debt, and all that can be done with it. */
export function DebtSheet({ debt, onClose }: { debt: Debt; onClose: () => void }): ReactElement {
  const { api } = useAccount()
  const [step, setStep] = useState<Step>()
  const back = (): void => setStep(undefined)
  const { id, direction, kind, name, address, amount, left, memo, date, due, number, status, repayments } = debt

  if (step === 'request') return <RequestSheet debt={debt} onClose={back} />
  if (step === 'settle') return <SettleSheet debt={debt} onClose={back} />
  if (step === 'edit') return <RecordSheet debt={debt} onSaved={back} onClose={back} />
  if (step === 'cash' || step === 'forgiven') return <RepaymentSheet debt={debt} how={step} onClose={back} />
  if (step === 'delete')
    return (
      <ConfirmSheet
        title="Delete this debt?"
        description={`For one that was recorded by mistake.${kind === 'split' ? ' Your share leaves the ledger with the last debt of its split.' : ''}`}
        submit="Delete"
        done="Deleted"
        run={() => api.delete('/v1/debts/:id', { param: { id } }).then(onClose)}
        onClose={back}
      />
    )

  const isOwed = direction === 'in'
  return (
    <Sheet title={isOwed ? `Owed by ${name}` : `Owed to ${name}`} onClose={onClose}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Amount value={isOpen(debt) ? left : amount} size="lg" />
        <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
      </div>
      <Facts>
        {memo && (
          <Fact label="For">
            <bdi>{memo}</bdi>
          </Fact>
        )}
        {isOpen(debt) && left !== amount && <Fact label="At first">{Money.usdc(amount)}</Fact>}
        <Fact label={`${KINDS[kind]}${number ? ` ${number}` : ''}`}>{formatDate(date)}</Fact>
        {due && <Fact label="Due">{formatDate(due)}</Fact>}
      </Facts>
      {repayments.length > 0 && <Repayments debt={debt} />}
      {isOpen(debt) && isOwed && (
        <p className="text-[13px] text-muted">
          {address
            ? 'USDC from their address settles this by itself.'
            : 'They are not a contact, so Bursar asks you when this amount arrives.'}
        </p>
      )}
      <div className="grid grid-cols-2 gap-2">
        {isOpen(debt) && (
          <Button variant="primary" className="col-span-2" onClick={() => setStep(isOwed ? 'request' : 'settle')}>
            {isOwed ? 'Ask for it' : status === 'paying' ? 'Show the payment' : 'Settle up'}
          </Button>
        )}
        {isOpen(debt) && status !== 'paying' && (
          <>
            <Button onClick={() => setStep('cash')}>Paid in cash</Button>
            <Button onClick={() => setStep('forgiven')}>{isOwed ? 'Forgive' : 'Forgiven'}</Button>
          </>
        )}
        {isOwed && !isOpen(debt) && <InvoiceLink id={id} />}
        {status !== 'paying' && (
          <Button variant="ghost" onClick={() => setStep('edit')}>
            Edit
          </Button>
        )}
        {repayments.length === 0 && status !== 'paying' && (
          <Button variant="ghost" onClick={() => setStep('delete')}>
            Delete
          </Button>
        )}
      </div>
    </Sheet>
  )
}
