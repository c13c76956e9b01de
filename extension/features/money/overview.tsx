import { Minus, Plus } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Entry, Flow } from '../../../shared/api/ledger.ts'
import * as Money from '../../../shared/money.ts'
import { useGet } from '../../api/queries.ts'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Columns } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { EntrySheet } from './entry-sheet.tsx'
import { Goals } from './goals.tsx'
import { Ledger } from './ledger.tsx'
import { MergeOffer } from './merge.tsx'

function Period({ label, flow }: { label: string; flow: Flow }): ReactElement {
  return (
    <div className="min-w-0 rounded-xl bg-black/20 px-3 py-2 text-[13px]">
      <dt>{label}</dt>
      <dd className="font-semibold">{Money.display(flow.income)} in</dd>
      <dd className="font-semibold">{Money.display(flow.spent)} out</dd>
    </div>
  )
}

export function Overview(): ReactElement {
  const query = useGet('/v1/money', { hot: true })
  const [open, setOpen, close] = useOpenSheet<Entry | Entry['type']>()
  function show(about: Entry | Entry['type']): void {
    // Midnight brings no event, so the screen may still hold yesterday's date.
    void query.refetch()
    setOpen(about)
  }
  return (
    <Loaded query={query}>
      {({ today, balance, week, month, goals, merges, undo, undoStep }) => (
        <Columns>
          <div className="flex min-w-0 flex-col gap-5">
            <div className="flex flex-col gap-3">
              <section aria-label="Balance" className="hero flex flex-col gap-3 rounded-3xl p-5">
                <div>
                  <p className="text-[13px]">Your ledger’s balance</p>
                  <Amount value={balance.replace('-', '')} sign={balance.startsWith('-') ? '−' : undefined} size="xl" />
                </div>
                <dl className="grid grid-cols-2 gap-2">
                  <Period label="This week" flow={week} />
                  <Period label="This month" flow={month} />
                </dl>
              </section>
              <div className="flex gap-2 *:flex-1">
                <Button variant="soft" icon={Plus} onClick={() => show('income')}>
                  Income
                </Button>
                <Button variant="soft" icon={Minus} onClick={() => show('expense')}>
                  Expense
                </Button>
              </div>
            </div>
            {merges.map((offer) => (
              <MergeOffer key={offer.typed.id} {...offer} />
            ))}
            <Goals goals={goals} />
          </div>
          <Ledger undo={undo} undoStep={undoStep} onOpen={show} />
          {open && <EntrySheet about={open} today={today} onClose={close} />}
        </Columns>
      )}
    </Loaded>
  )
}
