import { type ReactElement, type ReactNode, useMemo, useState } from 'react'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import { useMemories } from '../../api/queries.ts'
import type { ListUrl } from '../../api/routes.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Line } from '../../ui/line.tsx'
import { formatDate } from '../../ui/time.ts'
import { appearanceOf } from './areas.ts'
import type { RowAccessors } from './days.ts'
import { EventSheet } from './event-sheet.tsx'
import { describeEvent } from './event-words.ts'
import { Timeline } from './timeline.tsx'

const accessors: RowAccessors<JournalEvent> = { keyOf: ({ seq }) => `${seq}`, timeOf: ({ at }) => at }

export function Events({ path, empty }: { path: ListUrl<JournalEvent>; empty: ReactNode }): ReactElement {
  const [opened, setOpened] = useState<JournalEvent>()
  const contacts = useMemories('contact').data
  const names = useMemo(() => new Map(contacts?.map(({ value }) => [value.address, value.name])), [contacts])
  return (
    <>
      <Timeline key={path} label="Events" path={path} accessors={accessors} empty={empty}>
        {(event) => (
          <Line
            leading={<Glyph {...appearanceOf(event.type)} />}
            trailing={<span className="text-muted text-xs">{formatDate(event.at, 'time')}</span>}
            onClick={() => setOpened(event)}
          >
            <span className="line-clamp-2 text-[13px] md:text-sm">{describeEvent(event, names)}</span>
          </Line>
        )}
      </Timeline>
      {opened && <EventSheet event={opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}
