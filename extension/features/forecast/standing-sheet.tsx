import { type ReactElement, useId } from 'react'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Name from '../../../shared/reading/name.ts'
import { type Remembered, useMemories } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { TextField, useField, useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useChange } from '../proposals/change.ts'

function parsePercent(text: string): number {
  const percent = /^\d{1,3}([.,]\d\d?)? ?%?$/.test(text) ? Number.parseFloat(text.replace(',', '.')) : 0
  if (percent <= 0 || percent > 100) throw new BursarError('INVALID_REQUEST', 'Give a share above 0, up to 100.')
  return percent
}

type StandingSheetProps = { standing: Partial<Remembered<'standing'>>; onClose: () => void }

/** Starts, changes or ends a standing set-aside. A goal that does not exist yet is made with it. */
export function StandingSheet({ standing: { subject, value: old }, onClose }: StandingSheetProps): ReactElement {
  const memories = useMemories('goal', 'standing').data
  const goals = memories?.filter(({ kind }) => kind === 'goal') ?? []
  const [name, percent] = [useText(old?.name), useField(parsePercent, `${old?.percent ?? ''}`)]
  const [weekly, upTo] = [useAmount(old?.weekly), useAmount(old?.upTo)]
  const [saving, ending] = [useChange(), useChange()]
  const listId = useId()
  function done(what: string): void {
    toast(what)
    onClose()
  }
  async function save(): Promise<void> {
    const value = { name: name.read(), percent: percent.optional(), weekly: weekly.optional(), upTo: upTo.optional() }
    const goal = goals.find((one) =>
      subject ? one.subject === subject : Name.key(one.value.name) === Name.key(value.name),
    )
    const key = subject ?? goal?.subject ?? Name.key(value.name)
    if (!subject && memories?.some((one) => one.subject === key && (one.kind === 'standing' || !goal)))
      throw new BursarError('NAME_TAKEN', `“${value.name}” is in use already. Edit that one, or choose another name.`)
    const made = goal ? [] : [Kinds.change('goal', key, { name: value.name, target: value.upTo, setAside: '0' })]
    await saving.mutateAsync([Kinds.parse(Kinds.change('standing', key, value)), ...made])
    done('Saved')
  }
  const end = subject && (
    <Button
      variant="danger"
      busy={ending.isPending}
      onClick={() => ending.mutate([Kinds.change('standing', subject, null)], { onSuccess: () => done('Ended') })}
    >
      End it
    </Button>
  )
  return (
    <Sheet
      title="Standing set-aside"
      description="Starting or raising one applies at once. Lowering or ending it takes your signature."
      onClose={onClose}
    >
      <Form submit="Save" disabled={!memories} onSubmit={save} secondary={end}>
        <TextField
          label="For the goal"
          field={name}
          list={listId}
          maxLength={80}
          readOnly={subject !== undefined}
          placeholder="Tax"
        />
        <datalist id={listId}>
          {goals.map(({ subject, value }) => (
            <option key={subject} value={value.name} />
          ))}
        </datalist>
        <div className="grid grid-cols-2 gap-3">
          <TextField label="Of each income" field={percent} inputMode="decimal" placeholder="0" suffix="%" />
          <AmountField label="Each Monday" field={weekly} />
        </div>
        <AmountField label="Until the goal holds (optional)" field={upTo} placeholder="No end" />
        <Problem error={ending.error} />
      </Form>
    </Sheet>
  )
}
