import { Plus, SearchX, Users } from 'lucide-react'
import { lazy, type ReactElement, Suspense, useMemo, useState } from 'react'
import type { Address } from '../../../shared/address.ts'
import { useGet, useOverview } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Segmented } from '../../ui/choice.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Screen } from '../../ui/screen.tsx'
import { SearchField } from '../../ui/search-field.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { AddSheet } from './add-sheet.tsx'
import { AllowlistSwitch } from './allowlist.tsx'
import { Blocks } from './blocks.tsx'
import { type ListedPayee, select, type Tab, unknownPayee, withAllowlist } from './directory.ts'
import { PayeeLine } from './payee-line.tsx'
import { PayeeSheet } from './payee-sheet.tsx'

const ImportSheet = lazy(async () => ({ default: (await import('./import-sheet.tsx')).ImportSheet }))
const ExportSheet = lazy(async () => ({ default: (await import('./export-sheet.tsx')).ExportSheet }))

const TABS = [
  { value: 'all', label: 'All' },
  { value: 'trusted', label: 'Trusted' },
  { value: 'blocked', label: 'Blocked' },
  { value: 'allowed', label: 'Allowlist' },
] as const

const EMPTY: Record<Tab, [title: string, advice: string]> = {
  all: ['No payees yet', 'Give an address a name, and you can pay it by that name.'],
  trusted: ['Nobody is trusted yet', 'Open a payee to trust their address.'],
  blocked: ['No address is blocked', 'A blocked address is never paid, whoever asks.'],
  allowed: ['The allowlist is empty', 'Open a payee to put them on it.'],
}

const keyOf = ({ address }: ListedPayee): string => address

export default function Payees(): ReactElement {
  const query = useGet('/v1/payees', { hot: true })
  const allowlist = useOverview().data?.vault?.allowlist
  const [tab, setTab] = useState<Tab>('all')
  const [search, setSearch] = useState('')
  const [sheet, setSheet, close, replace] = useOpenSheet<'add' | 'import' | 'export' | { address: Address }>()
  const payees = useMemo(() => withAllowlist(query.data?.items ?? [], allowlist ?? []), [query.data, allowlist])
  const shown = useMemo(() => select(payees, tab, search), [payees, tab, search])
  // Until the list has the new payee, their sheet would call them nameless.
  const showAdded = async (address: Address): Promise<void> => {
    await query.refetch()
    replace({ address })
  }

  const empty = search ? (
    <Empty icon={SearchX} title="Nobody matches">
      Search for part of a name or of an address.
    </Empty>
  ) : (
    <Empty
      icon={Users}
      title={EMPTY[tab][0]}
      action={tab === 'all' && <Button onClick={() => setSheet('import')}>Import a CSV file</Button>}
    >
      {EMPTY[tab][1]}
    </Empty>
  )
  return (
    <Screen
      title="Payees"
      actions={
        <>
          <Button size="sm" disabled={!query.data} onClick={() => setSheet('import')}>
            Import
          </Button>
          <Button size="sm" disabled={!query.data} onClick={() => setSheet('export')}>
            Export
          </Button>
          <Button size="sm" variant="primary" icon={Plus} onClick={() => setSheet('add')}>
            Add
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-3">
        <div className="grid gap-3 md:grid-cols-[auto_1fr] md:items-center">
          <Segmented label="Show" value={tab} options={TABS} onChange={setTab} />
          <SearchField label="Search" onSearch={setSearch} />
        </div>
        {tab === 'allowed' && <AllowlistSwitch />}
        {tab === 'blocked' && <Blocks />}
        <Loaded query={query}>
          {() =>
            shown.length === 0 ? (
              empty
            ) : (
              <VirtualList key={tab} label="Payees" items={shown} keyOf={keyOf}>
                {(payee) => <PayeeLine payee={payee} onClick={() => setSheet(payee)} />}
              </VirtualList>
            )
          }
        </Loaded>
      </div>
      {sheet === 'add' && <AddSheet onAdded={showAdded} onClose={close} />}
      <Suspense>
        {sheet === 'import' && <ImportSheet payees={payees} onClose={close} />}
        {sheet === 'export' && <ExportSheet payees={shown} tab={tab} search={search} onClose={close} />}
      </Suspense>
      {typeof sheet === 'object' && (
        <PayeeSheet
          payee={payees.find(({ address }) => address === sheet.address) ?? unknownPayee(sheet.address)}
          onClose={close}
        />
      )}
    </Screen>
  )
}
