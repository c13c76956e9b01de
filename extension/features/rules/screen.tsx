import { ChevronRight } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { RuleName } from '../../../shared/kinds/index.ts'
import { type Remembered, useMemories, useOverview } from '../../api/queries.ts'
import { Glyph } from '../../ui/badge.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Columns, Screen, Section } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { Frozen } from '../vault/frozen.tsx'
import { iconOf } from './icons.ts'
import { inputOf, type RuleValue } from './inputs.tsx'
import { RuleSheet } from './rule-sheet.tsx'
import { Safeguards } from './safeguards.tsx'
import { memoryOf, type Setting, settingsIn } from './settings.ts'
import { Suspended } from './suspended.tsx'
import { TryOut } from './try-out.tsx'

const SECTIONS = (['How much', 'How often'] as const).map((title) => ({ title, settings: settingsIn(title) }))
const SWITCHES = settingsIn('Safeguards')
const SUSPENSIONS = ['memoryOff', 'review'] as const
const SHOWN = new Set([...SECTIONS.flatMap(({ settings }) => settings), ...SWITCHES].map(({ kind }) => kind))

type RuleRowProps = { setting: Setting; memory: Remembered<RuleName> | undefined; onClick: () => void }

function RuleRow({ setting: { kind, title, form }, memory, onClick }: RuleRowProps): ReactElement {
  const value = (memory?.value as RuleValue | undefined) ?? form.fallback
  return (
    <Row
      leading={<Glyph icon={iconOf(kind)} tone={memory ? 'accent' : 'neutral'} />}
      title={title}
      trailing={
        <span className={`flex items-center gap-1 ${memory ? 'font-semibold' : 'text-muted'}`}>
          {value ? inputOf(form).show(value) : (form.unset ?? 'Not set')}
          <ChevronRight className="-mr-1 text-muted" />
        </span>
      }
      onClick={onClick}
    />
  )
}

export default function Rules(): ReactElement {
  const query = useMemories(...SHOWN, ...SUSPENSIONS)
  const memories = query.data ?? []
  const frozen = useOverview().data?.frozen
  const [editing, setEditing] = useState<Setting>()
  const has = (kind: string): boolean => memories.some((memory) => memory.kind === kind)
  return (
    <Screen title="Rules" description="Bursar pays within these by itself. Anything else waits for your signature.">
      {frozen && <Frozen />}
      {SUSPENSIONS.filter(has).map((kind) => (
        <Suspended key={kind} kind={kind} />
      ))}
      <Loaded query={query}>
        {() => (
          <Columns>
            <div className="flex flex-col gap-5">
              {SECTIONS.map(({ title, settings }) => (
                <Section key={title} title={title}>
                  <List>
                    {settings.map((setting) => (
                      <RuleRow
                        key={setting.title}
                        setting={setting}
                        memory={memoryOf(memories, setting)}
                        onClick={() => setEditing(setting)}
                      />
                    ))}
                  </List>
                </Section>
              ))}
            </div>
            <div className="flex flex-col gap-5">
              <Section title="Would this be paid?">
                <TryOut />
              </Section>
              <Safeguards switches={SWITCHES} isOn={(setting) => memoryOf(memories, setting) !== undefined} />
            </div>
          </Columns>
        )}
      </Loaded>
      {editing && (
        <RuleSheet setting={editing} memory={memoryOf(memories, editing)} onClose={() => setEditing(undefined)} />
      )}
    </Screen>
  )
}
