import { Check, Pencil, Plus, Send, Target } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Goal } from '../../../shared/api/ledger.ts'
import { describeUncovered, savedFor } from '../../../shared/goals.ts'
import * as Money from '../../../shared/money.ts'
import { Badge } from '../../ui/badge.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { Meter } from '../../ui/meter.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Section } from '../../ui/screen.tsx'
import { Empty } from '../../ui/states.tsx'
import { formatDate } from '../../ui/time.ts'
import { type Item, ItemSheet } from '../memory/item-sheet.tsx'
import { GoalPaymentSheet } from './goal-payment-sheet.tsx'

function GoalCard({ goal, onEdit, onPay }: { goal: Goal; onEdit: () => void; onPay: () => void }): ReactElement {
  const { name, target, date, uncovered, percent, left, perWeek } = goal
  const saved = Money.format(savedFor(goal))
  const pace = perWeek ? `${Money.usdc(perWeek)} a week gets you there by` : 'By'
  return (
    <Card role="article" aria-label={name} className="flex flex-col gap-2">
      <div className="-mt-1 -mr-2 flex items-center gap-2">
        <h3 className="line-clamp-2 min-w-0 flex-1 font-semibold">{name}</h3>
        {left === '0' && (
          <Badge tone="good" icon={Check}>
            Reached
          </Badge>
        )}
        {saved !== '0' && <IconButton icon={Send} label={`Pay from ${name}`} onClick={onPay} />}
        <IconButton icon={Pencil} label={`Edit ${name}`} onClick={onEdit} />
      </div>
      {target && <Meter label={name} value={saved} max={target} tone={left === '0' ? 'good' : 'accent'} />}
      <p className="flex justify-between gap-3">
        <span>{target ? `${Money.display(saved)} of ${Money.usdc(target)}` : Money.usdc(saved)} set aside</span>
        {target && <span className="font-semibold">{percent}%</span>}
      </p>
      {uncovered && <Notice tone="warn">{describeUncovered(goal)}</Notice>}
      {date && left !== '0' && (
        <p className="text-[13px] text-muted">
          {pace} {formatDate(date)}.
        </p>
      )}
    </Card>
  )
}

export function Goals({ goals }: { goals: Goal[] }): ReactElement {
  const [open, setOpen, close] = useOpenSheet<Item>()
  const [paying, setPaying, stopPaying] = useOpenSheet<Goal>()
  const add = (
    <Button size="sm" variant="soft" icon={Plus} onClick={() => setOpen({ kind: 'goal' })}>
      New goal
    </Button>
  )
  return (
    <Section title="Goals" action={add}>
      {goals.length === 0 && (
        <Empty icon={Target} title="No goals yet">
          What you set aside for a goal stays in your vault. A payment that would dip into it waits for you.
        </Empty>
      )}
      {goals.map((goal) => (
        <GoalCard
          key={goal.subject}
          goal={goal}
          onPay={() => setPaying(goal)}
          onEdit={() => setOpen({ kind: 'goal', subject: goal.subject, value: goal })}
        />
      ))}
      {open && <ItemSheet item={open} onClose={close} />}
      {paying && <GoalPaymentSheet goal={paying} onClose={stopPaying} />}
    </Section>
  )
}
