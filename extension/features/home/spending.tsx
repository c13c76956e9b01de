import { ChartColumn } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useGet } from '../../api/queries.ts'
import { Card } from '../../ui/card.tsx'
import { Segmented } from '../../ui/choice.tsx'
import { Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { DayChart } from './day-chart.tsx'
import { PayeeChart } from './payee-chart.tsx'

const SPANS = ['7', '30', '90'].map((value) => ({ value, label: `${value} days` }))

export function SpendingCharts(): ReactElement {
  const [days, setDays] = useState('30')
  const query = useGet('/v1/spending', { query: { days: Number(days) }, hot: true })
  return (
    <Section title="Spending" action={<Segmented label="Span" value={days} options={SPANS} onChange={setDays} />}>
      <Loaded query={query}>
        {(spending) =>
          spending.count === 0 ? (
            <Empty icon={ChartColumn} title={`Nothing paid in ${days} days`}>
              Payments show here by day and by payee.
            </Empty>
          ) : (
            <Card className="grid gap-x-10 gap-y-4 lg:grid-cols-[3fr_2fr] lg:p-5">
              <DayChart spending={spending} />
              <PayeeChart spending={spending} />
            </Card>
          )
        }
      </Loaded>
    </Section>
  )
}
