import { type ReactElement, useState } from 'react'
import type { Trigger } from '../../../shared/kinds/personal.ts'
import { Select } from '../../ui/choice.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import type { Personal } from './kinds.ts'

/** Every field that any of the personal kinds has. */
export type Known = Partial<
  Record<'text' | 'name' | 'target' | 'amount' | 'date' | 'deadline' | 'setAside', string>
> & {
  trigger?: Trigger
}

type Fields = {
  view: ReactElement
  /** Returns the value that is filled in, and the subject that a new item would get. */
  read(): { subject: string; value: Record<string, unknown> }
}

const OCCASIONS = [
  { value: 'income', label: 'When I get paid' },
  { value: 'weekend', label: 'When I spend at the weekend' },
  { value: 'night', label: 'When I spend at night' },
  { value: 'category', label: 'When I spend on…' },
  { value: 'none', label: 'Never' },
] as const

/** The form for one personal kind. `known` is missing for a new item. */
export function useItemFields(kind: Personal, known?: Known): Fields {
  const old = known?.trigger
  const words = useText(known?.text ?? known?.name)
  const trait = useText()
  const amount = useAmount(known?.target ?? known?.amount)
  const setAside = useAmount(known?.setAside, { zero: true })
  const date = useText(known?.date ?? known?.deadline)
  const [on, setOn] = useState(old?.on ?? 'income')
  const category = useText(old?.on === 'category' ? old.category : '')

  function trigger(): Trigger {
    if (on === 'income') return old?.on === on ? old : { on, days: 7 }
    return on === 'category' ? { on, category: category.read() } : { on }
  }
  const values = {
    identity: (text: string) => ({ text }),
    preference: (text: string) => ({ text }),
    note: (text: string) => ({ text }),
    habit: (text: string) => ({ text, trigger: trigger() }),
    lead: (name: string) => ({ name, amount: amount.optional(), deadline: date.optional() }),
    goal: (name: string) => ({
      name,
      target: amount.optional(),
      date: date.optional(),
      setAside: setAside.optional() ?? '0',
    }),
  }
  const named = kind === 'goal' || kind === 'lead'
  const traited = kind === 'identity' && !known

  return {
    read: () => ({
      subject: traited ? trait.read() : [...words.read()].slice(0, 80).join(''),
      value: values[kind](words.read()),
    }),
    view: (
      <>
        {traited && <TextField label="What it is" hint="Such as name, work or home." maxLength={80} field={trait} />}
        <TextField label={named ? 'Name' : 'In your words'} maxLength={named ? 80 : 500} field={words} />
        {named && (
          <>
            <AmountField label={kind === 'goal' ? 'Target' : 'Worth'} placeholder="Optional" field={amount} />
            <TextField label={kind === 'goal' ? 'By' : 'Deadline'} type="date" field={date} />
          </>
        )}
        {kind === 'goal' && (
          <AmountField
            label="Set aside"
            hint="A payment that would dip into it waits for you. Lowering it takes your signature."
            field={setAside}
          />
        )}
        {kind === 'habit' && <Select label="Remind me" value={on} options={OCCASIONS} onChange={setOn} />}
        {kind === 'habit' && on === 'category' && (
          <TextField label="On what" placeholder="coffee" maxLength={80} field={category} />
        )}
      </>
    ),
  }
}
