import { type ReactElement, useRef } from 'react'
import type { RuleName } from '../../../shared/kinds/index.ts'
import type { Remembered } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { ago } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { useChange } from '../proposals/change.ts'
import { inputOf, type Reader, type RuleValue } from './inputs.tsx'
import type { Setting } from './settings.ts'

type RuleSheetProps = { setting: Setting; memory: Remembered<RuleName> | undefined; onClose: () => void }

/** The form of one rule. */
export function RuleSheet({ setting, memory, onClose }: RuleSheetProps): ReactElement {
  const { kind, subject, title, about, form } = setting
  const { Control, label } = inputOf(form)
  const [change, removal] = [useChange(), useChange()]
  const read = useRef<Reader>(null)
  function done(): void {
    toast('Saved')
    onClose()
  }
  const save = (): Promise<void> => change.mutateAsync([{ kind, subject, value: read.current?.() ?? null }]).then(done)
  const remove = (): void => removal.mutate([{ kind, subject, value: null }], { onSuccess: done })
  return (
    <Sheet title={title} description={about} onClose={onClose}>
      <Form
        submit="Save"
        onSubmit={save}
        secondary={
          memory && (
            <Button busy={removal.isPending} onClick={remove}>
              Remove
            </Button>
          )
        }
      >
        <Control ref={read} label={label} value={(memory?.value as RuleValue | undefined) ?? form.fallback} />
        <p className="text-[13px] text-muted">
          {memory &&
            `Set ${ago(memory.updatedAt)}${memory.source.words ? `, when you said “${memory.source.words}”` : ''}. `}
          A stricter rule applies at once. A looser one takes your signature.
        </p>
        <Problem error={removal.error} />
      </Form>
    </Sheet>
  )
}
