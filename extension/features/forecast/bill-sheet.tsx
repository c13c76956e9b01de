import { type ReactElement, useState } from 'react'
import type { Bill } from '../../../shared/api/forecast.ts'
import { describeDue } from '../../../shared/kinds/bill.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { Select, Switch } from '../../ui/choice.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { placeEdit, placeNew } from '../memory/placement.ts'
import { useChange } from '../proposals/change.ts'

const REPEATS: Record<string, Partial<Bill['when']>> = {
  'Every month': { every: 'month' },
  'Every 3 months': { every: 'month', interval: 3 },
  'Every 2 weeks': { every: 'week', interval: 2 },
  'Every week': { every: 'week' },
  'Every year': { every: 'year' },
  'Only once': {},
}

/** A rhythm that was set in chat, and that the list lacks, is offered in its own words. */
function repeatsFor({ when }: Partial<Bill>): [Record<string, Partial<Bill['when']>>, string] {
  if (!when) return [REPEATS, 'Every month']
  const [known] =
    Object.entries(REPEATS).find(([, one]) => one.every === when.every && one.interval === when.interval) ?? []
  return known
    ? [REPEATS, known]
    : [{ [describeDue(when)]: { every: when.every, interval: when.interval }, ...REPEATS }, describeDue(when)]
}

type BillSheetProps = { bill: Partial<Bill>; today: string; onClose: () => void }

/** Adds a bill, or edits, ticks off or forgets one. */
export function BillSheet({ bill, today, onClose }: BillSheetProps): ReactElement {
  const { api } = useAccount()
  const { subject, next, ...old } = bill
  const [repeats, firstRepeat] = repeatsFor(bill)
  const firstDate = next ?? old.when?.date ?? today
  const [name, amount, date] = [useText(old.name), useAmount(old.amount), useText(firstDate)]
  const [repeat, setRepeat] = useState(firstRepeat)
  const [isPaid, setPaid] = useState(false)
  const paidLabel = `I have paid for ${formatDate(firstDate, 'dayOfMonth')}`
  const [saving, other] = [useChange(), useChange()]
  function done(what: string): void {
    toast(what)
    onClose()
  }
  function read(): Kinds.Value<'bill'> {
    const figures = { name: name.read(), amount: amount.read() }
    if (old.when && date.read() === firstDate && repeat === firstRepeat)
      return { ...old, when: old.when, ...figures, ...(isPaid && { paidUntil: next }) }
    return { ...figures, when: { date: date.read(), ...repeats[repeat] } }
  }
  async function save(): Promise<void> {
    const value = read()
    const wanted = Kinds.change('bill', subject ?? value.name, value)
    const { items } = await api.get('/v1/memory', { query: { kind: 'bill' } })
    await saving.mutateAsync([(subject ? placeEdit(wanted, old, items) : placeNew(wanted, items)).change])
    done('Saved')
  }
  const forget = subject && (
    <Button
      variant="danger"
      busy={other.isPending}
      onClick={() => other.mutate([Kinds.change('bill', subject, null)], { onSuccess: () => done('Forgotten') })}
    >
      Forget
    </Button>
  )
  return (
    <Sheet
      title={subject ? 'Bill' : 'New bill'}
      description="Bursar counts it in the forecast and reminds you three days ahead. It never pays it."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save} secondary={forget}>
        <TextField label="Name" field={name} maxLength={80} placeholder="Spotify" />
        <div className="grid grid-cols-2 gap-3">
          <AmountField label="Amount" field={amount} />
          <TextField label="Next due" type="date" min={today} field={date} />
        </div>
        <Select
          label="Repeat"
          value={repeat}
          options={Object.keys(repeats).map((label) => ({ value: label, label }))}
          onChange={setRepeat}
        />
        {next && date.text === next && repeat === firstRepeat && (
          <div className="flex items-center justify-between gap-3">
            {paidLabel}
            <Switch label={paidLabel} checked={isPaid} onChange={setPaid} />
          </div>
        )}
        <Problem error={other.error} />
      </Form>
    </Sheet>
  )
}
