import { Archive, Brain, Globe, Trash2, Upload } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { change } from '../../../shared/kinds/index.ts'
import { useGet, useMemories } from '../../api/queries.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Switch } from '../../ui/choice.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { device } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { ExportButton } from '../export/button.tsx'
import { useChange } from '../proposals/change.ts'
import { ArchiveSheet } from './archive-sheet.tsx'
import { ImportSheet } from './import-sheet.tsx'

/** Offers this device's time zone, if Bursar has another. It never changes by itself. */
function OtherTimeZone({ onUse }: { onUse: (name: string) => void }): ReactElement | null {
  const kept = useMemories('timeZone').data?.[0]?.value.name
  const { timeZone } = device()
  // A zone can have several names, and the browser gives each the same one.
  if (!kept || new Intl.DateTimeFormat('en', { timeZone: kept }).resolvedOptions().timeZone === timeZone) return null
  return (
    <Row
      leading={<Glyph tone="neutral" icon={Globe} />}
      title={`Dates are in ${kept}`}
      detail={`This device is in ${timeZone}`}
      actions={
        <Button size="sm" aria-label="Use this device’s time zone" onClick={() => onUse(timeZone)}>
          Use it
        </Button>
      }
    />
  )
}

export function Controls(): ReactElement {
  const off = useMemories('memoryOff').data?.length === 1
  const archived = useGet('/v1/memory/archive', { query: { limit: 1 } }).data?.items.length === 1
  const [sheet, setSheet] = useState<'import' | 'archive'>()
  const close = (): void => setSheet(undefined)
  const task = useChange()
  return (
    <Section title="Your data">
      <List>
        <Row
          leading={<Glyph tone={off ? 'warn' : 'accent'} icon={Brain} />}
          title={off ? 'Memory is off' : 'Memory is on'}
          detail={off ? 'Every payment waits for you' : 'Bursar recalls and learns'}
          actions={
            <Switch
              label="Memory"
              checked={!off}
              onChange={(on) => task.isPending || task.mutate([change('memoryOff', '', on ? null : {})])}
            />
          }
        />
        <OtherTimeZone onUse={(name) => task.mutate([change('timeZone', '', { name })])} />
        <Row
          leading={<Glyph tone="neutral" icon={Upload} />}
          title="Import a file"
          onClick={() => setSheet('import')}
        />
        {archived && (
          <Row
            leading={<Glyph tone="neutral" icon={Archive} />}
            title="Imported history"
            onClick={() => setSheet('archive')}
          />
        )}
        <Row
          leading={<Glyph tone="bad" icon={Trash2} />}
          title="Wipe all memory"
          detail="Takes your signature"
          onClick={() =>
            task.isPending || task.mutate([change('wipe', '', {})], { onSuccess: () => toast('Memory was wiped') })
          }
        />
      </List>
      <Problem error={task.error} />
      <ExportButton label="Export everything" />
      {sheet === 'import' && <ImportSheet onClose={close} />}
      {sheet === 'archive' && <ArchiveSheet onClose={close} />}
    </Section>
  )
}
