import { type ReactElement, useId, useState } from 'react'
import type { Debt, DebtCorrection, DebtResult, Direction } from '../../../shared/api/debts.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { Segmented } from '../../ui/choice.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { useOrder } from '../../ui/order.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'

const DIRECTIONS = [
  { value: 'in', label: 'Owed to you' },
  { value: 'out', label: 'You owe' },
] as const

const KINDS = [
  { value: 'invoice', label: 'Invoice or bill' },
  { value: 'loan', label: 'Loan' },
] as const

function whatItCountsAs(direction: Direction, kind: 'invoice' | 'loan'): string {
  if (kind === 'loan') return 'Neither a loan nor its repayment counts as income or spending.'
  return `It counts as ${direction === 'in' ? 'income' : 'spending'} when it is paid.`
}

type RecordSheetProps = { debt?: Debt; onSaved: (debt: Debt) => void; onClose: () => void }

/** Records a new debt, or corrects one. */
export function RecordSheet({ debt, onSaved, onClose }: RecordSheetProps): ReactElement {
  const { api } = useAccount()
  const contacts = useMemories('contact').data ?? []
  const names = useId()
  const order = useOrder()
  const [before] = useState(debt)
  const [direction, setDirection] = useState<Direction>('in')
  const [kind, setKind] = useState<'invoice' | 'loan'>('invoice')
  const name = useText(debt?.name)
  const amount = useAmount(debt?.amount)
  const memo = useText(debt?.memo)
  const due = useText(debt?.due)

  function send(): Promise<DebtResult> {
    const fields = { name: name.read(), amount: amount.read(), memo: memo.optional() ?? '', due: due.optional() }
    if (!before) {
      const json = { ...fields, direction, kind }
      return order.send(`debt of ${Money.usdc(fields.amount)}`, (key) => api.post('/v1/debts', { json, key }))
    }
    // Only what was changed in the form is sent, so that an edit made in another window stays.
    const changed = Object.entries(fields).filter(([field, value]) => value !== before[field as keyof DebtCorrection])
    const json = Object.fromEntries(changed.map(([field, value]) => [field, value ?? null]))
    return api.post('/v1/debts/:id/correct', { param: { id: before.id }, json })
  }
  async function save(): Promise<void> {
    const { summary, debts } = await send()
    if (debts[0]) return onSaved(debts[0])
    toast(summary)
    onClose()
  }

  return (
    <Sheet
      title={debt ? 'Edit debt' : 'New debt'}
      description="This keeps a record. Nothing is paid or sent."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save}>
        {!debt && (
          <div className="flex flex-col gap-2">
            <Segmented label="Which way" value={direction} options={DIRECTIONS} onChange={setDirection} />
            <Segmented label="Kind" value={kind} options={KINDS} onChange={setKind} />
            <p className="px-1 text-[13px] text-muted">{whatItCountsAs(direction, kind)}</p>
          </div>
        )}
        <TextField label="Who" placeholder="A contact, or any name" maxLength={200} list={names} field={name} />
        <datalist id={names}>
          {contacts.map(({ subject, value }) => (
            <option key={subject} value={value.name} />
          ))}
        </datalist>
        {debt?.kind !== 'split' && <AmountField label="Amount" field={amount} />}
        <TextField label="What for" placeholder="Optional" maxLength={200} field={memo} />
        <TextField label="Due (optional)" type="date" field={due} />
        {order.notice}
      </Form>
    </Sheet>
  )
}
