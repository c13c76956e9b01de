import type { ReactElement } from 'react'
import { useGet } from '../../api/queries.ts'
import { Columns, Section } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { Bills } from './bills.tsx'
import { Items } from './items.tsx'
import { SafeToSpend } from './safe.tsx'
import { Standings } from './standings.tsx'

/** The Money screen's tab for what is coming. */
export function Coming(): ReactElement {
  const query = useGet('/v1/forecast', { hot: true })
  return (
    <Loaded query={query}>
      {(forecast) => {
        const { today, due, expected } = forecast
        return (
          <>
            <Section title="Safe to spend">
              <SafeToSpend forecast={forecast} />
            </Section>
            <Columns>
              <div className="flex min-w-0 flex-col gap-5 empty:hidden">
                <Items title="Falls due" items={due.items} today={today} tone="accent" />
                <Items title="Expected, and not counted" items={expected.items} today={today} tone="good" />
              </div>
              <div className="flex min-w-0 flex-col gap-5">
                <Bills today={today} />
                <Standings />
              </div>
            </Columns>
          </>
        )
      }}
    </Loaded>
  )
}
