import { Plus, ReceiptText } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Bill } from '../../../shared/api/forecast.ts'
import { describeDue } from '../../../shared/kinds/bill.ts'
import { useGet } from '../../api/queries.ts'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { formatDate } from '../../ui/time.ts'
import { BillSheet } from './bill-sheet.tsx'

function describeNext({ when, next }: Bill): string {
  if (!next) return 'Nothing more is due'
  return when.every ? `Next on ${formatDate(next, 'dayOfMonth')}, ${describeDue(when)}` : `Once, on ${formatDate(next)}`
}

export function Bills({ today }: { today: string }): ReactElement {
  const query = useGet('/v1/bills', { hot: true })
  const [open, setOpen, close] = useOpenSheet<Partial<Bill>>()
  const add = (
    <Button size="sm" variant="soft" icon={Plus} onClick={() => setOpen({})}>
      New bill
    </Button>
  )
  return (
    <Section title="Bills and subscriptions" action={add}>
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={ReceiptText} title="No bills yet">
              Add what you pay elsewhere, and Bursar reminds you before it is due.
            </Empty>
          ) : (
            <List>
              {items.map((bill) => (
                <Row
                  key={bill.subject}
                  title={<bdi>{bill.name}</bdi>}
                  detail={describeNext(bill)}
                  trailing={<Amount value={bill.amount} />}
                  onClick={() => setOpen(bill)}
                />
              ))}
            </List>
          )
        }
      </Loaded>
      {open && <BillSheet bill={open} today={today} onClose={close} />}
    </Section>
  )
}
