import type { ReactElement } from 'react'
import * as Address from '../../../shared/address.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import { useGet } from '../../api/queries.ts'
import { Fact, Facts } from '../../ui/card.tsx'
import { CopyButton } from '../../ui/copy.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDateTime } from '../../ui/time.ts'
import { LivePayment } from '../payments/live.tsx'
import { describeStep } from './event-words.ts'
import { ExplorerLink } from './explorer-link.tsx'

/** One payment, and each step that it took. */
export function PaymentSheet({ payment, onClose }: { payment: Payment; onClose: () => void }): ReactElement {
  const steps = useGet('/v1/journal', { query: { type: 'action', subject: payment.id } }).data?.items
  return (
    <Sheet title="Payment" description={formatDateTime(payment.createdAt)} onClose={onClose}>
      <LivePayment payment={payment} />
      {steps && steps.length > 0 && (
        <ol aria-label="Steps" className="flex flex-col gap-2 px-1 text-[13px]">
          {steps.toReversed().map((event) => (
            <li key={event.seq} className="flex items-baseline gap-2.5">
              <span className="size-2 shrink-0 rounded-full bg-edge" />
              <span className="min-w-0 flex-1 font-medium">{describeStep(event)}</span>
              <span className="shrink-0 text-muted">{formatDateTime(event.at)}</span>
            </li>
          ))}
        </ol>
      )}
      <div className="border-t px-1 pt-4 text-[13px]">
        <Facts>
          <Fact label="Payment id">
            <span className="-my-2 -mr-2 inline-flex items-center font-mono font-normal">
              {Address.shorten(payment.id)} <CopyButton text={payment.id} label="Copy payment id" />
            </span>
          </Fact>
        </Facts>
      </div>
      <ExplorerLink address={payment.to} />
    </Sheet>
  )
}
