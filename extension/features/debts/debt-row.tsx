import { ArrowDownLeft, ArrowUpRight } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Debt } from '../../../shared/api/debts.ts'
import * as Money from '../../../shared/money.ts'
import { Amount } from '../../ui/amount.tsx'
import { Badge, Glyph } from '../../ui/badge.tsx'
import { Row } from '../../ui/list.tsx'
import { formatDate } from '../../ui/time.ts'
import { isOpen, KINDS, STATUSES } from './words.ts'

export function DebtRow({ debt, onClick }: { debt: Debt; onClick?: () => void }): ReactElement {
  const { direction, kind, name, amount, left, memo, due, status } = debt
  const { label, tone } = STATUSES[status]
  return (
    <Row
      leading={
        direction === 'in' ? <Glyph icon={ArrowDownLeft} tone="good" /> : <Glyph icon={ArrowUpRight} tone="neutral" />
      }
      title={<bdi>{name}</bdi>}
      detail={
        <>
          <bdi className="block truncate">{memo || KINDS[kind]}</bdi>
          {due && isOpen(debt) && `Due ${formatDate(due)}`}
        </>
      }
      trailing={
        <>
          <Amount value={isOpen(debt) ? left : amount} />
          {isOpen(debt) && left !== amount && <span className="text-muted text-xs">of {Money.display(amount)}</span>}
          {status !== 'open' && <Badge tone={tone}>{label}</Badge>}
        </>
      }
      onClick={onClick}
    />
  )
}
