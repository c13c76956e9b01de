import type { ReactElement } from 'react'
import type { Hex } from 'viem'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import { useGet } from '../../api/queries.ts'
import { Fact, Facts } from '../../ui/card.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Loaded } from '../../ui/states.tsx'
import { formatDateTime } from '../../ui/time.ts'
import { Words } from '../../ui/words.tsx'
import { PaymentCard, Transaction } from '../payments/card.tsx'
import { appearanceOf } from './areas.ts'

function CurrentPayment({ id }: { id: Hex }): ReactElement {
  return (
    <Loaded query={useGet('/v1/payments/:id', { param: { id } })}>
      {(payment) => <PaymentCard payment={payment} />}
    </Loaded>
  )
}

/** Shows one event of the journal in full. */
export function EventSheet({ event, onClose }: { event: JournalEvent; onClose: () => void }): ReactElement {
  const { seq, at, type, subject, summary, data } = event
  const payment = type.startsWith('action.')
  return (
    <Sheet title={appearanceOf(type).label} description={formatDateTime(at)} onClose={onClose}>
      <p className="font-medium leading-6">
        <Words text={summary} />
      </p>
      {payment && <CurrentPayment id={subject as Hex} />}
      <Facts>
        <Fact label="Journal entry">{seq.toLocaleString()}</Fact>
        {!payment && typeof data.txHash === 'string' && (
          <Fact label="Transaction">
            <Transaction hash={data.txHash} />
          </Fact>
        )}
      </Facts>
      <details className="text-[13px]">
        <summary className="text-muted">As it was recorded</summary>
        <pre className="mt-2 whitespace-pre-wrap break-all rounded-xl bg-canvas p-3 text-xs">
          {JSON.stringify({ type, subject, data }, null, 2)}
        </pre>
      </details>
    </Sheet>
  )
}
