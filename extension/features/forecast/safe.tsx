import { Wallet } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Forecast } from '../../../shared/api/forecast.ts'
import * as Money from '../../../shared/money.ts'
import { Cents } from '../../ui/amount.tsx'
import { LinkButton } from '../../ui/button.tsx'
import { Card, Fact, Facts } from '../../ui/card.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Empty } from '../../ui/states.tsx'
import { formatDate } from '../../ui/time.ts'
import { ForecastChart } from './chart.tsx'
import { signed } from './words.ts'

/** What is safe to spend, the sum that gives it, and the chart. */
export function SafeToSpend({ forecast }: { forecast: Forecast }): ReactElement {
  const { funds, safe, reserve, setAside, due, expected, shortfall, days, last } = forecast
  if (!funds || safe === null)
    return (
      <Empty icon={Wallet} title="No balance to go by" action={<LinkButton to="/vault">Create a vault</LinkButton>}>
        Create a vault, or tell Bursar what you have, as in “I have 300 left”.
      </Empty>
    )
  const lacking = Money.left(0n, Money.from(safe))
  const claims = Object.entries({
    Reserve: reserve,
    'Set aside for goals': setAside,
    'Weekly set-asides to come': due.saving,
    'Falls due': Money.format(Money.from(due.total) - Money.from(due.saving)),
  }).filter(([, amount]) => amount !== '0')
  return (
    <Card className="grid gap-x-10 gap-y-4 lg:grid-cols-2 lg:p-5">
      <div className="flex min-w-0 flex-col gap-3">
        <div>
          <Cents value={Money.left(Money.from(safe), 0n)} size="lg" />
          <p className="text-[13px] text-muted">is safe to spend until {formatDate(last, 'dayOfMonth')}</p>
        </div>
        {shortfall ? (
          <Notice tone="warn" title="Money will run short">
            {shortfall.summary}
          </Notice>
        ) : (
          lacking > 0n &&
          claims.length > 0 && <Notice tone="warn">You are {Money.usdc(lacking)} short of covering all of this.</Notice>
        )}
        <div className="text-[13px] tabular-nums">
          <Facts>
            <Fact label={`In your ${funds.where}`}>{signed(funds.amount)}</Fact>
            {claims.map(([label, amount]) => (
              <Fact key={label} label={label}>
                −{Money.display(amount)}
              </Fact>
            ))}
          </Facts>
        </div>
        {expected.total !== '0' && (
          <p className="border-t pt-3 text-[13px] text-muted">
            {Money.usdc(expected.total)} is expected. It does not count until it arrives.
          </p>
        )}
      </div>
      <ForecastChart days={days} />
    </Card>
  )
}
