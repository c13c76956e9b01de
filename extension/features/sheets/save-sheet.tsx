import type { ReactElement } from 'react'
import type { Run } from '../../../shared/api/runs.ts'
import * as Name from '../../../shared/reading/name.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { TextField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'

type SaveSheetProps = { run: Run; badLines: number; onClose: () => void }

/** Saves a run's rows under a name. */
export function SaveSheet({ run, badLines, onClose }: SaveSheetProps): ReactElement {
  const { api } = useAccount()
  const field = useText(run.name)
  const sheets = useGet('/v1/sheets', { hot: true }).data?.items
  const taken = sheets?.find((sheet) => Name.key(sheet.name) === Name.key(field.text))
  const without = badLines > 0 ? `, and not the ${counted(badLines, 'line')} that could not be read` : ''
  async function save(): Promise<void> {
    const payments = run.rows.map(({ given, amount, name, memo }) => ({ to: given, amount, name, memo }))
    const saved = await api.post('/v1/sheets', { json: { name: field.read(), payments } })
    toast(`Saved "${saved.name}"`)
    onClose()
  }
  return (
    <Sheet
      title="Save this sheet"
      description={`Keeps its ${counted(run.rows.length, 'row')}${without}. Each run still takes your signature.`}
      onClose={onClose}
    >
      <Form submit={taken ? 'Replace' : 'Save'} onSubmit={save}>
        <TextField
          label="Name"
          field={field}
          maxLength={80}
          placeholder="Payroll"
          hint={taken && `This replaces the saved sheet of ${counted(taken.payments.length, 'row')}.`}
        />
      </Form>
    </Sheet>
  )
}
