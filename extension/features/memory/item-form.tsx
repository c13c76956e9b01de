import { type ReactElement, useState } from 'react'
import type { Memory } from '../../../shared/api/changes.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Select } from '../../ui/choice.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { useChange } from '../proposals/change.ts'
import { type Known, useItemFields } from './item-fields.tsx'
import { isPersonal, PERSONAL, type Personal } from './kinds.ts'
import { placeEdit, placeNew } from './placement.ts'

const KINDS = Object.entries(PERSONAL).map(([value, { noun }]) => ({ value: value as Personal, label: noun }))

type ItemFormProps = { item: { kind?: string; subject?: string; value?: Known }; onDone: (what: string) => void }

/** The form for a memory about the owner. It asks before it overwrites anything that it did not show. */
export function ItemForm({ item, onDone }: ItemFormProps): ReactElement {
  const { api } = useAccount()
  const { subject, value: opened = {} } = item
  const [picked, pick] = useState<Personal>('note')
  const kind = item.kind && isPersonal(item.kind) ? item.kind : picked
  const fields = useItemFields(kind, item.value)
  const [saving, forgetting] = [useChange(), useChange()]
  const [asked, setAsked] = useState<Memory>()

  async function save(): Promise<void> {
    const wanted = { kind, ...fields.read() }
    const { items } = await api.get('/v1/memory', { query: { kind } })
    const { change, replaces } =
      subject === undefined ? placeNew(wanted, items) : placeEdit({ ...wanted, subject }, opened, items)
    if (replaces && replaces.version !== asked?.version) return setAsked(replaces)
    await saving.mutateAsync([change])
    onDone('Remembered')
  }
  // A standing set-aside would make its goal again.
  const standing = useMemories('standing').data?.find((one) => kind === 'goal' && one.subject === subject)
  const going = standing ? [kind, standing.kind] : [kind]
  const forget = subject !== undefined && (
    <Button
      variant="danger"
      busy={forgetting.isPending}
      onClick={() =>
        forgetting.mutate(
          going.map((kind) => ({ kind, subject, value: null })),
          { onSuccess: () => onDone('Forgotten') },
        )
      }
    >
      Forget
    </Button>
  )
  return (
    <Form submit={asked ? 'Replace it' : 'Save'} onSubmit={save} secondary={forget}>
      <div className="contents" onChange={() => setAsked(undefined)}>
        {!item.kind && <Select label="Kind" value={picked} options={KINDS} onChange={pick} />}
        {fields.view}
      </div>
      {asked && (
        <div role="alert">
          <Notice tone="warn" title={forget ? 'This was changed while you edited it' : 'Bursar remembers this already'}>
            {asked.text}
          </Notice>
        </div>
      )}
      <Problem error={forgetting.error} />
    </Form>
  )
}
