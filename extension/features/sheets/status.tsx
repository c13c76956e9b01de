import type { ReactElement } from 'react'
import type { RunStatus } from '../../../shared/api/runs.ts'
import { Badge } from '../../ui/badge.tsx'
import { statuses } from '../payments/status.tsx'

const looks: Record<RunStatus, (typeof statuses)['held']> = {
  waiting: statuses.held,
  sending: statuses.queued,
  stopping: { ...statuses.held, label: 'Stopping' },
  paid: statuses.confirmed,
  incomplete: { ...statuses.failed, label: 'Not all paid' },
  cancelled: statuses.cancelled,
  expired: statuses.expired,
  denied: statuses.denied,
}

export function RunBadge({ status }: { status: RunStatus }): ReactElement {
  const { label, ...look } = looks[status]
  return <Badge {...look}>{label}</Badge>
}
