import { useQueryClient } from '@tanstack/react-query'
import { type ReactElement, useEffect, useState } from 'react'
import { MINUTE } from '../../../shared/time.ts'
import { useOnline } from '../../api/account.ts'
import { useOverview } from '../../api/queries.ts'
import { Columns, Screen } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { Allowance } from './allowance.tsx'
import { Balance, ChainBalance } from './balance.tsx'
import { BudgetWarnings } from './budgets.tsx'
import { Coming, ShortfallAhead } from './coming.tsx'
import { Goals } from './goals.tsx'
import { Recent } from './recent.tsx'
import { SpendingCharts } from './spending.tsx'
import { Versions } from './versions.tsx'
import { Waiting } from './waiting.tsx'

/** No event says that allowance has come back or that a day has ended, so Home also reloads each minute. */
function useMinutes(): void {
  const cache = useQueryClient()
  const [, setNow] = useState(0)
  useEffect(() => {
    const timer = setInterval(() => {
      if (document.hidden) return
      setNow(Date.now())
      void cache.refetchQueries({ type: 'active' })
    }, MINUTE)
    return () => clearInterval(timer)
  }, [cache])
}

export default function Home(): ReactElement {
  useMinutes()
  const online = useOnline()
  const query = useOverview()
  return (
    <Screen title="Home">
      {!online && !query.data && <ChainBalance />}
      <Loaded query={query}>
        {(overview) => (
          <>
            <div className="flex flex-col gap-3 lg:gap-4">
              <Waiting {...overview.waiting} />
              <Versions vault={overview.vault} />
              <BudgetWarnings />
              <ShortfallAhead />
              <div className="grid grid-cols-1 gap-3 lg:grid-cols-2 lg:gap-6">
                {online ? <Balance overview={overview} /> : <ChainBalance overview={overview} />}
                <Allowance overview={overview} />
              </div>
            </div>
            <Coming />
            <SpendingCharts />
            <Columns>
              <Recent />
              <Goals />
            </Columns>
          </>
        )}
      </Loaded>
    </Screen>
  )
}
