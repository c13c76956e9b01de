import { useMutation } from '@tanstack/react-query'
import { Download, History, ListFilter, SearchX, X } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useLocation } from 'wouter'
import * as Address from '../../../shared/address.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { listUrl } from '../../api/routes.ts'
import { Button, LinkButton } from '../../ui/button.tsx'
import { Segmented } from '../../ui/choice.tsx'
import { download } from '../../ui/download.ts'
import { Problem } from '../../ui/problem.tsx'
import { Screen } from '../../ui/screen.tsx'
import { SearchField } from '../../ui/search-field.tsx'
import { Empty } from '../../ui/states.tsx'
import { toast } from '../../ui/toast.tsx'
import { range } from './days.ts'
import { Events } from './events.tsx'
import { Filters, NO_FILTER, type View } from './filters.tsx'
import { Payments } from './payments.tsx'

const VIEWS = [
  { value: 'payments', label: 'Payments' },
  { value: 'events', label: 'All events' },
] as const

/** `/activity`, `/activity/events`, or `/activity/to/<address>` for one payee. */
export default function Activity(): ReactElement {
  const { api } = useAccount()
  const [location, navigate] = useLocation()
  const [, , part, payee] = location.split('/')
  const view: View = part === 'events' ? 'events' : 'payments'
  const [search, setSearch] = useState('')
  const [filter, setFilter] = useState(NO_FILTER)
  const [filtering, setFiltering] = useState(false)

  const { status, kind, actor, type, from, to } = filter
  const paymentFilter = { status: status || undefined, kind: kind || undefined, actor, ...range(from, to) }
  const eventFilter = { type, ...range(from, to) }
  const active = Object.values(view === 'payments' ? paymentFilter : eventFilter).filter(Boolean).length
  const payments = listUrl('/v1/payments', { query: { ...paymentFilter, search, to: payee } })
  const events = listUrl('/v1/journal', { query: { ...eventFilter, search } })

  const [exported, setExported] = useState(0)
  const save = useMutation({
    async mutationFn() {
      setExported(0)
      const { exporters } = await import('./csv.ts')
      const { file, rows } = await (view === 'payments'
        ? exporters.payments(api, payments, setExported)
        : exporters.events(api, events, setExported))
      download(`bursar-${view}.csv`, file)
      toast(`Exported ${counted(rows, 'row')}`)
    },
  })

  const empty =
    active > 0 || search || payee ? (
      <Empty
        icon={SearchX}
        title="Nothing matches"
        action={active > 0 && <Button onClick={() => setFilter(NO_FILTER)}>Clear filters</Button>}
      >
        You can search for a name, a memo, an address or an amount.
      </Empty>
    ) : (
      <Empty icon={History} title={`No ${view} yet`} action={<LinkButton to="/pay">Make a payment</LinkButton>}>
        Each one shows here, with the reasons for it.
      </Empty>
    )
  return (
    <Screen
      title="Activity"
      actions={
        <Button size="sm" icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
          {save.isPending && exported ? `${exported.toLocaleString()} rows…` : 'Export CSV'}
        </Button>
      }
    >
      <div className="flex flex-col gap-3">
        <Problem error={save.error} />
        <div className="grid gap-3 md:grid-cols-[auto_1fr] md:items-center">
          <Segmented label="Show" value={view} options={VIEWS} onChange={(next) => navigate(`/activity/${next}`)} />
          <div className="flex min-w-0 gap-2">
            <SearchField label="Search" onSearch={setSearch} />
            <Button
              icon={ListFilter}
              variant={active ? 'soft' : 'secondary'}
              aria-expanded={filtering}
              onClick={() => setFiltering(!filtering)}
            >
              Filters{active > 0 && ` · ${active}`}
            </Button>
          </div>
        </div>
        {filtering && <Filters view={view} filter={filter} onChange={setFilter} />}
        {payee && (
          <LinkButton to="/activity" size="sm" variant="soft" icon={X} className="self-start">
            Only to {Address.shorten(payee)}
          </LinkButton>
        )}
        {view === 'payments' ? <Payments path={payments} empty={empty} /> : <Events path={events} empty={empty} />}
      </div>
    </Screen>
  )
}
