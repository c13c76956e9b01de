import { CalendarClock, Plus } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Payment, Status } from '../../../shared/api/payments.ts'
import { useGet, usePages } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Columns, Screen, Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { PaymentCard } from '../payments/card.tsx'
import { LaptopWarning } from '../schedule-terms/terms.tsx'
import { ScheduleCard } from './card.tsx'
import { NewSchedule } from './new.tsx'

function useRuns(status: Status): Payment[] {
  return usePages('/v1/payments', { query: { status, actor: 'schedule' }, hot: true }).data ?? []
}

function Runs({ title, runs }: { title: string; runs: Payment[] }): ReactElement | null {
  if (runs.length === 0) return null
  return (
    <Section title={title}>
      <Columns>
        {runs.map((payment) => (
          <PaymentCard key={payment.id} payment={payment} />
        ))}
      </Columns>
    </Section>
  )
}

export default function SchedulesScreen(): ReactElement {
  const [adding, setAdding] = useState(false)
  const waiting = useRuns('held')
  const sending = [...useRuns('submitted'), ...useRuns('queued')]
  const add = (
    <Button size="sm" variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      New schedule
    </Button>
  )
  return (
    <Screen title="Schedules" description="Payments that you sign once, and that go out on their dates." actions={add}>
      <Runs title="Waiting for you" runs={waiting} />
      <Runs title="Due, and not paid yet" runs={sending} />
      <Loaded query={useGet('/v1/schedules', { hot: true })}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={CalendarClock} title="Nothing is scheduled">
              Add one here, or say “pay Alice 800 on the 1st of every month” in the chat.
            </Empty>
          ) : (
            <Section title="Scheduled">
              <Columns>
                {items.map((schedule) => (
                  <ScheduleCard key={schedule.id} schedule={schedule} />
                ))}
              </Columns>
              <LaptopWarning />
            </Section>
          )
        }
      </Loaded>
      {adding && <NewSchedule onClose={() => setAdding(false)} />}
    </Screen>
  )
}
