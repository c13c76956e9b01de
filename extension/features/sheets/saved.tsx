import { Pencil, Play, Trash2 } from 'lucide-react'
import type { ReactElement } from 'react'
import type { SavedSheet } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import * as PayoutSheet from '../../../shared/payout-sheet/payout-sheet.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { IconButton } from '../../ui/button.tsx'
import { type Confirmation, ConfirmSheet } from '../../ui/confirm.tsx'
import { List, Row } from '../../ui/list.tsx'
import { useOpenSheet } from '../../ui/open-sheet.ts'
import { Section } from '../../ui/screen.tsx'
import { ago } from '../../ui/time.ts'
import type { Draft } from './draft.ts'

type SavedProps = { draft: Draft; onEdit: (draft: Draft) => void; onRun: (sheet: SavedSheet) => void }

function draftOf({ name, payments }: SavedSheet): Draft {
  return { name, text: PayoutSheet.format(payments.map((row) => ({ ...row, amount: Money.from(row.amount) }))) }
}

export function SavedSheets({ draft, onEdit, onRun }: SavedProps): ReactElement | null {
  const { api } = useAccount()
  const sheets = useGet('/v1/sheets', { hot: true }).data?.items
  const [asking, ask, close] = useOpenSheet<Confirmation>()
  function edit(sheet: SavedSheet): void {
    const run = async (): Promise<void> => onEdit(draftOf(sheet))
    const description = `The rows of "${sheet.name}" take the place of what is in the box now.`
    if (draft.text.trim()) ask({ title: 'Replace your rows?', description, submit: 'Replace', done: 'Replaced', run })
    else void run()
  }
  const forget = ({ id, name }: SavedSheet): void =>
    ask({
      title: `Delete "${name}"?`,
      description: 'Its earlier runs and their receipts stay.',
      submit: 'Delete',
      done: 'Deleted',
      run: () => api.delete('/v1/sheets/:id', { param: { id } }),
    })
  if (!sheets?.length) return null
  return (
    <Section title="Saved sheets">
      <List>
        {sheets.map((sheet) => (
          <Row
            key={sheet.id}
            title={<bdi>{sheet.name}</bdi>}
            detail={`${counted(sheet.payments.length, 'row')}, ${Money.usdc(sheet.total)}. ${sheet.lastRun ? `Last run ${ago(sheet.lastRun.at)}` : `Saved ${ago(sheet.updatedAt)}`}`}
            actions={
              <>
                <IconButton icon={Play} variant="soft" label={`Run ${sheet.name}`} onClick={() => onRun(sheet)} />
                <IconButton icon={Pencil} label={`Edit ${sheet.name}`} onClick={() => edit(sheet)} />
                <IconButton icon={Trash2} label={`Delete ${sheet.name}`} onClick={() => forget(sheet)} />
              </>
            }
          />
        ))}
      </List>
      {asking && <ConfirmSheet {...asking} onClose={close} />}
    </Section>
  )
}
