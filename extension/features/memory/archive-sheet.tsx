import type { ReactElement } from 'react'
import { usePages } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Loaded } from '../../ui/states.tsx'
import { formatDateTime } from '../../ui/time.ts'
import { Words } from '../../ui/words.tsx'

export function ArchiveSheet({ onClose }: { onClose: () => void }): ReactElement {
  const search = useText()
  const query = usePages('/v1/memory/archive', { query: { search: search.value } })
  return (
    <Sheet title="Imported history" description="As the file told it. No verdict rests on it." onClose={onClose}>
      <TextField
        hideLabel
        label="Search the history"
        placeholder="Search"
        type="search"
        maxLength={100}
        field={search}
      />
      <Loaded query={query}>
        {(events) => (
          <ul className="divide-y">
            {events.length === 0 && <li className="text-muted">Nothing fits.</li>}
            {events.map(({ seq, at, summary }) => (
              <li key={seq} className="py-2.5">
                <Words text={summary} />
                <p className="text-[13px] text-muted">{formatDateTime(at)}</p>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {query.hasNextPage && (
        <Button variant="ghost" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show earlier
        </Button>
      )}
    </Sheet>
  )
}
