import type { ReactElement } from 'react'
import { Link } from 'wouter'
import type { Overview } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { PERIOD_WORDS } from '../../../shared/time.ts'
import { Cents } from '../../ui/amount.tsx'
import { Card } from '../../ui/card.tsx'
import { Meter } from '../../ui/meter.tsx'
import { ago } from '../../ui/time.ts'

type Gauge = { label: string; spent: string; amount: string }

/** The owner's budgets, shortest first, and then the vault's own cap. */
function gauges({ budgets, vault }: Overview): Gauge[] {
  const own = Object.entries(PERIOD_WORDS).flatMap(([period, span]) =>
    budgets.filter((budget) => budget.period === period).map((budget) => ({ ...budget, label: `Budget, ${span}` })),
  )
  if (!vault?.mandate) return own
  const counted = vault.window.filter(({ returnsAt }) => returnsAt > Date.now())
  const spent = Money.format(Money.sum(counted.map(({ amount }) => Money.from(amount))))
  return [...own, { label: 'Vault cap, 24 hours', spent, amount: vault.mandate.perDay }]
}

function describeAllowance({ summary = '', returns }: Overview): string {
  return returns ? `${summary} ${Money.usdc(returns.amount)} comes back ${ago(returns.at)}.` : summary
}

/** What the agent may still spend, when more returns, and the ceilings that decide it. */
export function Allowance({ overview }: { overview: Overview }): ReactElement {
  return (
    <Card role="region" aria-label="Allowance" className="flex flex-col justify-between gap-4 lg:p-5">
      <div>
        <div className="flex justify-between gap-2 text-[13px]">
          <p className="font-medium text-muted">The agent may still spend</p>
          <Link to="/rules" className="link shrink-0">
            {overview.limit ? 'Rules' : 'Set a limit'}
          </Link>
        </div>
        <Cents value={overview.maySpend} size="lg" />
        <p className="text-[13px] text-muted">{describeAllowance(overview)}</p>
      </div>
      <div className="flex flex-col gap-3 empty:hidden">
        {gauges(overview).map(({ label, spent, amount }) => (
          <div key={label} className="flex flex-col gap-1">
            <p className="flex flex-wrap justify-between gap-x-2 text-muted text-xs">
              {label}
              <span>
                <b className="font-semibold text-ink">{Money.display(spent)}</b> of {Money.display(amount)}
              </span>
            </p>
            <Meter
              label={label}
              value={spent}
              max={amount}
              tone={Money.from(spent) * 10n >= Money.from(amount) * 9n ? 'warn' : 'accent'}
            />
          </div>
        ))}
      </div>
    </Card>
  )
}
