import { Ban, Check, CircleAlert, Clock, Hourglass, type LucideIcon, Send, TimerOff, X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Payment, Status } from '../../../shared/api/payments.ts'
import { Badge } from '../../ui/badge.tsx'
import type { Tone } from '../../ui/tone.ts'
import { cardOf } from '../actions/cards.ts'

export const statuses: Record<Status, { label: string; tone: Tone; icon: LucideIcon }> = {
  held: { label: 'Waiting for you', tone: 'warn', icon: Clock },
  queued: { label: 'Sending', tone: 'accent', icon: Send },
  submitted: { label: 'Sending', tone: 'accent', icon: Send },
  confirmed: { label: 'Paid', tone: 'good', icon: Check },
  failed: { label: 'Failed', tone: 'bad', icon: CircleAlert },
  denied: { label: 'Denied', tone: 'bad', icon: Ban },
  rejected: { label: 'Rejected', tone: 'neutral', icon: X },
  expired: { label: 'Expired', tone: 'neutral', icon: TimerOff },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: X },
}

export function StatusBadge({ status, kind, stopping }: Pick<Payment, 'status' | 'kind' | 'stopping'>): ReactElement {
  if (stopping)
    return (
      <Badge tone="warn" icon={Hourglass}>
        Stopping
      </Badge>
    )
  const { label, ...look } = statuses[status]
  return <Badge {...look}>{status === 'confirmed' ? cardOf({ kind }).done : label}</Badge>
}
