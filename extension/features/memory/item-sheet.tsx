import type { ReactElement } from 'react'
import type { Memory } from '../../../shared/api/changes.ts'
import type { KindName } from '../../../shared/kinds/index.ts'
import { useGet } from '../../api/queries.ts'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDate } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { Words } from '../../ui/words.tsx'
import { Forget } from './forget.tsx'
import type { Known } from './item-fields.tsx'
import { ItemForm } from './item-form.tsx'
import { appearanceOf, isPersonal, SOURCES } from './kinds.ts'

/** The memory to show. With no subject it is a new one, and with no kind the owner picks the kind. */
export type Item = Partial<Omit<Memory, 'value'>> & { value?: Known }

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
  const { kind = 'note', subject, text, source, updatedAt = 0 } = item
  function done(what: string): void {
    toast(what)
    onClose()
  }
  const { noun } = appearanceOf(kind)
  const adding = item.kind ? `New ${noun.toLowerCase()}` : 'Remember something'
  return (
    <Sheet title={subject === undefined ? adding : noun} onClose={onClose}>
      {!isPersonal(kind) && (
        <p className="font-medium">
          <Words text={text ?? ''} />
        </p>
      )}
      {source && <Origin source={source} updatedAt={updatedAt} />}
      {isPersonal(kind) ? (
        <ItemForm item={item} onDone={done} />
      ) : (
        <Forget
          change={{ kind, subject: subject ?? '', value: null }}
          text={text}
          onForgotten={() => done('Forgotten')}
        />
      )}
      {subject !== undefined && <Earlier kind={kind} subject={subject} />}
    </Sheet>
  )
}
