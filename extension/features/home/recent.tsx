import { History } from 'lucide-react'
import { lazy, type ReactElement, Suspense, useState } from 'react'
import { Link } from 'wouter'
import type { Payment } from '../../../shared/api/payments.ts'
import { useGet } from '../../api/queries.ts'
import { LinkButton } from '../../ui/button.tsx'
import { List } from '../../ui/list.tsx'
import { Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { ago } from '../../ui/time.ts'
import { PaymentLine } from '../activity/payment-line.tsx'

const PaymentSheet = lazy(async () => ({ default: (await import('../activity/payment-sheet.tsx')).PaymentSheet }))

export function Recent(): ReactElement {
  const query = useGet('/v1/payments', { query: { limit: 4 }, hot: true })
  const [opened, setOpened] = useState<Payment>()
  return (
    <Section
      title="Recent activity"
      action={
        <Link to="/activity" className="link text-[13px]">
          All activity
        </Link>
      }
    >
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={History} title="No payments yet" action={<LinkButton to="/chat">Open the chat</LinkButton>}>
              Say “pay 5 to” and an address.
            </Empty>
          ) : (
            <List>
              {items.map((payment) => (
                <li key={payment.id}>
                  <PaymentLine payment={payment} when={ago(payment.createdAt)} onOpen={setOpened} />
                </li>
              ))}
            </List>
          )
        }
      </Loaded>
      <Suspense>{opened && <PaymentSheet payment={opened} onClose={() => setOpened(undefined)} />}</Suspense>
    </Section>
  )
}
