import { useMutation } from '@tanstack/react-query'
import { Bookmark, Download, type LucideIcon, Repeat, Send, X } from 'lucide-react'
import type { ReactElement } from 'react'
import { useLocation } from 'wouter'
import type { Run } from '../../../shared/api/runs.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { ConfirmSheet } from '../../ui/confirm.tsx'
import { download } from '../../ui/download.ts'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Problem } from '../../ui/problem.tsx'
import { device } from '../../ui/time.ts'
import { totalOf } from './entries.ts'
import { SaveSheet } from './save-sheet.tsx'
import { startAgain, startRest } from './start.ts'
import { isStarted } from './use-run.ts'

type TaskProps = { icon: LucideIcon; primary?: boolean; run(): Promise<unknown>; children: string }

function Task({ icon, primary, run, children }: TaskProps): ReactElement {
  const task = useMutation({ mutationFn: run })
  return (
    <>
      <Button
        size="sm"
        variant={primary ? 'primary' : 'secondary'}
        icon={icon}
        busy={task.isPending}
        onClick={() => task.mutate()}
      >
        {children}
      </Button>
      <div className="order-last w-full empty:hidden">
        <Problem error={task.error} />
      </div>
    </>
  )
}

/** What can be done with a run, besides signing for it. */
export function Actions({ run, badLines }: { run: Run; badLines: number }): ReactElement {
  const account = useAccount()
  const { api } = account
  const [, navigate] = useLocation()
  const [sheet, open, close] = useOpenSheet<'save' | 'cancel'>()
  const { id, status, source } = run
  const param = { id }
  const rest = run.rows.filter((row) => run.resumable.includes(row.id))
  const unpaid = run.rows.filter((row) => run.rest.includes(row.id))
  const isMoving = status === 'waiting' || status === 'sending' || status === 'stopping'
  const canCancel = isStarted(run) && (status === 'waiting' || status === 'sending' || status === 'incomplete')

  async function saveReceipt(): Promise<void> {
    const file = await (await api.open('/v1/runs/:id/receipt', { param })).blob()
    download(`bursar-receipt-${Calendar.dateAt(run.startedAt ?? run.createdAt, device().timeZone)}.csv`, file)
  }

  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {rest.length > 0 && (
        <Task primary icon={Send} run={() => api.post('/v1/runs/:id/resume', { param })}>
          {`Send the rest: ${counted(rest.length, 'row')}, ${Money.usdc(totalOf(rest))}`}
        </Task>
      )}
      {unpaid.length > 0 && (
        <Task primary icon={Send} run={async () => navigate(`/sheets/${(await startRest(account, run)).id}`)}>
          {`Review ${counted(unpaid.length, 'unpaid row')}`}
        </Task>
      )}
      {canCancel && (
        <Button size="sm" variant="danger" icon={X} onClick={() => open('cancel')}>
          Cancel the rest
        </Button>
      )}
      {isStarted(run) && (
        <Task icon={Download} run={saveReceipt}>
          Receipt
        </Task>
      )}
      {source === 'sheet' && (
        <Button size="sm" icon={Bookmark} onClick={() => open('save')}>
          Save
        </Button>
      )}
      {source === 'sheet' && !isMoving && rest.length === 0 && (
        <Task icon={Repeat} run={async () => navigate(`/sheets/${(await startAgain(account, run)).id}`)}>
          {isStarted(run) ? 'Run again' : 'Review again'}
        </Task>
      )}
      {sheet === 'save' && <SaveSheet run={run} badLines={badLines} onClose={close} />}
      {sheet === 'cancel' && (
        <ConfirmSheet
          title="Cancel what is left?"
          description="Rows that are paid stay paid, and one that is already in a transaction may still be. No other is sent."
          submit="Cancel the rest"
          done="No more of it will be sent"
          run={() => api.post('/v1/runs/:id/cancel', { param })}
          onClose={close}
        />
      )}
    </div>
  )
}
