import { type ReactElement, useState } from 'react'
import type { Change, Memory } from '../../../shared/api/changes.ts'
import type { KindName } from '../../../shared/kinds/index.ts'
import { useGet } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Select } from '../../ui/choice.tsx'
import { Form } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { Words } from '../../ui/words.tsx'
import { useChange } from '../proposals/change.ts'
import { type Known, useItemFields } from './item-fields.tsx'
import { appearanceOf, isPersonal, PERSONAL, type Personal, SOURCES } from './kinds.ts'

/** The memory to show. With no subject it is a new one, and with no kind the owner picks the kind. */
export type Item = Partial<Omit<Memory, 'value'>> & { value?: Known }

const KINDS = Object.entries(PERSONAL).map(([value, { noun }]) => ({ value: value as Personal, label: noun }))

function Origin({ source, updatedAt }: Pick<Memory, 'source' | 'updatedAt'>): ReactElement {
  return (
    <p className="text-[13px] text-muted">
      {SOURCES[source.via]}, {formatDate(updatedAt)}
      {source.words && `: “${source.words}”`}
    </p>
  )
}

function Earlier({ kind, subject }: Pick<Memory, 'kind' | 'subject'>): ReactElement | null {
  const items = useGet('/v1/memory/earlier', { query: { kind: kind as KindName, subject } }).data?.items
  if (!items?.length) return null
  return (
    <section aria-label="Earlier values" className="flex flex-col gap-2">
      <h3 className="font-semibold text-[13px] text-muted">Earlier values</h3>
      <ul className="divide-y rounded-xl bg-canvas px-3">
        {items.map((item) => (
          <li key={item.version} className="py-2.5">
            <Words text={item.text} />
            <Origin {...item} />
          </li>
        ))}
      </ul>
    </section>
  )
}

/** Shows where a memory came from and what it was before, and edits or forgets it. */
export function ItemSheet({ item, onClose }: { item: Item; onClose: () => void }): ReactElement {
  const { subject, source, updatedAt = 0 } = item
  const [picked, pick] = useState<Personal>('note')
  const kind = item.kind ?? picked
  const fields = useItemFields(isPersonal(kind) ? kind : 'note', item.value)
  const [saving, forgetting] = [useChange(), useChange()]
  const done = (text: string) => (): void => {
    toast(text)
    onClose()
  }
  function save(): Promise<unknown> {
    const read = fields.read()
    const change: Change = { kind, subject: subject ?? read.subject, value: read.value }
    return saving.mutateAsync([change]).then(done('Remembered'))
  }
  const forget = subject !== undefined && (
    <Button
      variant="danger"
      busy={forgetting.isPending}
      onClick={() => forgetting.mutate([{ kind, subject, value: null }], { onSuccess: done('Forgotten') })}
    >
      Forget
    </Button>
  )
  const { noun } = appearanceOf(kind)
  return (
    <Sheet title={forget ? noun : item.kind ? `New ${noun.toLowerCase()}` : 'Remember something'} onClose={onClose}>
      {!isPersonal(kind) && (
        <p className="font-medium">
          <Words text={item.text ?? ''} />
        </p>
      )}
      {source && <Origin source={source} updatedAt={updatedAt} />}
      <Problem error={forgetting.error} />
      {isPersonal(kind) ? (
        <Form submit="Save" onSubmit={save} secondary={forget}>
          {!item.kind && <Select label="Kind" value={picked} options={KINDS} onChange={pick} />}
          {fields.view}
        </Form>
      ) : (
        forget
      )}
      {subject !== undefined && <Earlier kind={kind} subject={subject} />}
    </Sheet>
  )
}
