import { Plus } from 'lucide-react'
import type { ReactElement } from 'react'
import type { CategoryBudget } from '../../../shared/api/ledger.ts'
import * as Money from '../../../shared/money.ts'
import { useGet } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { List } from '../../ui/list.tsx'
import { Meter } from '../../ui/meter.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Section } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { BudgetSheet } from './budget-sheet.tsx'

type Line = Pick<CategoryBudget, 'category' | 'spent'> & Partial<CategoryBudget>

function CategoryRow({ line, onClick }: { line: Line; onClick: () => void }): ReactElement {
  const { category, spent, amount, period, warning } = line
  const left = Money.from(amount ?? spent) - Money.from(spent)
  return (
    <li>
      <button
        type="button"
        onClick={onClick}
        className="flex w-full justify-between gap-3 px-4 py-3 text-left font-medium -outline-offset-2 transition hover:bg-sunken/50"
      >
        <bdi className="block truncate first-letter:uppercase">{category}</bdi>
        <span className="shrink-0 font-semibold tabular-nums">{Money.usdc(spent)}</span>
      </button>
      {amount && (
        <div className="flex flex-col gap-1.5 px-4 pb-3">
          <Meter label={category} value={spent} max={amount} tone={left < 0n ? 'bad' : warning ? 'warn' : 'accent'} />
          <p className="text-[13px] text-muted">
            {left < 0n ? `${Money.display(-left)} over` : `${Money.display(left)} left of`} {Money.display(amount)} this{' '}
            {period}
          </p>
        </div>
      )}
    </li>
  )
}

/** This month's spending by category. Those with a budget come first, and show that budget's week or month. */
export function WhereItWent(): ReactElement {
  const query = useGet('/v1/categories', { hot: true })
  const [open, setOpen, close] = useOpenSheet<Partial<CategoryBudget>>()
  const add = (
    <Button size="sm" variant="soft" icon={Plus} onClick={() => setOpen({})}>
      New budget
    </Button>
  )
  return (
    <Section title="Where it went this month" action={add}>
      <Loaded query={query}>
        {({ spent, budgets }) => {
          const others = spent.filter(({ category }) => !budgets.some((budget) => budget.category === category))
          const lines = [...budgets, ...others.map(({ category, amount }) => ({ category, spent: amount }))]
          if (lines.length === 0) return <p className="px-1 text-muted">Nothing is spent yet this month.</p>
          return (
            <List label="Categories">
              {lines.map((line) => (
                <CategoryRow key={line.category} line={line} onClick={() => setOpen(line)} />
              ))}
            </List>
          )
        }}
      </Loaded>
      {open && <BudgetSheet budget={open} onClose={close} />}
    </Section>
  )
}
