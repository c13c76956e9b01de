import type { ReactElement } from 'react'
import { agentActor } from '../../../shared/actor.ts'
import type { ActionKind, Status } from '../../../shared/api/payments.ts'
import { useGet } from '../../api/queries.ts'
import { Card } from '../../ui/card.tsx'
import { Select } from '../../ui/choice.tsx'
import { actionCards } from '../actions/cards.ts'
import { statuses } from '../payments/status.tsx'
import { areas } from './areas.ts'

export type View = 'payments' | 'events'

/** A blank value means "any". `from` and `to` are ISO dates. */
export type Filter = { status: Status | ''; kind: ActionKind | '' } & Record<'actor' | 'type' | 'from' | 'to', string>

export const NO_FILTER: Filter = { status: '', kind: '', actor: '', type: '', from: '', to: '' }

function labels(table: Record<string, { label: string }>): Record<string, string> {
  return Object.fromEntries(Object.entries(table).map(([value, { label }]) => [value, label]))
}

const STATUSES = { ...labels(statuses), queued: 'About to be sent', submitted: 'Sent, not confirmed' }
const KINDS = Object.fromEntries(Object.entries(actionCards).map(([kind, { name }]) => [kind, name]))

type FiltersProps = { view: View; filter: Filter; onChange: (filter: Filter) => void }

export function Filters({ view, filter, onChange }: FiltersProps): ReactElement {
  const agents = useGet('/v1/agents', { hot: true }).data?.items.map(({ id, name, status }) => [
    agentActor(id),
    status === 'revoked' ? `${name} (revoked)` : name,
  ])
  const choice = (name: keyof Filter, label: string, options: Record<string, string>): ReactElement => (
    <Select
      label={label}
      value={filter[name]}
      options={Object.entries({ '': 'Any', ...options }).map(([value, words]) => ({ value, label: words }))}
      onChange={(value) => onChange({ ...filter, [name]: value })}
    />
  )
  const date = (name: 'from' | 'to', label: string): ReactElement => (
    <label className="flex min-w-0 flex-col gap-1.5 font-medium text-[13px]">
      {label}
      <input
        type="date"
        max="9998-12-31"
        value={filter[name]}
        onChange={(event) => onChange({ ...filter, [name]: event.target.value })}
        className="control px-2.5 font-normal text-[13px]"
      />
    </label>
  )
  return (
    <Card className="grid grid-cols-2 gap-3 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
      <div className="col-span-2 lg:col-span-1">
        {view === 'payments' ? choice('status', 'Status', STATUSES) : choice('type', 'About', labels(areas))}
      </div>
      {view === 'payments' && choice('kind', 'Kind', KINDS)}
      {view === 'payments' &&
        choice('actor', 'Asked by', { owner: 'You', schedule: 'A schedule', ...Object.fromEntries(agents ?? []) })}
      {date('from', 'From')}
      {date('to', 'To')}
    </Card>
  )
}
