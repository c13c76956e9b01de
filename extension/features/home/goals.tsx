import { PiggyBank } from 'lucide-react'
import type { ReactElement } from 'react'
import { Link } from 'wouter'
import type { Goal } from '../../../shared/api/ledger.ts'
import { describeUncovered, savedFor } from '../../../shared/goals.ts'
import * as Money from '../../../shared/money.ts'
import { useGet } from '../../api/queries.ts'
import { LinkButton } from '../../ui/button.tsx'
import { List } from '../../ui/list.tsx'
import { Meter } from '../../ui/meter.tsx'
import { Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { formatDate } from '../../ui/time.ts'

const SHOWN = 3

function Progress(goal: Goal): ReactElement {
  const { name, target, uncovered, percent, left, date } = goal
  const saved = Money.format(savedFor(goal))
  return (
    <li className="flex flex-col gap-1.5 px-4 py-3">
      <p className="flex justify-between gap-3 font-medium">
        <bdi className="truncate">{name}</bdi>
        {target && <span className="shrink-0 font-semibold">{left === '0' ? 'Reached' : `${percent}%`}</span>}
      </p>
      {target && <Meter label={name} value={saved} max={target} tone="good" />}
      <p className="flex flex-wrap justify-between gap-x-3 text-[13px] text-muted">
        {target ? `${Money.display(saved)} of ${Money.usdc(target)}` : `${Money.usdc(saved)} set aside`}
        {date && <span>by {formatDate(date)}</span>}
      </p>
      {uncovered && <p className="text-[13px] text-warn">{describeUncovered(goal)}</p>}
    </li>
  )
}

export function Goals(): ReactElement {
  const query = useGet('/v1/money', { hot: true })
  return (
    <Section
      title="Goals"
      action={
        <Link to="/money" className="link text-[13px]">
          All goals
        </Link>
      }
    >
      <Loaded query={query}>
        {({ goals }) =>
          goals.length === 0 ? (
            <Empty icon={PiggyBank} title="No goals yet" action={<LinkButton to="/money">Add a goal</LinkButton>}>
              What you set aside for one is spent only if you sign.
            </Empty>
          ) : (
            <List>
              {goals.slice(0, SHOWN).map((goal) => (
                <Progress key={goal.subject} {...goal} />
              ))}
            </List>
          )
        }
      </Loaded>
    </Section>
  )
}
