import { type ReactElement, useState } from 'react'
import type { ScheduleRequest, Scheduling } from '../../../shared/api/schedules.ts'
import * as Calendar from '../../../shared/calendar.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { Select } from '../../ui/choice.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, PayeeField, useAmount, usePayee } from '../../ui/money-fields.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { device } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { accept, dismiss } from '../proposals/accept.ts'
import { Changes } from '../proposals/changes.tsx'

const repeats = {
  'Every month': { every: 'month' },
  'Every 2 weeks': { every: 'week', interval: 2 },
  'Every week': { every: 'week' },
  'Every day': { every: 'day' },
  'Every year': { every: 'year' },
  'Only once': {},
} as const

type Repeat = keyof typeof repeats
const options = (Object.keys(repeats) as Repeat[]).map((label) => ({ value: label, label }))

export function NewSchedule({ onClose }: { onClose: () => void }): ReactElement {
  const account = useAccount()
  const today = Calendar.dateAt(Date.now(), device().timeZone)
  const tomorrow = Calendar.addDays(today, 1)
  const [to, amount, memo, date, time] = [usePayee(), useAmount(), useText(), useText(tomorrow), useText('09:00')]
  const [repeat, setRepeat] = useState<Repeat>('Every month')
  const [proposed, setProposed] = useState<Scheduling>()

  async function review(): Promise<void> {
    const order = { to: to.read(), amount: amount.read(), memo: memo.optional() }
    const request: ScheduleRequest = { ...order, when: { date: date.read(), time: time.read(), ...repeats[repeat] } }
    setProposed(await account.api.post('/v1/schedules', { json: request }))
  }
  async function sign({ proposal }: Scheduling): Promise<void> {
    await accept(account, proposal)
    toast('Scheduled')
    onClose()
  }
  function back(): void {
    // If the server is offline, the proposal stays in Approvals until it expires.
    if (proposed) dismiss(account, proposed.proposal).catch(() => undefined)
    setProposed(undefined)
  }

  return (
    <Sheet
      title="Schedule a payment"
      description="One signature covers its dates, even above the agent's caps. It costs no gas."
      onClose={() => {
        back()
        onClose()
      }}
    >
      {proposed ? (
        <Form key="sign" submit="Sign" onSubmit={() => sign(proposed)} secondary={<Button onClick={back}>Back</Button>}>
          <Changes changes={proposed.proposal.changes} />
          {proposed.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
        </Form>
      ) : (
        <Form key="review" submit="Review" onSubmit={review}>
          <PayeeField label="To" field={to} />
          <div className="grid grid-cols-2 gap-3">
            <AmountField label="Amount" field={amount} />
            <Select label="Repeat" value={repeat} options={options} onChange={setRepeat} />
            <TextField label="First date" type="date" min={today} field={date} />
            <TextField label="Time" type="time" field={time} />
          </div>
          <TextField label="Memo (optional)" field={memo} maxLength={280} placeholder="Rent" />
        </Form>
      )}
    </Sheet>
  )
}
