import { type ReactElement, type ReactNode, useState } from 'react'
import type { Payment } from '../../../shared/api/payments.ts'
import type { ListUrl } from '../../api/routes.ts'
import { formatDate } from '../../ui/time.ts'
import type { RowAccessors } from './days.ts'
import { PaymentLine } from './payment-line.tsx'
import { PaymentSheet } from './payment-sheet.tsx'
import { Timeline } from './timeline.tsx'

const accessors: RowAccessors<Payment> = { keyOf: ({ id }) => id, timeOf: ({ createdAt }) => createdAt }

export function Payments({ path, empty }: { path: ListUrl<Payment>; empty: ReactNode }): ReactElement {
  const [opened, setOpened] = useState<Payment>()
  return (
    <>
      <Timeline key={path} label="Payments" path={path} accessors={accessors} empty={empty}>
        {(payment) => <PaymentLine payment={payment} when={formatDate(payment.createdAt, 'time')} onOpen={setOpened} />}
      </Timeline>
      {opened && <PaymentSheet payment={opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}
