import { CalendarClock, HandCoins, Lightbulb, PiggyBank, ReceiptText } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Coming } from '../../../shared/api/forecast.ts'
import { Amount } from '../../ui/amount.tsx'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Section } from '../../ui/screen.tsx'
import { formatDate } from '../../ui/time.ts'

const FIRST = 8
const MORE = 50

const KINDS = {
  schedule: { noun: 'Scheduled', icon: CalendarClock, to: '/schedules' },
  bill: { noun: 'Bill', icon: ReceiptText, to: undefined },
  debt: { noun: 'Debt', icon: HandCoins, to: '/money/debts' },
  saving: { noun: 'Set-aside', icon: PiggyBank, to: undefined },
  lead: { noun: 'Lead', icon: Lightbulb, to: '/memory' },
}

function describeDate(date: string | undefined, today: string): string {
  if (!date) return 'no date'
  if (date === today) return 'today'
  return `${date < today ? 'overdue since ' : ''}${formatDate(date, 'dayOfMonth')}`
}

type ItemsProps = { title: string; items: Coming[]; today: string; tone: 'accent' | 'good' }

/** What falls due, or what is expected. */
export function Items({ title, items, today, tone }: ItemsProps): ReactElement | null {
  const [shown, setShown] = useState(FIRST)
  if (items.length === 0) return null
  return (
    <Section title={title}>
      <List>
        {items.slice(0, shown).map(({ kind, id, name, amount, date }) => (
          <Row
            key={`${kind}:${id}:${date}`}
            leading={<Glyph icon={KINDS[kind].icon} tone={tone} />}
            title={<bdi>{name}</bdi>}
            detail={`${KINDS[kind].noun} · ${describeDate(date, today)}`}
            trailing={<Amount value={amount} />}
            to={KINDS[kind].to}
          />
        ))}
      </List>
      {items.length > shown && (
        <Button size="sm" variant="ghost" onClick={() => setShown(shown + MORE)}>
          Show more of {items.length.toLocaleString()}
        </Button>
      )}
    </Section>
  )
}
