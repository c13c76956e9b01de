import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import type { Correction, Entry, LedgerResult } from '../../../shared/api/ledger.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { useAccount } from '../../api/account.ts'
import { WholeAddress } from '../../ui/address.tsx'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { Fact, Facts } from '../../ui/card.tsx'
import { Segmented } from '../../ui/choice.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { useOrder } from '../../ui/order.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { CategoryField } from '../categories/field.tsx'
import { TYPES } from './entry-row.tsx'

const CHOICES = [
  { value: 'income', label: 'Income' },
  { value: 'expense', label: 'Expense' },
  { value: 'opening', label: 'To start' },
] as const

/** Only what was changed in the form is sent, so that an edit made in another window stays. */
function differences(entry: Entry, wanted: Correction): Correction {
  return Object.fromEntries(
    Object.entries(wanted).filter(
      ([field, value]) => value !== undefined && value !== entry[field as keyof Correction],
    ),
  )
}

type EntrySheetProps = { about: Entry | Entry['type']; today: string; onClose: () => void }

/** Records a new ledger entry of the given type, or corrects an existing one. */
export function EntrySheet({ about, today, onClose }: EntrySheetProps): ReactElement {
  const { api } = useAccount()
  const entry = typeof about === 'string' ? undefined : about
  const [type, setType] = useState(typeof about === 'string' ? about : about.type)
  const order = useOrder()
  const amount = useAmount(entry?.amount, { zero: type === 'opening' })
  const note = useText(entry?.note)
  const category = useText(entry?.category)
  const date = useText(entry?.date)
  // Until the owner picks a date, a new entry is for today, whichever day the server finds that to be.
  const [isDated, setDated] = useState(entry !== undefined)
  function pickDate(text: string): void {
    setDated(true)
    date.set(text)
  }

  function done({ summary, warnings = [] }: Pick<LedgerResult, 'summary'> & Partial<LedgerResult>): void {
    toast([summary, ...warnings].join('. '))
    onClose()
  }
  async function save(): Promise<void> {
    const fields = { amount: amount.read(), note: note.optional() ?? '', date: isDated ? date.read() : undefined }
    const chosen = type === 'opening' ? undefined : category.optional()
    if (entry) {
      const corrected = type === 'opening' ? {} : { type, category: chosen ?? null }
      const json = differences(entry, { ...fields, ...corrected })
      if (Object.keys(json).length === 0) return onClose()
      return done(await api.post('/v1/ledger/:id/correct', { param: { id: entry.id }, json }))
    }
    const record = (key: string): Promise<LedgerResult> =>
      api.post('/v1/ledger', { json: { type, ...fields, category: chosen }, key })
    // A starting balance replaces the last one, so the server keeps no key for it, and a repeat does no harm.
    if (type === 'opening') return done(await record(crypto.randomUUID()))
    done(await order.send(`${type} of ${Money.usdc(fields.amount)}`, record))
  }
  const removal = useMutation({
    async mutationFn({ id }: Entry) {
      const deleted = await api.delete('/v1/ledger/:id', { param: { id } }).catch((error) => {
        if (error instanceof BursarError && error.code === 'NOT_FOUND')
          return { summary: 'That entry is deleted already' }
        throw error
      })
      done(deleted)
    },
  })
  const remove = entry && (
    <Button variant="danger" busy={removal.isPending} onClick={() => removal.mutate(entry)}>
      Delete
    </Button>
  )

  return (
    <Sheet
      title={entry ? TYPES[type].label : 'Add to the ledger'}
      description={entry ? undefined : 'This keeps a record. Nothing is paid.'}
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save} secondary={remove}>
        {!entry && <Segmented label="Type" value={type} options={CHOICES} onChange={setType} />}
        {entry?.origin === 'typed' && entry.type !== 'opening' && (
          <Segmented label="Type" value={type} options={CHOICES.slice(0, 2)} onChange={setType} />
        )}
        {entry?.party ? (
          <Facts>
            <Fact label="Amount">
              <Amount value={entry.amount} />
            </Fact>
            <Fact label="Date">{formatDate(entry.date)}</Fact>
            <Fact label={TYPES[type].way}>
              {entry.name && <p>{entry.name}</p>}
              <WholeAddress address={entry.party} />
            </Fact>
          </Facts>
        ) : (
          <>
            <AmountField
              label="Amount"
              field={amount}
              hint={type === 'opening' && 'What you had before the first entry. It replaces an earlier one.'}
            />
            <TextField
              label="Date"
              type="date"
              max={today}
              field={{ ...date, text: isDated ? date.text : today, set: pickDate }}
            />
          </>
        )}
        <TextField label="Note" placeholder="Optional" maxLength={500} field={note} />
        {type !== 'opening' && (
          <CategoryField
            field={category}
            placeholder="Guessed from the note"
            hint={entry && 'Later entries like this one get the category that you give it.'}
          />
        )}
        <Problem error={removal.error} />
        {order.notice}
      </Form>
    </Sheet>
  )
}
