import { Minus, Plus } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Entry } from '../../../shared/api/ledger.ts'
import { useGet } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Columns } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { WhereItWent } from '../categories/section.tsx'
import { Balance } from './balance.tsx'
import { EntrySheet } from './entry-sheet.tsx'
import { Goals } from './goals.tsx'
import { Ledger } from './ledger.tsx'
import { MergeOffer } from './merge.tsx'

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
      {({ today, goals, merges, undo, undoStep, ...figures }) => (
        <Columns>
          <div className="flex min-w-0 flex-col gap-5">
            <div className="flex flex-col gap-3">
              <Balance {...figures} />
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
            <WhereItWent />
            <Goals goals={goals} />
          </div>
          <Ledger undo={undo} undoStep={undoStep} onOpen={show} />
          {open && <EntrySheet about={open} today={today} onClose={close} />}
        </Columns>
      )}
    </Loaded>
  )
}
